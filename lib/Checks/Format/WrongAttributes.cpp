//===- WrongAttributes.cpp - Format attributes that are not true ----------===//

#include "Mismatches.h"
#include "Wrappers.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Words.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

using checks::FormatMismatch;

/// What the declaration alone shows to be wrong. Empty if nothing.
static std::string flawOf(const WrittenFormat &Written) {
  const Signature &Shape = Written.Shape;
  uint64_t Count = Shape.Parameters.size() + Shape.Base - 1;
  if (Written.Format == 1 && Shape.Base == 2)
    return "format index 1 is the implicit 'this'";
  if (Written.Format < 1 || uint64_t(Written.Format) > Count)
    return format("format index {0} is out of range", Written.Format);
  if (!Written.parameter())
    return format("format index {0} names a parameter that is no string",
                  Written.Format);
  if (Written.First == 0)
    return "";
  if (Written.Kind == Archetype::Strftime)
    return "a strftime format takes no arguments, so first-to-check must be 0";
  uint64_t First = Written.First - Shape.Base;
  if (Shape.FirstVariadic)
    return First == Shape.FirstVariadic
               ? ""
               : format("first-to-check {0} is not the '...'", Written.First);
  if (First >= Shape.Parameters.size())
    return format("first-to-check {0} is out of range", Written.First);
  return Shape.Parameters[First] == Signature::List
             ? format("first-to-check {0} names a va_list", Written.First)
             : "";
}

/// How a sound attribute differs from Truth. Empty if it does not.
static std::string differenceOf(const WrittenFormat &Written,
                                const FormatUse &Truth) {
  if (Written.parameter() != Truth.Format)
    return format("format index {0} names another parameter", Written.Format);
  if (Written.Kind != Truth.Kind)
    return format("the format is declared as {0}, but used as {1}",
                  nameOf(Written.Kind), nameOf(Truth.Kind));
  return Written.First == 0 && Truth.FirstArgument && !Written.Shape.HasPack
             ? "first-to-check is 0, so no call's arguments are checked"
             : "";
}

/// What a flawed attribute must have meant, going by the parameters alone.
static std::optional<FormatUse> guess(const WrittenFormat &Written) {
  const Signature &Shape = Written.Shape;
  auto Last = llvm::find(llvm::reverse(Shape.Parameters), Signature::String);
  if (Last == Shape.Parameters.rend())
    return std::nullopt;
  bool Checks = Written.First != 0 && Written.Kind != Archetype::Strftime;
  return FormatUse{
      Written.Kind,
      Written.parameter().value_or(Shape.Parameters.rend() - Last - 1),
      Checks ? Shape.FirstVariadic : std::nullopt};
}

static FixOrRefusal correct(const WrittenFormat &Written,
                            const FormatUse &Truth, FixLevel Level) {
  std::vector<std::string> Old{nameOf(Written.Kind).str(),
                               std::to_string(Written.Format),
                               std::to_string(Written.First)};
  std::vector<std::string> New = Written.Shape.spell(Truth);
  SmallVector<std::optional<Edit>> Edits;
  for (auto [Index, Slot] : llvm::enumerate(Written.Slots)) {
    if (Index == 2 && Written.FirstFollowsFormat) {
      if (!Truth.FirstArgument ||
          int64_t(*Truth.FirstArgument - Truth.Format) !=
              Written.First - Written.Format)
        Edits.emplace_back();
    } else if (Old[Index] != New[Index]) {
      Edits.push_back(Slot);
      // The old spelling tells whether the plain word is safe here.
      bool IsReserved = Index == 0 && Slot && Slot->Length > Old[0].size();
      if (std::optional<Edit> &Added = Edits.back())
        Added->Text = IsReserved ? reservedForm(New[0]) : New[Index];
    }
  }
  return makeFix(Level, format("use format({0})", llvm::join(New, ", ")),
                 Edits);
}

namespace {

/// All the format attributes that one function has, in any unit.
class AttributeJudge {
public:
  AttributeJudge(ArrayRef<const WrittenFormat *> Attributes, Program &Linked)
      : Attributes(Attributes), Linked(Linked), All(Linked.get<Wrappers>()),
        Id(Linked.resolve(Attributes.front()->Function)) {}

  void judge(const WrittenFormat &Written) {
    std::string Problem = flawOf(Written);
    std::optional<Wrappers::Use> Truth = fromBody(Written);
    FixLevel Level = FixLevel::Safe;
    if (!Truth) {
      Truth = fromOtherDeclaration(Written);
      Level = FixLevel::Unsafe;
    }
    if (Problem.empty() && Truth)
      Problem = differenceOf(Written, *Truth);
    if (Problem.empty())
      return;
    if (std::optional<FormatUse> Guessed = guess(Written); !Truth && Guessed)
      Truth = {*Guessed};

    Finding Found = FormatMismatch.defect(
        Written.At, format("wrong format attribute on '{0}': {1}",
                           Written.Function->Name, Problem));
    if (Written.Name.Line != Written.At.Line)
      Found.note(Written.Name,
                 format("'{0}' is declared here", Written.Function->Name));
    if (Truth) {
      std::optional<Note> Objection =
          Id ? All.objectionTo(*Id, *Truth) : std::nullopt;
      Found.note(Truth->Story)
          .offer(Objection ? *Objection : correct(Written, *Truth, Level));
    }
    Linked.report(std::move(Found));
  }

private:
  /// Whether the declaration of Written has a sound attribute for Parameter.
  bool isDeclaredBeside(const WrittenFormat &Written,
                        unsigned Parameter) const {
    return llvm::any_of(Attributes, [&](const WrittenFormat *Other) {
      return Other->Name == Written.Name && Other->parameter() == Parameter;
    });
  }

  std::optional<Wrappers::Use> fromBody(const WrittenFormat &Written) const {
    const Forwarder *Own = Id ? All.definition(*Id) : nullptr;
    if (!Own || Own->Shape != Written.Shape)
      return std::nullopt;
    std::optional<Wrappers::Use> Truth;
    for (const Wrappers::Use &Use : All.inferred(*Id))
      if (Written.parameter() == Use.Format &&
          (!Truth || Use.Kind == Written.Kind))
        Truth = Use;
    // The parameter may still be a format, for a callee that we cannot see.
    if (Truth || llvm::any_of(Own->Forwards, [&](const Forward &Step) {
          return Written.parameter() == Step.Parameter &&
                 Step.Values != Forward::None &&
                 All.usesOf(Step.Callee, Step.Declared).empty();
        }))
      return Truth;
    for (const Wrappers::Use &Use : All.inferred(*Id))
      if (!isDeclaredBeside(Written, Use.Format) &&
          (!Written.parameter() || (Use.Kind == Archetype::Strftime) ==
                                       (Written.Kind == Archetype::Strftime)))
        return Use;
    return std::nullopt;
  }

  /// The definition's attribute is trusted most, and then the first.
  std::optional<Wrappers::Use>
  fromOtherDeclaration(const WrittenFormat &Written) const {
    const WrittenFormat *Trusted = nullptr;
    for (const WrittenFormat *Other : Attributes)
      if (flawOf(*Other).empty() && Other->Shape == Written.Shape &&
          (Other->Kind == Archetype::Strftime) ==
              (Written.Kind == Archetype::Strftime) &&
          (!Trusted || Other->IsOnDefinition > Trusted->IsOnDefinition))
        Trusted = Other;
    std::optional<unsigned> Parameter =
        Trusted ? Trusted->parameter() : std::nullopt;
    if (!Parameter || Trusted->Name == Written.Name ||
        (Written.parameter() != Parameter &&
         isDeclaredBeside(Written, *Parameter)))
      return std::nullopt;
    Wrappers::Use Truth{
        {Trusted->Kind, *Parameter,
         Trusted->First != 0 ? Written.Shape.FirstVariadic : std::nullopt}};
    Truth.Story.append({Trusted->At, "this declaration disagrees"});
    return Truth;
  }

  ArrayRef<const WrittenFormat *> Attributes;
  Program &Linked;
  const Wrappers &All;
  std::optional<FunctionId> Id;
};

} // namespace

void checkFormatAttributes(Program &Linked) {
  std::map<FunctionRef, SmallVector<const WrittenFormat *>> ByFunction;
  for (const WrittenFormat &Written : Linked.all<WrittenFormat>()) {
    std::optional<FunctionId> Id = Linked.resolve(Written.Function);
    ByFunction[Id ? Linked.function(*Id) : Written.Function].push_back(
        &Written);
  }
  for (const auto &[Function, Attributes] : ByFunction)
    for (const WrittenFormat *Written : Attributes)
      AttributeJudge(Attributes, Linked).judge(*Written);
}

} // namespace attrlint
