//===- Members.cpp - What a unit puts in named sections -------------------===//

#include "Members.h"
#include "attrlint/Analysis/AttributeMacros.h"
#include "attrlint/Analysis/BuildMarkers.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Analysis/Words.h"
#include "attrlint/Core/Text.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace attrlint {

namespace {

struct StaticLocals {
  explicit StaticLocals(Unit &) {}
  std::vector<const VarDecl *> InSections;
};

/// The lines with GCC's ways to keep an object, which Clang does not know.
struct GccRequests {
  explicit GccRequests(Unit &U) {
    for (const WrittenAttribute &Each : U.attributes().all())
      if (isOneOf(Each.Name, {"externally_visible", "no_reorder"}))
        Lines.insert(lineOf(Each.Begin, U));
  }
  static std::pair<FileID, unsigned> lineOf(SourceLocation Loc, const Unit &U) {
    auto [File, Offset] = U.sources().getDecomposedExpansionLoc(Loc);
    return {File, U.sources().getLineNumber(File, Offset)};
  }
  bool cover(const Decl &Declaration, const Unit &U) const {
    return llvm::any_of(Declaration.redecls(), [&](const Decl *Each) {
      auto First = Lines.lower_bound(lineOf(Each->getBeginLoc(), U));
      return First != Lines.end() && *First <= lineOf(Each->getEndLoc(), U);
    });
  }
  std::set<std::pair<FileID, unsigned>> Lines;
};

} // namespace

static bool runsCode(const VarDecl &Object, const ASTContext &Context) {
  return Context.getLangOpts().CPlusPlus &&
         (Object.needsDestruction(Context) != QualType::DK_none ||
          (Object.hasInit() && !Object.hasConstantInitialization() &&
           !Object.getInit()->isConstantInitializer(Object.getASTContext(),
                                                    false)));
}

static SectionMember::Content contentOf(const DeclaratorDecl &Definition) {
  const auto *Object = dyn_cast<VarDecl>(&Definition);
  if (!Object)
    return SectionMember::Code;
  const ASTContext &Context = Object->getASTContext();
  QualType Type = Context.getBaseElementType(Object->getType());
  if (!Type.isConstQualified())
    return SectionMember::Variable;
  // Compilers differ on the rest.
  return !Type.isVolatileQualified() && !runsCode(*Object, Context) &&
                 QualType(Type).isConstantStorage(Context, true, false)
             ? SectionMember::Constant
             : SectionMember::EitherData;
}

static SectionMember::Anchor anchorOf(const DeclaratorDecl &Definition,
                                      Unit &U) {
  const auto *Object = dyn_cast<VarDecl>(&Definition);
  if (U.get<UnitSymbols>().isReferenced(Definition) ||
      (Object ? runsCode(*Object, U.context())
              : Definition.hasAttr<ConstructorAttr>() ||
                    Definition.hasAttr<DestructorAttr>()))
    return SectionMember::Reference;
  if (Definition.getMostRecentDecl()->hasAttr<UsedAttr>())
    return SectionMember::Request;
  Preprocessor &PP = U.preprocessor();
  bool GccKeepsIt = !PP.isMacroDefined("__clang__") &&
                    U.context()
                        .getBaseElementType(Definition.getType())
                        .isVolatileQualified();
  if (GccKeepsIt || U.get<GccRequests>().cover(Definition, U))
    return SectionMember::Request;
  if (Definition.isExternallyVisible())
    return PP.isMacroDefined(LtoMarker) ? SectionMember::LinkageUntilLto
                                        : SectionMember::Linkage;
  return PP.isMacroDefined(KeepsStaticsMarker) ? SectionMember::Request
                                               : SectionMember::Nothing;
}

static SectionMember::Toolchain linkerOf(const llvm::Triple &Target) {
  if (!Target.isOSBinFormatELF())
    return SectionMember::NotElf;
  return Target.isOSLinux() || Target.isX86() || Target.isARM() ||
                 Target.isThumb() || Target.isAArch64() || Target.isRISCV()
             ? SectionMember::PlainElf
             : SectionMember::VendorElf;
}

static std::optional<Edit> addUsed(const DeclaratorDecl &Definition, Unit &U) {
  SourceLocation Start = Definition.getInnerLocStart();
  std::string Word =
      !U.isInMainFile(Start) || isMacro("used", U) ? "__used__" : "used";
  if (const auto *Unused = Definition.getAttr<UnusedAttr>();
      Unused && Unused->isGNUAttribute() && !Unused->isInherited() &&
      Unused->getLocation().isFileID())
    return replace(U, Unused->getLocation(), Word);
  // Text that is added to an argument goes wherever the macro repeats that.
  if (U.sources().isMacroArgExpansion(Start))
    return std::nullopt;
  for (const AttributeMacro &Macro : U.get<AttributeMacros>().visibleAt(
           "used", U.sources().getExpansionLoc(Start)))
    if (std::optional<std::string> Use = Macro.spell({});
        Use && !Macro.IsStandard)
      return insertBefore(U, Start, *Use + " ");
  return insertBefore(U, Start, format("__attribute__(({0})) ", Word));
}

static void recordMember(const DeclaratorDecl &Definition, Unit &U) {
  const Decl &Latest = *Definition.getMostRecentDecl();
  const auto *Section = Latest.getAttr<SectionAttr>();
  const auto *Function = dyn_cast<FunctionDecl>(&Definition);
  if (!Section || Section->isImplicit() || Definition.hasDefiningAttr() ||
      (Function && Function->isInlined()) ||
      !U.isUserCode(Definition.getLocation()))
    return;
  auto &Symbols = U.get<UnitSymbols>();
  SectionMember Member{
      .Section = Section->getName().str(),
      .Source = Symbols.source(),
      .At = U.locate(Definition.getLocation()),
      .Name = Definition.getNameAsString(),
      .Symbol =
          Definition.isExternallyVisible() ? Symbols.symbolOf(Definition) : "",
      .Kind = contentOf(Definition),
      .KeptBy = anchorOf(Definition, U),
      .Linker = linkerOf(U.context().getTargetInfo().getTriple()),
      .HasUsed = Latest.hasAttr<UsedAttr>(),
      .HasUnused = Latest.hasAttr<UnusedAttr>(),
      .HasRetain = Latest.hasAttr<RetainAttr>(),
      .IsWritten = !Function && Symbols.isWritten(cast<VarDecl>(Definition))};
  // GCC pastes the name into a directive, so some add the section's flags.
  if (Member.Linker != SectionMember::NotElf)
    Member.Section =
        Member.Section.substr(0, Member.Section.find_first_of(", \t\n;#"));
  if (Member.KeptBy < SectionMember::Linkage)
    Member.AddUsed = addUsed(Definition, U);
  if (Member.Source && Member.At)
    U.record(std::move(Member));
}

static void findStaticLocals(const Body &Code) {
  if (!Code.function() || Code.function()->isTemplateInstantiation())
    return;
  for (const Stmt *Node : Code.nodes())
    for (const VarDecl *Local : variablesIn(Node))
      if (Local->isStaticLocal() && Local->hasAttr<SectionAttr>() &&
          !Local->isExternallyVisible())
        Code.unit().get<StaticLocals>().InSections.push_back(Local);
}

void gatherSectionMembers(Inspection &I) {
  I.share(gatherSymbols);
  I.onEmittedBody(findStaticLocals);
  I.onEnd([](Unit &U) {
    for (const DeclaratorDecl *Each : U.get<UnitSymbols>().definitions())
      recordMember(*Each, U);
    for (const VarDecl *Each : U.get<StaticLocals>().InSections)
      recordMember(*Each, U);
  });
}

} // namespace attrlint
