//===- Conversions.cpp - A format against its values ----------------------===//
//
// Clang parses the format and knows each conversion's type. What is left is to
// pair conversions with values, and to tell harm from pedantry.
//
//===----------------------------------------------------------------------===//

#include "Facts.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/FormatString.h"

using namespace clang;
using namespace clang::analyze_format_string;

namespace attrlint {

/// Whether reading a Given as a Wanted still gives the right bits.
static bool isHarmless(QualType Wanted, QualType Given,
                       const ASTContext &Context) {
  if (Wanted->isPointerType() && Given->isPointerType()) {
    Wanted = Wanted->getPointeeType();
    // `&buffer` is the same address as `buffer`.
    Given = Context.getBaseElementType(Given->getPointeeType());
    return Wanted->isVoidType() || Given->isVoidType() ||
           (Wanted->isIntegerType() && Given->isIntegerType() &&
            sizeOf(Wanted, Context) == sizeOf(Given, Context));
  }
  auto Promoted = [&](QualType Type) {
    return std::max(sizeOf(Type, Context), sizeOf(Context.IntTy, Context));
  };
  return Wanted->isIntegralOrEnumerationType() &&
         Given->isIntegralOrEnumerationType() &&
         Promoted(Wanted) == Promoted(Given);
}

namespace {

class Pairing final : public FormatStringHandler {
public:
  Pairing(std::optional<ArrayRef<const Expr *>> Values, Unit &U)
      : Values(Values), U(U) {}

  std::optional<Complaint> finish() {
    if (Values && Used < Values->size())
      warn((*Values)[Used]->getBeginLoc(),
           "the format does not use this argument");
    return std::move(Result);
  }

  bool HandlePrintfSpecifier(const analyze_printf::PrintfSpecifier &Conversion,
                             const char *Start, unsigned Length,
                             const TargetInfo &Target) override {
    StringRef Text(Start, Length);
    if (!isKnown(Conversion, Target))
      return giveUp(Text);
    if (!Conversion.hasValidPlusPrefix() ||
        !Conversion.hasValidAlternativeForm() ||
        !Conversion.hasValidLeadingZeros() ||
        !Conversion.hasValidSpacePrefix() || !Conversion.hasValidPrecision() ||
        !Conversion.hasValidFieldWidth())
      warn({}, format("'{0}' has a flag that does not apply", Text));
    for (const OptionalAmount *Amount :
         {&Conversion.getFieldWidth(), &Conversion.getPrecision()})
      if (Amount->hasDataArgument() &&
          !take(Amount->getArgIndex(), Amount->getArgType(U.context()),
                format("the '*' of '{0}'", Text)))
        return false;
    return !Conversion.consumesDataArgument() ||
           take(Conversion.getArgIndex(),
                Conversion.getArgType(U.context(), false),
                format("'{0}'", Text));
  }

  bool HandleScanfSpecifier(const analyze_scanf::ScanfSpecifier &Conversion,
                            const char *Start, unsigned Length) override {
    StringRef Text(Start, Length);
    if (!isKnown(Conversion, U.context().getTargetInfo()))
      return giveUp(Text);
    return !Conversion.consumesDataArgument() ||
           take(Conversion.getArgIndex(), Conversion.getArgType(U.context()),
                format("'{0}'", Text));
  }

  bool HandleInvalidPrintfConversionSpecifier(
      const analyze_printf::PrintfSpecifier &, const char *Start,
      unsigned Length) override {
    return giveUp({Start, Length});
  }
  bool
  HandleInvalidScanfConversionSpecifier(const analyze_scanf::ScanfSpecifier &,
                                        const char *Start,
                                        unsigned Length) override {
    return giveUp({Start, Length});
  }
  void HandleIncompleteSpecifier(const char *Start, unsigned Length) override {
    giveUp({Start, Length});
  }
  void HandleIncompleteScanList(const char *Start, const char *End) override {
    giveUp(StringRef(Start, End - Start));
  }
  void HandleNullChar(const char *) override {
    warn({}, "this format holds a null");
  }

  void warn(SourceLocation Loc, std::string Message) {
    if (!Result)
      Result = {Loc, std::move(Message)};
  }

private:
  /// Standard, or a GNU extension.
  bool isKnown(const FormatSpecifier &Conversion,
               const TargetInfo &Target) const {
    return Conversion.hasValidLengthModifier(Target, U.context().getLangOpts());
  }

  /// Past a private conversion, nothing says which value is whose.
  bool giveUp(StringRef Text) {
    warn({}, format("this format has the private conversion '{0}'", Text));
    return false;
  }

  bool fail(SourceLocation Loc, std::string Message) {
    Result = {Loc, std::move(Message), /*IsDefect=*/true};
    return false;
  }

  bool take(size_t Index, const ArgType &Wanted, StringRef Conversion) {
    if (!Values)
      return true;
    Used = std::max(Used, Index + 1);
    if (Index >= Values->size())
      return fail({}, format("{0} has no argument: the call passes {1}",
                             Conversion, counted(Values->size(), "value")));
    ASTContext &Context = U.context();
    const Expr &Value = *(*Values)[Index];
    // A template takes its pack before the decay and the promotions.
    QualType Given = Context.getAdjustedParameterType(Value.getType());
    if (Given->isSpecificBuiltinType(BuiltinType::Float))
      Given = Context.DoubleTy;
    else if (Context.isPromotableIntegerType(Given))
      Given = Context.getPromotedIntegerType(Given);
    // C++ spells NULL as an integer of a pointer's width.
    if (isa<GNUNullExpr>(Value.IgnoreParenImpCasts()))
      Given = Context.VoidPtrTy;
    if (!Wanted.isValid() || Given->isDependentType())
      return true;
    ArgType::MatchKind Match = Wanted.matchesType(Context, Given);
    if (Match != ArgType::NoMatch &&
        Match != ArgType::NoMatchPromotionTypeConfusion &&
        Match != ArgType::NoMatchTypeConfusion)
      return true;
    std::string Message =
        format("{0} expects {1}, but the argument has type '{2}'", Conversion,
               Wanted.getRepresentativeTypeName(Context),
               U.spell(Value.IgnoreImpCasts()->getType().getUnqualifiedType()));
    if (!isHarmless(Wanted.getRepresentativeType(Context), Given, Context))
      return fail(Value.getBeginLoc(), std::move(Message));
    warn(Value.getBeginLoc(), std::move(Message));
    return true;
  }

  std::optional<ArrayRef<const Expr *>> Values;
  Unit &U;
  size_t Used = 0;
  std::optional<Complaint> Result;
};

} // namespace

std::optional<Complaint>
checkFormat(Archetype Kind, const StringLiteral &Format,
            std::optional<ArrayRef<const Expr *>> Values, Unit &U) {
  Pairing Handler(Values, U);
  StringRef Text = Format.getString();
  const LangOptions &Language = U.context().getLangOpts();
  const TargetInfo &Target = U.context().getTargetInfo();
  if (Text.empty())
    Handler.warn({}, "this format is empty");
  if (Kind == Archetype::Printf)
    ParsePrintfString(Handler, Text.begin(), Text.end(), Language, Target,
                      false);
  else
    ParseScanfString(Handler, Text.begin(), Text.end(), Language, Target);
  return Handler.finish();
}

} // namespace attrlint
