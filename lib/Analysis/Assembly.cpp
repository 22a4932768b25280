//===- Assembly.cpp - The symbols of GNU assembly -------------------------===//
//
// Follows conditions, macros and repetitions as the assembler would, and notes
// what each statement does to symbols.
//
//===----------------------------------------------------------------------===//

#include "AssemblySyntax.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace attrlint {

using namespace assembly;

namespace {

enum class Truth : uint8_t { No, Maybe, Yes };

class Reader {
public:
  explicit Reader(
      llvm::function_ref<std::optional<AssemblyText>(StringRef)> Include)
      : Include(Include) {}

  AssemblyCode read(const AssemblyText &Lines) {
    allowFor(Lines);
    run(splitStatements(Lines));
    Result.IsUnderstood = !IsLost && Branches.empty();
    for (const auto &[Name, Known] : Symbols) {
      if (Known.Defined == Truth::No)
        Result.Declarations.push_back(Name);
      else if (Known.Weak != Truth::No || Known.Global != Truth::No)
        Result.Definitions.push_back(
            {Name, Known.At, Known.Weak != Truth::No,
             Known.Defined == Truth::Yes && Known.Weak != Truth::Maybe &&
                 std::max(Known.Weak, Known.Global) == Truth::Yes});
      else if (Known.Defined == Truth::Yes)
        Result.Mentions.erase(Name);
    }
    return std::move(Result);
  }

private:
  struct Symbol {
    Truth Defined = Truth::No, Global = Truth::No, Weak = Truth::No;
    Location At;
    std::optional<int64_t> Value;
  };
  struct Macro {
    /// Each with its default.
    std::vector<std::pair<std::string, std::string>> Parameters;
    bool TakesRest = false;
    AssemblyText Body;
  };
  struct Branch {
    Truth Outer, Current, Earlier;
  };
  using Bindings = llvm::StringMap<std::string>;

  Truth active() const {
    return Branches.empty()
               ? Truth::Yes
               : std::min(Branches.back().Outer, Branches.back().Current);
  }
  void raise(Truth &Property) const { Property = std::max(Property, active()); }

  /// Macros can grow without end, so the work is bounded by the input's size.
  void allowFor(const AssemblyText &Lines) {
    constexpr size_t MostGrowth = 64;
    for (const AssemblyLine &Line : Lines)
      Budget += MostGrowth * Line.Text.size();
  }

  bool afford(size_t Bytes) {
    IsLost |= Bytes > Budget;
    Budget -= std::min(Bytes, Budget);
    return !IsLost;
  }

  void run(ArrayRef<AssemblyLine> Rest) {
    constexpr unsigned DeepestNesting = 64;
    IsLost |= ++Depth > DeepestNesting;
    size_t OpenBranches = Branches.size();
    while (!Rest.empty() && afford(Rest.front().Text.size())) {
      const AssemblyLine &Line = Rest.consume_front();
      Statement Current(Line.Text);
      if (active() != Truth::No)
        for (StringRef Label : Current.Labels)
          define(Label, Line.At);
      if (branch(Current) || active() == Truth::No)
        continue;
      if (Current.Keyword == ".exitm") {
        IsLost |= active() != Truth::Yes;
        Branches.truncate(std::min(OpenBranches, Branches.size()));
        break;
      }
      if (Current.Keyword == ".end" && Current.Operands.empty())
        break;
      if (Current.Keyword == ".macro")
        defineMacro(Current.Operands, takeBlock(Rest, /*IsMacro=*/true));
      else if (Current.opensRepetition())
        repeat(Current, takeBlock(Rest, /*IsMacro=*/false));
      else
        execute(Current, Line.At);
    }
    --Depth;
  }

  ArrayRef<AssemblyLine> takeBlock(ArrayRef<AssemblyLine> &Rest, bool IsMacro) {
    unsigned Open = 1;
    for (auto [Index, Line] : llvm::enumerate(Rest)) {
      Statement Current(Line.Text);
      Open += IsMacro ? Current.Keyword == ".macro" : Current.opensRepetition();
      Open -= Current.Keyword == (IsMacro ? ".endm" : ".endr");
      if (Open == 0) {
        ArrayRef<AssemblyLine> Block = Rest.take_front(Index);
        Rest = Rest.drop_front(Index + 1);
        return Block;
      }
    }
    IsLost = true;
    return {};
  }

  std::optional<int64_t> valueOf(StringRef Text) const {
    Text = Text.trim();
    if (int64_t Value = 0; !Text.getAsInteger(0, Value))
      return Value;
    auto Found = Symbols.find(Text.str());
    return Found == Symbols.end() ? std::nullopt : Found->second.Value;
  }

  Truth test(StringRef Kind, StringRef Operands) const {
    auto Known = [](bool Holds) { return Holds ? Truth::Yes : Truth::No; };
    if (isOneOf(Kind, {"b", "nb"}))
      return Known(Operands.empty() == (Kind == "b"));
    if (isOneOf(Kind, {"c", "nc"})) {
      auto [Left, Right] = Operands.split(',');
      return Known((Left.trim() == Right.trim()) == (Kind == "c"));
    }
    // The command line can define what the text does not.
    if (auto Found = Symbols.find(Operands.str());
        isOneOf(Kind, {"def", "ndef"}) && Found != Symbols.end() &&
        Found->second.Defined == Truth::Yes)
      return Known(Kind == "def");
    if (std::optional<int64_t> Value = valueOf(Operands);
        Value && isOneOf(Kind, {"", "ne", "eq"}))
      return Known((*Value == 0) == (Kind == "eq"));
    return Truth::Maybe;
  }

  /// Whether Current is a conditional directive.
  bool branch(const Statement &Current) {
    StringRef Keyword = Current.Keyword;
    if (Keyword.consume_front(".if")) {
      Truth Holds = test(Keyword, Current.Operands);
      Branches.push_back({active(), Holds, Holds});
      return true;
    }
    if (!isOneOf(Keyword, {".else", ".elseif", ".endif"}))
      return false;
    if (Branches.empty()) {
      IsLost = true;
    } else if (Keyword == ".endif") {
      Branches.pop_back();
    } else {
      Branch &Last = Branches.back();
      Truth Holds =
          Keyword == ".else" ? Truth::Yes : test("", Current.Operands);
      Last.Current = Last.Earlier == Truth::Yes ? Truth::No
                     : Last.Earlier == Truth::Maybe
                         ? std::min(Holds, Truth::Maybe)
                         : Holds;
      Last.Earlier = std::max(Last.Earlier, Holds);
    }
    return true;
  }

  void defineMacro(StringRef Head, ArrayRef<AssemblyLine> Body) {
    std::string Name = takeName(Head).lower();
    Head.consume_front(",");
    Macro Defined{.Body = Body};
    for (StringRef Parameter : splitOperands(Head.ltrim())) {
      auto [Left, Default] = Parameter.split('=');
      Defined.TakesRest = Left.contains(":vararg");
      Defined.Parameters.emplace_back(takeName(Left), Default.trim());
    }
    // Which of two definitions holds would be a guess.
    IsLost |= !Macros.try_emplace(Name, std::move(Defined)).second;
  }

  void expand(ArrayRef<AssemblyLine> Body, const Bindings &Values,
              const Location *Use = nullptr) {
    AssemblyText Lines;
    for (const AssemblyLine &Line : Body) {
      std::string Text;
      StringRef Rest = Line.Text;
      while (!IsLost && Rest.contains('\\')) {
        Text += Rest.split('\\').first;
        Rest = Rest.split('\\').second;
        StringRef Name = Rest.take_while(isNameCharacter);
        if (auto Found = Values.find(Name); Found != Values.end()) {
          afford(Found->second.size());
          Text += Found->second;
          Rest = Rest.drop_front(Name.size());
        } else if (Rest.consume_front("@")) {
          Text += std::to_string(Expansions);
        } else if (!Rest.consume_front("()")) {
          Text += '\\';
        }
      }
      if (!afford(Line.Text.size()))
        return;
      Lines.push_back({Text + Rest.str(), Use ? *Use : Line.At});
    }
    ++Expansions;
    run(splitStatements(Lines));
  }

  void call(const Macro &Called, StringRef Operands, const Location &At) {
    Bindings Values;
    for (const auto &[Name, Default] : Called.Parameters)
      if (afford(1 + Default.size()))
        Values[Name] = Default;
    for (auto [Index, Given] : llvm::enumerate(splitOperands(Operands))) {
      if (auto [Name, Value] = Given.split('=');
          Given.contains('=') && Values.contains(Name.trim())) {
        Values[Name.trim()] = Value.trim();
      } else if (Called.TakesRest && Index + 1 == Called.Parameters.size()) {
        Values[Called.Parameters.back().first] =
            Operands.substr(Given.begin() - Operands.begin());
        break;
      } else if (Index < Called.Parameters.size() && !Given.empty()) {
        Values[Called.Parameters[Index].first] = Given;
      }
    }
    expand(Called.Body, Values, &At);
  }

  void repeat(const Statement &Current, ArrayRef<AssemblyLine> Body) {
    if (Current.Keyword == ".rept") {
      // Every round defines the same names, unless a counter makes them up.
      if (valueOf(Current.Operands) != 0)
        run(Body);
      for (const AssemblyLine &Line : Body)
        IsLost |= UsesAlternateMacros && StringRef(Line.Text).contains('%');
      return;
    }
    StringRef List = Current.Operands, Name = takeName(List);
    List.consume_front(",");
    for (StringRef Item : splitOperands(List.ltrim())) {
      size_t Step = Current.Keyword == ".irpc" ? 1 : Item.size();
      for (; !Item.empty() && !IsLost; Item = Item.drop_front(Step))
        expand(Body, {{Name, Item.take_front(Step).str()}});
    }
  }

  Symbol &define(StringRef Name, const Location &At) {
    Symbol &Known = Symbols[Name.str()];
    if (Known.Defined == Truth::No)
      Known.At = At;
    raise(Known.Defined);
    return Known;
  }

  void assign(StringRef Name, StringRef Value, const Location &At) {
    define(Name, At).Value =
        active() == Truth::Yes ? valueOf(Value) : std::nullopt;
    addMentions(Value, Result.Mentions);
  }

  void execute(const Statement &Current, const Location &At) {
    StringRef Keyword = Current.Keyword, Operands = Current.Operands;
    if (Operands.consume_front("="))
      return assign(Current.Name, Operands.ltrim('='), At);
    if (auto Found = Macros.find(Keyword); Found != Macros.end()) {
      // Under .altmacro, parameters need no backslash.
      IsLost |= UsesAlternateMacros;
      // A copy, since a macro can purge itself.
      return call(Macro(Found->second), Operands, At);
    }
    if (isOneOf(Keyword, {".globl", ".global", ".xdef", ".weak"})) {
      for (StringRef Name : splitOperands(Operands)) {
        Symbol &Known = Symbols[Name.str()];
        raise(Keyword == ".weak" ? Known.Weak : Known.Global);
      }
    } else if (isOneOf(Keyword,
                       {".set", ".equ", ".equiv", ".eqv", ".thumb_set"})) {
      StringRef Name = takeName(Operands);
      if (Operands.consume_front(","))
        assign(Name, Operands, At);
    } else if (isOneOf(Keyword, {".comm", ".common", ".lcomm"})) {
      Symbol &Known = define(takeName(Operands), At);
      if (Keyword != ".lcomm")
        raise(Known.Global);
    } else if (Keyword == ".include") {
      include(unquoted(Operands));
    } else if (Keyword == ".purgem") {
      Macros.erase(Operands.lower());
    } else if (isOneOf(Keyword, {".altmacro", ".noaltmacro"})) {
      UsesAlternateMacros = Keyword == ".altmacro";
    } else if (isForeign(Keyword)) {
      IsLost = true;
    } else if (!isOneOf(Keyword, {".type", ".size", ".ascii", ".asciz",
                                  ".string", ".section", ".file"})) {
      addMentions(Operands, Result.Mentions);
    }
  }

  /// How the assemblers of Arm, IAR, TI, Renesas, Microsoft and NASM export.
  static bool isForeign(StringRef Keyword) {
    return isOneOf(Keyword, {"area", "export", "import", "public", "pubweak",
                             "global", "extern", "section", "segment", "xdef",
                             ".def", ".glb", ".public", ".export", ".mri"});
  }

  void include(StringRef Name) {
    std::optional<AssemblyText> Lines = Include ? Include(Name) : std::nullopt;
    IsLost |= !Lines;
    if (IsLost)
      return;
    if (Included.insert(Name).second)
      allowFor(*Lines);
    if (afford(Lines->size()))
      run(splitStatements(*Lines));
  }

  llvm::function_ref<std::optional<AssemblyText>(StringRef)> Include;
  AssemblyCode Result;
  std::map<std::string, Symbol> Symbols;
  llvm::StringMap<Macro> Macros;
  SmallVector<Branch> Branches;
  llvm::StringSet<> Included;
  size_t Budget = size_t(1) << 16;
  unsigned Depth = 0, Expansions = 0;
  bool IsLost = false, UsesAlternateMacros = false;
};

} // namespace

AssemblyCode readAssembly(
    const AssemblyText &Text,
    llvm::function_ref<std::optional<AssemblyText>(StringRef)> Include) {
  return Reader(Include).read(Text);
}

} // namespace attrlint
