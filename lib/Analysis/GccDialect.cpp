//===- GccDialect.cpp - What GCC does and no flag of Clang's gives --------===//

#include "attrlint/Analysis/GccDialect.h"
#include "attrlint/Analysis/BuildMarkers.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace attrlint {
namespace {

struct StructPacker final : ASTMutationListener {
  // This is the last moment before anything can ask for the layout.
  void CompletedTagDefinition(const TagDecl *Completed) override {
    auto *Record = dyn_cast<RecordDecl>(const_cast<TagDecl *>(Completed));
    if (!Record || Record->isImplicit())
      return;
    // GCC ignores the pragma under this flag.
    Record->dropAttr<MaxFieldAlignmentAttr>();
    if (!Record->hasAttr<PackedAttr>())
      Record->addAttr(PackedAttr::CreateImplicit(Record->getASTContext()));
  }
};

} // namespace

std::unique_ptr<ASTMutationListener>
createStructPacker(const Preprocessor &PP) {
  if (!llvm::is_contained(
          llvm::make_first_range(PP.getPreprocessorOpts().Macros),
          PacksAllMarker))
    return nullptr;
  return std::make_unique<StructPacker>();
}

bool isAboutNakedBody(const Diagnostic &Error) {
  return Error.getID() == diag::err_non_asm_stmt_in_naked_function;
}

void acceptNakedBody(Decl &Declaration) {
  if (Declaration.isInvalidDecl() && Declaration.hasAttr<NakedAttr>() &&
      Declaration.hasBody())
    Declaration.setInvalidDecl(false);
}

bool isFineForGcc(const Diagnostic &Error) {
  if (Error.getID() != diag::err_asm_unknown_register_name)
    return isAboutNakedBody(Error);
  // CMSIS names this register, which only GCC has a name for.
  SmallString<64> Message;
  Error.FormatDiagnostic(Message);
  return Message.str().contains("'vfpcc'");
}

} // namespace attrlint
