//===- FormatFunctions.cpp - Functions that take a format string ----------===//

#include "attrlint/Analysis/FormatFunctions.h"
#include "attrlint/Analysis/Functions.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace attrlint {

StringRef nameOf(Archetype Kind) {
  constexpr StringRef Names[] = {"printf", "scanf", "strftime", "strfmon"};
  return Names[static_cast<size_t>(Kind)];
}

std::optional<Archetype> parseArchetype(StringRef Spelling) {
  Spelling = withoutUnderscores(Spelling);
  Spelling.consume_front("gnu_");
  return llvm::StringSwitch<std::optional<Archetype>>(Spelling)
      .Cases({"printf", "printf0", "syslog"}, Archetype::Printf)
      .Case("scanf", Archetype::Scanf)
      .Case("strftime", Archetype::Strftime)
      .Case("strfmon", Archetype::Strfmon)
      .Default(std::nullopt);
}

unsigned firstParameterNumber(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->isImplicitObjectMemberFunction() ? 2 : 1;
}

bool endsInPack(const FunctionDecl &Function) {
  ArrayRef<ParmVarDecl *> Written = patternOf(Function).parameters();
  return !Written.empty() && Written.back()->isParameterPack();
}

/// What the C library's function of this name does. Under -fno-builtin it has
/// no attribute, and Clang never gives strftime one.
static std::optional<FormatUse> libraryFormatUse(const FunctionDecl &Function) {
  StringRef Name = libraryName(Function);
  unsigned Count = Function.getNumParams();
  // A project may have functions of its own by these names.
  if (Count == 0 || !Function.isExternC() ||
      (Function.hasBody() && !Function.getDefinition()->isInlined()))
    return std::nullopt;
  if (Name == "strftime" || Name == "strftime_l")
    return Count > 2 ? std::optional(FormatUse{Archetype::Strftime, 2})
                     : std::nullopt;

  bool TakesList = Name.consume_front("v");
  auto Kind =
      llvm::StringSwitch<std::optional<Archetype>>(Name)
          .Cases({"printf", "fprintf", "sprintf", "snprintf", "asprintf",
                  "dprintf", "syslog", "err", "errx", "warn", "warnx"},
                 Archetype::Printf)
          .Cases({"iprintf", "fiprintf", "siprintf", "sniprintf"},
                 Archetype::Printf)
          .Cases({"scanf", "fscanf", "sscanf"}, Archetype::Scanf)
          .Cases({"strfmon", "strfmon_l"}, Archetype::Strfmon)
          .Default(std::nullopt);
  if (!Kind || TakesList == Function.isVariadic() || (TakesList && Count < 2))
    return std::nullopt;
  // `warn` and `err` are the C library's only if a system header says so.
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  if (!Name.ends_with("f") && !Name.starts_with("strfmon") &&
      !SM.isInSystemHeader(Function.getFirstDecl()->getLocation()))
    return std::nullopt;
  return TakesList ? FormatUse{*Kind, Count - 2}
                   : FormatUse{*Kind, Count - 1, Count};
}

SmallVector<FormatUse, 1> knownFormatUses(const FunctionDecl &Function) {
  if (std::optional<FormatUse> Use = libraryFormatUse(Function))
    return {*Use};
  SmallVector<FormatUse, 1> Uses;
  int Base = static_cast<int>(firstParameterNumber(Function));
  for (const auto *Attribute : Function.specific_attrs<FormatAttr>()) {
    std::optional<Archetype> Kind =
        parseArchetype(Attribute->getType()->getName());
    // Some warning flags make Clang add attributes of its own.
    if (!Kind || Attribute->isImplicit())
      continue;
    FormatUse Use{*Kind,
                  static_cast<unsigned>(Attribute->getFormatIdx() - Base)};
    if (Attribute->getFirstArg() != 0 &&
        (Function.isVariadic() || endsInPack(Function)))
      Use.FirstArgument = Attribute->getFirstArg() - Base;
    Uses.push_back(Use);
  }
  return Uses;
}

bool takesFormat(const FunctionDecl &Function, Archetype Kind) {
  return llvm::any_of(knownFormatUses(Function),
                      [&](FormatUse Use) { return Use.Kind == Kind; });
}

const Expr *translatedBy(const Expr &E) {
  const auto *Called = dyn_cast<CallExpr>(&E);
  const FunctionDecl *Callee = Called ? Called->getDirectCallee() : nullptr;
  const auto *Attribute = Callee ? Callee->getAttr<FormatArgAttr>() : nullptr;
  return Attribute &&
                 Attribute->getFormatIdx().getASTIndex() < Called->getNumArgs()
             ? Called->getArg(Attribute->getFormatIdx().getASTIndex())
             : nullptr;
}

} // namespace attrlint
