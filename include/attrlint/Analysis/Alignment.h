//===- Alignment.h - Sizes and alignments of types ------------------------===//

#ifndef ATTRLINT_ANALYSIS_ALIGNMENT_H
#define ATTRLINT_ANALYSIS_ALIGNMENT_H

#include "attrlint/Core/LLVM.h"
#include "clang/AST/Type.h"

namespace attrlint {

/// In bytes. A type without a known size has size 0 and alignment 1. The
/// alignment follows typedefs, so `aligned(1)` on one counts.
uint64_t sizeOf(clang::QualType Type, const clang::ASTContext &Context);
uint64_t alignmentOf(clang::QualType Type, const clang::ASTContext &Context);

/// What a pointer or reference promises. 1 for any other type.
uint64_t promisedAlignment(clang::QualType Type,
                           const clang::ASTContext &Context);

/// Whether a typedef lowers the alignment of Type, or of what Type points at.
bool isLoose(clang::QualType Type, const clang::ASTContext &Context);
bool isLoosePointer(clang::QualType Type, const clang::ASTContext &Context);

/// Whether an attribute, or being a wide vector, makes Type need more alignment
/// than its scalars do.
bool isOverAligned(clang::QualType Type, const clang::ASTContext &Context);

bool isByte(clang::QualType Type);

/// The limit that packing puts on the alignment of Field: 1 for the attribute,
/// N for `#pragma pack(N)` and -fpack-struct=N, or 0 if there is none.
uint64_t packingOf(const clang::FieldDecl &Field);

/// The offset of Field in its record, in bytes.
uint64_t offsetOf(const clang::FieldDecl &Field);

/// Whether Clang can lay Record out.
bool hasLayout(const clang::RecordDecl &Record);

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_ALIGNMENT_H
