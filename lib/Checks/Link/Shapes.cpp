//===- Shapes.cpp - Types, as far as they matter across a symbol ----------===//

#include "Shapes.h"
#include "attrlint/Analysis/Alignment.h"
#include "attrlint/Core/Text.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace attrlint {

static ValueShape shapeOf(QualType Written, const Unit &U) {
  const ASTContext &Context = U.context();
  ValueShape Shape{.Spelling = U.spell(Written.getUnqualifiedType())};
  QualType Type = Written.getAtomicUnqualifiedType();
  if (const RecordDecl *Union = Type->getAsRecordDecl();
      Union && Union->hasAttr<TransparentUnionAttr>())
    return Shape;
  if (Type->isPointerOrReferenceType()) {
    Shape.Kind = ValueShape::Pointer;
    Shape.Size = sizeOf(Context.VoidPtrTy, Context);
    // Pointers to a record and to its first member or base are one address.
    if (QualType Pointee = Type->getPointeeType();
        Pointee->isArithmeticType() && sizeOf(Pointee, Context) > 1)
      Shape.PointeeSize = sizeOf(Pointee, Context);
    return Shape;
  }
  Shape.Size = sizeOf(Type, Context);
  if (Type->isVoidType())
    Shape.Kind = ValueShape::Void;
  else if (Type->isIntegralOrEnumerationType())
    Shape.Kind = ValueShape::Integer;
  else if (Type->isRealFloatingType())
    Shape.Kind = ValueShape::Floating;
  else if (Type->isRecordType() && Shape.Size != 0)
    Shape.Kind = ValueShape::Record;
  return Shape;
}

SymbolShape shapeOf(const DeclaratorDecl &Declaration, const Unit &U) {
  const auto *Function = dyn_cast<FunctionDecl>(&Declaration);
  if (!Function) {
    QualType Type = Declaration.getType();
    const TypeSourceInfo *Written = Declaration.getTypeSourceInfo();
    ValueShape Element = shapeOf(U.context().getBaseElementType(Type), U);
    return {.Kind = SymbolShape::Object,
            .Value = Element,
            .Size = Type->isReferenceType() ? Element.Size
                                            : sizeOf(Type, U.context()),
            .IsArray = Type->isArrayType(),
            .HasOpenLength =
                Written && Written->getType()->isIncompleteArrayType()};
  }
  SymbolShape Shape{SymbolShape::Function,
                    shapeOf(Function->getReturnType(), U)};
  // Some ABIs have these return `this`.
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    Shape.Value = {};
  const auto *Prototype = Function->getType()->getAs<FunctionProtoType>();
  if (!Prototype)
    return Shape;
  Shape.IsVariadic = Prototype->isVariadic();
  Shape.Parameters.emplace();
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Method && Method->isImplicitObjectMemberFunction())
    Shape.Parameters->push_back(shapeOf(Method->getThisType(), U));
  for (QualType Type : Prototype->param_types())
    Shape.Parameters->push_back(shapeOf(Type, U));
  return Shape;
}

static bool differ(const ValueShape &A, const ValueShape &B) {
  return A.Kind != ValueShape::Unknown && B.Kind != ValueShape::Unknown &&
         (A.Kind != B.Kind || A.Size != B.Size ||
          (A.PointeeSize != 0 && B.PointeeSize != 0 &&
           A.PointeeSize != B.PointeeSize));
}

/// One name can stand for two types.
static std::string spell(const ValueShape &Shape, const ValueShape &Other) {
  return Shape.Spelling == Other.Spelling
             ? format("'{0}' of {1}", Shape.Spelling,
                      counted(Shape.Size, "byte"))
             : format("'{0}'", Shape.Spelling);
}

static std::string describeCount(const SymbolShape &Function) {
  return format("takes {0}{1}",
                counted(Function.Parameters->size(), "parameter"),
                Function.IsVariadic ? " and '...'" : "");
}

static std::optional<Difference> compareParameters(const SymbolShape &Expects,
                                                   const SymbolShape &Gets) {
  if (!Expects.Parameters || !Gets.Parameters)
    return std::nullopt;
  size_t Number = 0;
  for (auto [Passed, Read] : llvm::zip(*Expects.Parameters, *Gets.Parameters)) {
    ++Number;
    if (differ(Passed, Read))
      return Difference{
          Difference::Parameter,
          format("takes {0} as parameter {1}", spell(Passed, Read), Number),
          "takes " + spell(Read, Passed)};
  }
  if (Expects.Parameters->size() == Gets.Parameters->size() &&
      Expects.IsVariadic == Gets.IsVariadic)
    return std::nullopt;
  return Difference{Number == Gets.Parameters->size() && !Gets.IsVariadic
                        ? Difference::SpareParameter
                        : Difference::Parameter,
                    describeCount(Expects), describeCount(Gets)};
}

static std::optional<Difference> compareResults(const ValueShape &Expects,
                                                const ValueShape &Gets) {
  if (!differ(Expects, Gets))
    return std::nullopt;
  // A record may be returned through a hidden parameter.
  Difference::Category What = Difference::Result;
  if (Gets.Kind == ValueShape::Void)
    What = Difference::MissingResult;
  else if (Expects.Kind == ValueShape::Void && Gets.Kind != ValueShape::Record)
    What = Difference::SpareResult;
  return Difference{What, "returns " + spell(Expects, Gets),
                    "returns " + spell(Gets, Expects)};
}

static std::string describeObject(const SymbolShape &Object) {
  return format("is {0}'{1}' of {2}", Object.IsArray ? "an array of " : "",
                Object.Value.Spelling, counted(Object.Size, "byte"));
}

SmallVector<Difference, 1> compare(const SymbolShape &Expects,
                                   const SymbolShape &Gets) {
  if (Expects.Kind == SymbolShape::Unknown || Gets.Kind == SymbolShape::Unknown)
    return {};
  if (Expects.Kind != Gets.Kind) {
    auto Describe = [](const SymbolShape &Shape) {
      return Shape.Kind == SymbolShape::Function ? "is a function"
                                                 : "is an object";
    };
    return {{Difference::Kind, Describe(Expects), Describe(Gets)}};
  }
  if (Expects.Kind == SymbolShape::Object) {
    bool HasOtherType = differ(Expects.Value, Gets.Value);
    if (Expects.Size == 0 && !Expects.IsArray)
      return {};
    if (!HasOtherType && Expects.Size == Gets.Size)
      return {};
    return {{HasOtherType ? Difference::Type : Difference::Length,
             describeObject(Expects), describeObject(Gets)}};
  }
  SmallVector<Difference, 1> Found;
  for (const std::optional<Difference> &Each :
       {compareParameters(Expects, Gets),
        compareResults(Expects.Value, Gets.Value)})
    if (Each)
      Found.push_back(*Each);
  if (Found.size() == 2 && Found[0].What == Difference::SpareParameter)
    std::swap(Found[0], Found[1]);
  return Found;
}

} // namespace attrlint
