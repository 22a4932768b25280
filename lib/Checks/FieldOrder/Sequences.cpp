//===- Sequences.cpp - Recording a list that follows field order ----------===//

#include "Sequences.h"
#include "SourceText.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Syntax.h"

using namespace clang;

namespace attrlint {

/// Fills in the items of Result. False if macros or directives are in the way.
static bool readItems(ArrayRef<FieldText> Entries, SourceRange Whole,
                      Sequence &Result, Unit &U) {
  auto InFile = [&](SourceRange Range) {
    return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                    U.sources(), U.context().getLangOpts());
  };
  CharSourceRange Outer = InFile(Whole);
  if (Outer.isInvalid() || !U.isUserCode(Outer.getBegin()))
    return false;
  SourceText Text(U, Outer.getBegin(), Outer.getEnd().getLocWithOffset(-1));
  SourceLocation Reached = Outer.getBegin();
  for (const FieldText &Each : Entries) {
    CharSourceRange Range = InFile(Each.Range);
    if (Range.isInvalid() || Range.getBegin() < Reached ||
        Outer.getEnd() < Range.getEnd())
      return false;
    Reached = Range.getEnd();
    Result.Items.push_back(
        Text.itemOf(Text.indexOf(Range.getBegin()), Text.indexOf(Reached) - 1));
    Result.Items.back().Field = Each.Field;
  }
  Result.NewLine = newLineAt(U, InFile(Entries.back().Range).getBegin());
  return !Text.hasDirective() && !textOf(U, Whole).contains("__COUNTER__");
}

void recordSequence(const RecordDecl &Record, Sequence Result,
                    ArrayRef<FieldText> Entries, SourceRange Whole, Unit &U) {
  auto &All = U.get<Structs>();
  Result.Record = All.idOf(Record);
  Result.At = U.locate(Whole.getBegin());
  if (Entries.empty())
    return;
  // In `VALUES(1, 2)` the commas are the macro's, and so is the order.
  FileID Context = U.sources().getFileID(Whole.getBegin());
  bool IsWritten =
      (Whole.getBegin().isFileID() || Result.LacksBraces ||
       U.sources().getTopMacroCallerLoc(Whole.getBegin()).isFileID()) &&
      (!Result.LacksBraces ||
       !U.sources().isMacroArgExpansion(Whole.getBegin()) ||
       U.sources().getFileID(Whole.getEnd()) == Context);
  if (IsWritten && readItems(Entries, Whole, Result, U))
    return U.record(std::move(Result));
  StringRef Why = "this list comes from a macro, or has directives in it";
  if (Result.Kind == Sequence::Positional)
    return All.add(&Record, Hazard::FixesPrefix, Whole.getBegin(), Why,
                   Entries.size());
  for (auto [Before, After] : llvm::zip(Entries, Entries.drop_front()))
    All.add(&Record, Hazard::Orders, Whole.getBegin(), Why, Before.Field,
            After.Field);
}

/// What leaves Field as it is when a list stops before it.
static std::string fillerFor(const FieldDecl &Field, const Unit &U) {
  QualType Type = Field.getType();
  if (Field.hasInClassInitializer()) {
    const Expr *Default = Field.getInClassInitializer();
    // A name may mean something else where the list is.
    return Default && !containsNode(*Default,
                                    llvm::IsaPred<DeclRefExpr, CXXThisExpr>)
               ? textOf(U, Default->getSourceRange()).str()
               : "";
  }
  const LangOptions &Language = U.context().getLangOpts();
  if (Language.CPlusPlus11 &&
      !(Type->isArithmeticType() && !Type->isEnumeralType()))
    return "{}";
  if (Type->isScalarType())
    return Language.CPlusPlus && Type->isEnumeralType() ? "" : "0";
  if (Language.CPlusPlus)
    return "";
  // GCC warns unless each level down to the first scalar has its braces.
  std::string Zero = "0";
  while (!Type->isScalarType()) {
    const RecordDecl *Record = Type->getAsRecordDecl();
    if (Record ? Record->field_empty() : !Type->isArrayType())
      return "";
    Type = Record ? Record->field_begin()->getType()
                  : U.context().getAsArrayType(Type)->getElementType();
    Zero.insert(0, "{").append("}");
  }
  return Zero;
}

Sequence positional(const RecordDecl &Record, const Unit &U) {
  Sequence Result{.Kind = Sequence::Positional};
  for (const FieldDecl *Field : Record.fields())
    Result.Fillers.push_back(fillerFor(*Field, U));
  return Result;
}

} // namespace attrlint
