//===- Declarations.cpp - Alignments in attributes ------------------------===//
//
// Clang has judged these already, in every instantiation and on the real
// target. What it does not say is the value, its origin, and the cure.
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "Parts.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/TokenConstant.h"
#include "attrlint/Analysis/Words.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace attrlint {

using checks::AlignedArgument;

static void noteMacros(ArrayRef<Token> Tokens, Unit &U, Finding &Found) {
  constexpr size_t MostShown = 3;
  llvm::SmallSetVector<StringRef, MostShown> Named;
  for (const Token &Tok : Tokens) {
    SourceLocation Spelling = U.sources().getSpellingLoc(Tok.getLocation());
    U.directives().passesThroughMacro(
        Tok.getLocation(), [&](StringRef Name, SourceLocation InBody) {
          if (InBody == Spelling && U.isUserCode(InBody) &&
              Named.size() < MostShown && Named.insert(Name))
            Found.note(U.locate(InBody),
                       format("the value comes from the macro '{0}'", Name));
          return false;
        });
  }
}

static FixOrRefusal replaceValue(ArrayRef<Token> Tokens, uint64_t Value,
                                 FixLevel Level, Unit &U) {
  return makeFix(Level, format("use {0}", Value),
                 {replace(U, rangeOf(Tokens), std::to_string(Value))});
}

static void explain(const CompileError &Problem,
                    const CompileError::Argument &About, Unit &U) {
  const WrittenAttribute &Attribute = U.attributes().all()[About.Attribute];
  ArrayRef<Token> Tokens = Attribute.Arguments[About.Index];
  SourceLocation Loc = Tokens.front().getLocation();
  bool IsInLibrary = !U.isUserCode(Loc);
  if (IsInLibrary && !U.isUserCode(Problem.InstantiatedAt))
    return;

  bool IsNoPower = Problem.ID == diag::err_alignment_not_power_of_two;
  std::string Subject =
      About.Value ? format("alignment {0}", *About.Value) : "the alignment";
  Finding Found = AlignedArgument.defect(
      U.locate(IsInLibrary ? Problem.InstantiatedAt : Loc),
      IsNoPower ? Subject + " is not a power of two"
                : format("{0} is invalid: {1}", Subject, Problem.Message));
  noteMacros(Tokens, U, Found);
  if (Problem.Instantiation) {
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    Problem.Instantiation->getNameForDiagnostic(
        OS, U.context().getPrintingPolicy(), true);
    Found.note(U.locate(Problem.InstantiatedAt),
               format("in '{0}', which is instantiated here", Name));
    Found.offer(Note{{}, "other instantiations need other values"});
  } else if (IsNoPower && About.Value > 0) {
    // A promise may only be weakened, and a request only strengthened.
    Found.offer(replaceValue(Tokens,
                             Attribute.Name.ends_with("assume_aligned")
                                 ? llvm::MinAlign(*About.Value, 0)
                                 : llvm::PowerOf2Ceil(*About.Value),
                             FixLevel::Unsafe, U));
  }
  U.report(std::move(Found));
}

static void checkPragma(const PackPragma &Pragma, const Token &Written,
                        Unit &U) {
  constexpr int64_t Largest = 16;
  int64_t Value =
      evaluateTokens(Written, U.preprocessor(), U.context()).value_or(0);
  if (Value == 0 || (llvm::isPowerOf2_64(Value) && Value <= Largest) ||
      !U.isUserCode(Pragma.Loc))
    return;
  // The layout works today, with the pragma ignored. A valid one changes it.
  U.report(AlignedArgument
               .defect(U.locate(Written.getLocation()),
                       format("#pragma pack({0}) is ignored, since the value "
                              "must be 1, 2, 4, 8 or 16",
                              Value))
               .offer(replaceValue(Written,
                                   llvm::PowerOf2Ceil(std::min(Value, Largest)),
                                   FixLevel::Suggestion, U)));
}

void checkDeclaredAlignments(Unit &U) {
  for (const CompileError &Problem : U.errors().all())
    if (Problem.About &&
        llvm::is_contained<unsigned>({diag::err_alignment_not_power_of_two,
                                      diag::err_alignas_underaligned,
                                      diag::err_attribute_aligned_too_great},
                                     Problem.ID))
      explain(Problem, *Problem.About, U);
  for (const PackPragma &Pragma : U.attributes().packPragmas())
    if (Pragma.Value)
      checkPragma(Pragma, *Pragma.Value, U);
}

} // namespace attrlint
