//===- RecordShape.cpp - A struct's fields, apart from the AST ------------===//

#include "attrlint/Analysis/RecordShape.h"
#include "attrlint/Analysis/Alignment.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace attrlint {

FieldSequence RecordShape::declaredOrder() const {
  auto Indices = llvm::seq<unsigned>(Fields.size());
  return {Indices.begin(), Indices.end()};
}

std::vector<uint64_t> RecordShape::offsetsIn(ArrayRef<unsigned> Order) const {
  std::vector<uint64_t> Offsets;
  uint64_t End = Start;
  for (unsigned Index : Order) {
    Offsets.push_back(Fields[Index].offsetAfter(End));
    End = Offsets.back() + Fields[Index].Size;
  }
  return Offsets;
}

uint64_t RecordShape::endIn(ArrayRef<unsigned> Order, uint64_t End) const {
  for (unsigned Index : Order)
    End = Fields[Index].endAfter(End);
  return End;
}

uint64_t RecordShape::bytesIn(ArrayRef<unsigned> Order) const {
  return llvm::alignTo(endIn(Order, Start), Alignment) / CHAR_BIT;
}

uint64_t RecordShape::leastBytes() const {
  uint64_t End = Start;
  for (const FieldShape &Field : Fields)
    End += Field.Size;
  return llvm::alignTo(End, Alignment) / CHAR_BIT;
}

static uint64_t endOfBases(const CXXRecordDecl &Class,
                           const ASTRecordLayout &Layout) {
  const ASTContext &Context = Class.getASTContext();
  uint64_t End =
      Layout.hasOwnVFPtr() ? Context.getTypeSize(Context.VoidPtrTy) : 0;
  for (const CXXBaseSpecifier &Specifier : Class.bases())
    if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
        !Base->isEmpty())
      End = std::max<uint64_t>(
          End,
          Context.toBits(Layout.getBaseClassOffset(Base) +
                         Context.getASTRecordLayout(Base).getNonVirtualSize()));
  return End;
}

static FieldShape shapeOf(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  TypeInfo Type = Context.getTypeInfo(Field.getType());
  uint64_t Alignment = std::max<uint64_t>(Type.Align, Field.getMaxAlignment());
  if (uint64_t Packing = packingOf(Field) * CHAR_BIT; Packing != 0)
    Alignment = std::min(Alignment, Packing);
  if (Field.isBitField())
    return {Field.getBitWidthValue(), Alignment, Type.Width};
  return {Type.Width, Alignment};
}

static bool isOpenEnded(QualType Type, const ASTContext &Context) {
  const ConstantArrayType *Array = Context.getAsConstantArrayType(Type);
  const RecordDecl *Record = Type->getAsRecordDecl();
  const FieldDecl *Last = nullptr;
  if (Record && !Record->isUnion())
    for (const FieldDecl *Field : Record->fields())
      Last = Field;
  return Type->isIncompleteArrayType() ||
         (Array && Array->getZExtSize() <= 1) ||
         (Record && Record->hasFlexibleArrayMember()) ||
         (Last && isOpenEnded(Last->getType(), Context));
}

std::optional<RecordShape> shapeOf(const RecordDecl &Record) {
  const ASTContext &Context = Record.getASTContext();
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (!hasLayout(Record) || Record.isUnion() || Record.field_empty() ||
      (Class && Class->getNumVBases() != 0))
    return std::nullopt;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  RecordShape Shape{
      Class ? endOfBases(*Class, Layout) : 0,
      static_cast<uint64_t>(Context.toBits(Layout.getAlignment()))};
  uint64_t End = Shape.Start;
  const FieldDecl *Last = nullptr;
  for (const FieldDecl *Field : Record.fields()) {
    // These follow rules of their own, which another order could bring to bear.
    if (Field->hasAttr<NoUniqueAddressAttr>() ||
        (Field->isBitField() &&
         (Field->hasAttrs() || packingOf(*Field) != 0 ||
          Record.isMsStruct(Context) ||
          Context.getTargetInfo().getCXXABI().isMicrosoft())))
      return std::nullopt;
    const FieldShape &Added = Shape.Fields.emplace_back(shapeOf(*Field));
    uint64_t Offset = Added.offsetAfter(End);
    if (Offset != Layout.getFieldOffset(Field->getFieldIndex()))
      return std::nullopt;
    End = Offset + Added.Size;
    Last = Field;
  }
  if (llvm::alignTo(End, Shape.Alignment) !=
      uint64_t(Context.toBits(Layout.getSize())))
    return std::nullopt;
  Shape.HasOpenEnd = isOpenEnded(Last->getType(), Context);
  return Shape;
}

} // namespace attrlint
