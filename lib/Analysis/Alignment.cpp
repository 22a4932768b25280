//===- Alignment.cpp - Sizes and alignments of types ----------------------===//

#include "attrlint/Analysis/Alignment.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace attrlint {

bool hasLayout(const RecordDecl &Record) {
  return Record.isCompleteDefinition() && !Record.isInvalidDecl() &&
         !Record.isDependentType();
}

static bool hasSize(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->isUndeducedType() ||
      Type->isPlaceholderType() || Type->containsErrors())
    return false;
  QualType Element = Context.getBaseElementType(Type);
  const RecordDecl *Record = Element->getAsRecordDecl();
  return !Element->isIncompleteType() && !Element->isFunctionType() &&
         !Element->isSizelessType() && (!Record || hasLayout(*Record));
}

uint64_t sizeOf(QualType Type, const ASTContext &Context) {
  return hasSize(Type, Context) ? Context.getTypeSizeInChars(Type).getQuantity()
                                : 0;
}

uint64_t alignmentOf(QualType Type, const ASTContext &Context) {
  return hasSize(Type, Context)
             ? std::max<uint64_t>(
                   Context.getTypeAlignInChars(Type).getQuantity(), 1)
             : 1;
}

uint64_t promisedAlignment(QualType Type, const ASTContext &Context) {
  return !Type.isNull() && (Type->isPointerType() || Type->isReferenceType())
             ? alignmentOf(Type->getPointeeType(), Context)
             : 1;
}

bool isLoose(QualType Type, const ASTContext &Context) {
  return !Type.isCanonical() &&
         alignmentOf(Type, Context) <
             alignmentOf(Type.getCanonicalType(), Context);
}

bool isLoosePointer(QualType Type, const ASTContext &Context) {
  return !Type.isNull() && Type->isPointerType() &&
         isLoose(Type->getPointeeType(), Context);
}

/// Whether some scalar in Type needs Alignment by itself.
static bool hasScalarNeeding(uint64_t Alignment, QualType Type,
                             const ASTContext &Context,
                             llvm::SmallPtrSetImpl<const Decl *> &Seen) {
  Type = Context.getBaseElementType(Type).getCanonicalType();
  if (const auto *Vector = Type->getAs<VectorType>())
    Type = Vector->getElementType();
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return alignmentOf(Type, Context) >= Alignment;
  auto Needs = [&](QualType Part) {
    return hasScalarNeeding(Alignment, Part, Context, Seen);
  };
  if (!Seen.insert(Record).second)
    return false;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    if ((Class->isDynamicClass() && Needs(Context.VoidPtrTy)) ||
        llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
          return Needs(Base.getType());
        }))
      return true;
  return llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
    return Needs(Field->getType());
  });
}

bool isOverAligned(QualType Type, const ASTContext &Context) {
  uint64_t Alignment = alignmentOf(Type, Context);
  uint64_t Widest = std::max(alignmentOf(Context.LongDoubleTy, Context),
                             2 * sizeOf(Context.VoidPtrTy, Context));
  llvm::SmallPtrSet<const Decl *, 8> Seen;
  return Alignment > Widest ||
         (Alignment > 1 && !hasScalarNeeding(Alignment, Type, Context, Seen));
}

bool isByte(QualType Type) {
  return Type->isCharType() || Type->isStdByteType();
}

uint64_t packingOf(const FieldDecl &Field) {
  const RecordDecl &Record = *Field.getParent();
  if (Field.hasAttr<PackedAttr>() || Record.hasAttr<PackedAttr>())
    return 1;
  if (const auto *Pragma = Record.getAttr<MaxFieldAlignmentAttr>())
    return Pragma->getAlignment() / CHAR_BIT;
  return Field.getASTContext().getLangOpts().PackStruct;
}

uint64_t offsetOf(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  return Context.getFieldOffset(&Field) / Context.getCharWidth();
}

} // namespace attrlint
