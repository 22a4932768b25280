//===- Layouts.cpp - Clang's record layouts as plain values ---------------===//

#include "attrlint/Analysis/Layouts.h"
#include "attrlint/Analysis/Alignment.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace attrlint {
namespace {

using Role = MemberLayout::Role;

class MemberReader {
public:
  MemberReader(const RecordDecl &Outermost, const Unit &U, WithTypes Spells)
      : U(U), Context(U.context()), Spells(Spells),
        Alignment(Context.getASTRecordLayout(&Outermost)
                      .getAlignment()
                      .getQuantity()) {}

  std::vector<MemberLayout> read(const RecordDecl &Record,
                                 uint64_t Start) const {
    std::vector<MemberLayout> Members;
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
      readBases(*Class, Start, Members);
    for (const FieldDecl *Field : Record.fields())
      Members.push_back(read(*Field, Start + Context.getFieldOffset(Field)));
    // Only bases and empty members can be out of order. Equals keep theirs.
    for (auto Next = Members.begin(); Next != Members.end(); ++Next)
      std::rotate(std::upper_bound(Members.begin(), Next, *Next,
                                   [](const auto &A, const auto &B) {
                                     return A.Offset < B.Offset;
                                   }),
                  Next, Next + 1);
    return Members;
  }

private:
  MemberLayout place(Role Kind, StringRef Name, QualType Type,
                     uint64_t Offset) const {
    return {Kind,
            Name.str(),
            Spells == WithTypes::Yes ? U.spell(Type) : "",
            Offset,
            Context.getTypeSize(Type),
            alignmentOf(Type, Context),
            llvm::MinAlign(Alignment, Offset / CHAR_BIT)};
  }

  MemberLayout read(const FieldDecl &Field, uint64_t Offset) const {
    MemberLayout Member =
        place(Field.isBitField() ? Role::BitField : Role::Field,
              Field.getName(), Field.getType(), Offset);
    const RecordDecl *Inner = Field.getType()->getAsRecordDecl();
    if (Field.isBitField())
      Member.Size = Field.getBitWidthValue();
    else if (Field.isZeroSize(Context))
      Member.Size = 0;
    else if (Inner && !Inner->hasNameForLinkage() && !Inner->isLambda())
      Member.Members = read(*Inner, Offset);
    if (Inner && !Inner->hasNameForLinkage())
      Member.Type = Inner->getKindName();
    return Member;
  }

  void readBases(const CXXRecordDecl &Class, uint64_t Start,
                 std::vector<MemberLayout> &Members) const {
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
    if (Layout.hasOwnVFPtr())
      Members.push_back(
          place(Role::TablePointer, "(vptr)", Context.VoidPtrTy, Start));
    if (Layout.hasOwnVBPtr())
      Members.push_back(place(Role::TablePointer, "(vbptr)", Context.VoidPtrTy,
                              Start + Context.toBits(Layout.getVBPtrOffset())));
    auto Add = [&](const CXXBaseSpecifier &Specifier) {
      const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
      CharUnits Offset = Specifier.isVirtual()
                             ? Layout.getVBaseClassOffset(Base)
                             : Layout.getBaseClassOffset(Base);
      MemberLayout &Member = Members.emplace_back(
          place(Role::Base, U.nameOf(*Base), Specifier.getType(),
                Start + Context.toBits(Offset)));
      // Later members may lie in the tail padding of a base.
      const ASTRecordLayout &Own = Context.getASTRecordLayout(Base);
      Member.Size =
          Base->isEmpty() ? 0 : Context.toBits(Own.getNonVirtualSize());
      Member.Needs = Own.getNonVirtualAlignment().getQuantity();
    };
    for (const CXXBaseSpecifier &Specifier : Class.bases())
      if (!Specifier.isVirtual())
        Add(Specifier);
    llvm::for_each(Class.vbases(), Add);
  }

  const Unit &U;
  const ASTContext &Context;
  WithTypes Spells;
  uint64_t Alignment;
};

} // namespace

Arrangement arrangementOf(const RecordDecl &Record, const Unit &U,
                          WithTypes Spells) {
  return {
      uint64_t(U.context().getASTRecordLayout(&Record).getSize().getQuantity()),
      MemberReader(Record, U, Spells).read(Record, 0)};
}

const RecordDecl *recordHeldIn(QualType Type) {
  if (Type.isNull())
    return nullptr;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && hasLayout(*Record) ? Record : nullptr;
}

std::string targetOf(const Unit &U) {
  const llvm::Triple &Triple = U.context().getTargetInfo().getTriple();
  // Compilers name the vendor as they like, and ARM code links with Thumb code.
  StringRef Architecture = Triple.getArchName();
  std::string Name = Triple.isX86() || Triple.isAArch64()
                         ? llvm::Triple::getArchTypeName(Triple.getArch()).str()
                     : Architecture.consume_front("thumb")
                         ? ("arm" + Architecture).str()
                         : Architecture.str();
  Name += "-";
  Name += Triple.getOS() == llvm::Triple::UnknownOS
              ? "none"
              : llvm::Triple::getOSTypeName(Triple.getOS());
  if (Triple.getEnvironment() != llvm::Triple::UnknownEnvironment)
    Name +=
        ("-" + llvm::Triple::getEnvironmentTypeName(Triple.getEnvironment()))
            .str();
  return Name;
}

} // namespace attrlint
