//===- Intent.cpp - Layouts that are deliberate ---------------------------===//

#include "Intent.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

static bool isFiller(const FieldDecl &Field) {
  if (Field.isUnnamedBitField())
    return true;
  // The first or last word decides: `pad0`, `__reserved_1`, `abiPadding`.
  std::string Name = llvm::convertToSnakeFromCamelCase(Field.getName());
  SmallVector<StringRef> Words;
  llvm::SplitString(Name, Words, "_0123456789");
  auto IsFillerWord = [](StringRef Word) {
    return isOneOf(Word, {"pad", "padding", "reserved", "rsvd", "rsv", "resv",
                          "unused", "spare", "filler", "dummy"});
  };
  return !Words.empty() &&
         (IsFillerWord(Words.front()) || IsFillerWord(Words.back()));
}

static bool startsCacheLine(const FieldDecl &Field) {
  uint64_t Alignment =
      std::max<uint64_t>(alignmentOf(Field.getType(), Field.getASTContext()),
                         Field.getMaxAlignment() / CHAR_BIT);
  return Alignment == 64 || Alignment == 128;
}

/// An empty array before the end marks a position.
static bool isMarker(const FieldDecl &Field) {
  const auto *Array =
      Field.getASTContext().getAsConstantArrayType(Field.getType());
  return Array && Array->isZeroSize() &&
         isa_and_nonnull<FieldDecl>(Field.getNextDeclInContext());
}

bool isLaidOutOnPurpose(const RecordDecl &Record) {
  const ASTContext &Context = Record.getASTContext();
  int VolatileMajority = 0;
  for (const FieldDecl *Field : Record.fields()) {
    uint64_t Packing = packingOf(*Field);
    if (isFiller(*Field) || startsCacheLine(*Field) || isMarker(*Field) ||
        (Packing != 0 && Packing < alignmentOf(Field->getType(), Context)))
      return true;
    VolatileMajority +=
        Context.getBaseElementType(Field->getType()).isVolatileQualified() ? 1
                                                                           : -1;
  }
  return VolatileMajority >= 0;
}

} // namespace attrlint
