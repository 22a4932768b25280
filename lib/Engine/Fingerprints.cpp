//===- Fingerprints.cpp - Telling whether C declarations are the same -----===//

#include "Fingerprints.h"
#include "attrlint/Analysis/Constants.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StableHashing.h"

using namespace clang;

namespace attrlint {

using Parts = SmallVector<uint64_t, 16>;

uint64_t Fingerprints::ofPlace(const Decl &Declaration) {
  const SourceManager &SM = Declaration.getASTContext().getSourceManager();
  auto [ID, Offset] = SM.getDecomposedExpansionLoc(Declaration.getLocation());
  const FileEntry *File = SM.getFileEntryForID(ID);
  llvm::sys::fs::UniqueID Own =
      File ? File->getUniqueID() : llvm::sys::fs::UniqueID(0, 0);
  return llvm::stable_hash_combine(Own.getDevice(), Own.getFile(), Offset);
}

uint64_t Fingerprints::of(const NamedDecl &Declaration) {
  const auto *Tag = dyn_cast<TagDecl>(&Declaration);
  if (Tag && !Tag->getDefinition())
    return 0;
  const NamedDecl *Subject = Tag ? Tag->getDefinition() : &Declaration;
  if (uint64_t Found = Known.lookup(Subject))
    return Found;
  uint64_t Result = compute(*Subject);
  return Known[Subject] = Result;
}

uint64_t Fingerprints::ofAttributes(const Decl &Declaration) {
  Parts All;
  for (const Attr *Each : Declaration.attrs()) {
    All.push_back(Each->getKind());
    if (const auto *Pragma = dyn_cast<MaxFieldAlignmentAttr>(Each)) {
      All.push_back(Pragma->getAlignment());
    } else if (isa<AlignedAttr>(Each)) {
      All.push_back(Declaration.getMaxAlignment());
    } else if (Each->getRange().getBegin() != Each->getRange().getEnd()) {
      SmallString<64> Text;
      llvm::raw_svector_ostream OS(Text);
      Each->printPretty(OS, U.context().getPrintingPolicy());
      All.push_back(digestOf(Text));
    }
  }
  return llvm::stable_hash_combine(All);
}

uint64_t Fingerprints::compute(const NamedDecl &Declaration) {
  Parts All{Declaration.getKind(), digestOf(Declaration.getName()),
            ofAttributes(Declaration)};
  if (const auto *Value = dyn_cast<ValueDecl>(&Declaration))
    All.push_back(of(Value->getType()));

  if (const auto *Field = dyn_cast<FieldDecl>(&Declaration)) {
    const TagDecl *Held = U.context()
                              .getBaseElementType(Field->getType())
                              .getAtomicUnqualifiedType()
                              ->getAsTagDecl();
    All.append(
        {Held ? of(*Held) : 0, Field->isBitField() && !Field->isInvalidDecl()
                                   ? Field->getBitWidthValue() + 1
                                   : 0});
    return llvm::stable_hash_combine(All);
  }

  All.push_back(U.isUserCode(Declaration.getLocation()));
  if (const auto *Tag = dyn_cast<TagDecl>(&Declaration)) {
    // Checks read the comments around it.
    All.push_back(ofPlace(*Tag));
    if (const auto *Record = dyn_cast<RecordDecl>(Tag))
      for (const FieldDecl *Field : Record->fields())
        All.push_back(compute(*Field));
    else
      All.push_back(of(cast<EnumDecl>(Tag)->getIntegerType()));
  } else if (const auto *Typedef = dyn_cast<TypedefNameDecl>(&Declaration)) {
    All.push_back(of(Typedef->getUnderlyingType()));
  } else if (const auto *Constant = dyn_cast<EnumConstantDecl>(&Declaration)) {
    All.push_back(Constant->getInitVal().getLimitedValue());
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&Declaration)) {
    All.append({Function->isDefined(), Function->isInlined(),
                Function->getStorageClass()});
  } else if (const auto *Variable = dyn_cast<VarDecl>(&Declaration)) {
    const Expr *Value = Variable->getAnyInitializer();
    All.append({Variable->getStorageClass(), Value != nullptr});
    if (Value && Variable->getType()->isIntegerType())
      All.push_back(constantOf(*Value, U.context()).value_or(0));
  }
  return llvm::stable_hash_combine(All);
}

uint64_t Fingerprints::of(QualType Type) {
  if (Type.isNull())
    return 0;
  if (uint64_t Found = Known.lookup(Type.getAsOpaquePtr()))
    return Found;
  const clang::Type *Node = Type.getTypePtr();
  Parts All{Node->getTypeClass(), Type.getLocalQualifiers().getAsOpaqueValue()};
  QualType Plainer = Node->getLocallyUnqualifiedSingleStepDesugaredType();
  if (const auto *Typedef = dyn_cast<TypedefType>(Node)) {
    All.push_back(of(*Typedef->getDecl()));
  } else if (const auto *Tag = dyn_cast<TagType>(Node)) {
    StringRef Name = Tag->getDecl()->getName();
    All.push_back(Name.empty() ? of(*Tag->getDecl()) : digestOf(Name));
  } else if (Plainer.getTypePtr() != Node) {
    All.push_back(of(Plainer));
  } else if (const auto *Pointer = dyn_cast<PointerType>(Node)) {
    All.push_back(of(Pointer->getPointeeType()));
  } else if (const auto *Atomic = dyn_cast<AtomicType>(Node)) {
    All.push_back(of(Atomic->getValueType()));
  } else if (const auto *Array = dyn_cast<ArrayType>(Node)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    All.append({of(Array->getElementType()), Sized ? Sized->getZExtSize() : 0});
  } else if (const auto *Function = dyn_cast<FunctionProtoType>(Node)) {
    All.append({of(Function->getReturnType()), Function->isVariadic(),
                Function->getNoReturnAttr()});
    for (QualType Parameter : Function->param_types())
      All.push_back(of(Parameter));
  } else {
    All.push_back(digestOf(U.spell(Type)));
  }
  return Known[Type.getAsOpaquePtr()] = llvm::stable_hash_combine(All);
}

} // namespace attrlint
