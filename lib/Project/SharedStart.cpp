//===- SharedStart.cpp - Parsing the start of several files once ----------===//
//
// Each step is entered from the first place of the main file, which only
// becomes a real source at the end. So tokens come in the order of a plain
// parse, but the chain of includes that led to them is not the real one. Only
// findings about pack pragmas follow that chain, and such a pragma in a step
// ends the sharing.
//
//===----------------------------------------------------------------------===//

#include "SharedStart.h"
#include "Fork.h"
#include "TypeTables.h"
#include "attrlint/Core/Text.h"
#include "clang/Lex/Pragma.h"

using namespace clang;

namespace attrlint {

constexpr llvm::StringLiteral SentinelText = "#pragma attrlint_next_step\n";
/// A copy of the process pays for each page that it writes to. Parsing fewer
/// tokens than these again is cheaper.
constexpr unsigned LeastSharedTokens = 15000;
constexpr size_t LongestSource = size_t(1) << 24;

struct SharedStart::Listener final : PPCallbacks {
  explicit Listener(SharedStart &Owner) : Owner(Owner), PP(Owner.Parse->PP) {}

  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    // This also reads the text that _Pragma makes.
    auto *Current = static_cast<Lexer *>(PP.getCurrentLexer());
    if (!Owner.IsAlone &&
        (!Current || Current->getBuffer()
                         .substr(Current->getCurrentBufferOffset())
                         .split('\n')
                         .first.contains("pack")))
      giveUpShortcut(PP);
  }

  bool isEarly(const MacroInfo &Macro) const {
    return Owner.EarlyMacros.contains(
        Macro.getDefinitionLoc().getRawEncoding());
  }

  /// The source's own definition is not a second one.
  void MacroDefined(const Token &, const MacroDirective *Real) override {
    auto *Latest = const_cast<MacroDirective *>(Real);
    if (auto *Before =
            dyn_cast_or_null<DefMacroDirective>(Latest->getPrevious());
        Before && Owner.IsAlone && isEarly(*Before->getInfo()))
      Latest->setPrevious(Before->getPrevious());
  }

  /// An early value lacks its real place. What stands in for a string is two
  /// tokens, and fails by itself if it matters.
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    const MacroInfo &Macro = *Definition.getMacroInfo();
    if (Macro.getNumTokens() <= 1 && isEarly(Macro) &&
        !PP.isParsingIfOrElifDirective())
      giveUpShortcut(PP);
    if (Macro.isBuiltinMacro() && !Owner.IsAlone &&
        llvm::is_contained({"__INCLUDE_LEVEL__", "__BASE_FILE__"},
                           Name.getIdentifierInfo()->getName()))
      giveUpShortcut(PP);
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File && !Owner.IsAlone)
      Owner.Parse->Included[File->getUniqueID()] = {File,
                                                    !Owner.Own.Sources.empty()};
  }

  SharedStart &Owner;
  Preprocessor &PP;
};

struct SharedStart::Sentinel final : PragmaHandler {
  explicit Sentinel(SharedStart &Owner)
      : PragmaHandler(SentinelText.split(' ').second.trim()), Owner(Owner) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &) override {
    PP.DiscardUntilEndOfDirective();
    Owner.Replayer->end();
    if (!Owner.Own.Sources.empty() && !Owner.IsAlone && Owner.Main->offset() &&
        !PP.getDiagnostics().hasErrorOccurred())
      Owner.pause();
  }

  SharedStart &Owner;
};

void SharedStart::takeInCopy(SourceGroup Part) {
  take(std::move(Part));
  IsForked = true;
  Pending.clear();
  Main->leakAtEnd();
}

void SharedStart::begin(CompilerInstance &Compiler, UnitOptions &Options) {
  Options.WorkAhead = &WorkAhead;
  Main.emplace(Compiler, LongestSource);
  Main->replaceText(SentinelText);
  Preprocessor &PP = Compiler.getPreprocessor();
  Types = &Compiler.getASTContext();
  Parse.emplace(PP, Files);
  Replayer = new Replay(*Parse);
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Replayer));
  PP.addPPCallbacks(std::make_unique<Listener>(*this));
  PP.AddPragmaHandler(new Sentinel(*this));
}

/// By their next step. The largest part is last.
std::vector<SharedStart::Part> SharedStart::divide() {
  std::vector<Part> Parts;
  std::map<Step, size_t> ByStep;
  for (const Source *Each : Own.Sources) {
    auto Found = Forecasts.find(Each);
    size_t Index = Parts.size();
    if (std::optional<Step> Next =
            Found == Forecasts.end() ? std::nullopt : Found->second.next())
      Index = ByStep.try_emplace(std::move(*Next), Index).first->second;
    (Index == Parts.size() ? Parts.emplace_back() : Parts[Index])
        .push_back(Each);
  }
  std::iter_swap(std::ranges::max_element(Parts, {}, &Part::size),
                 std::prev(Parts.end()));
  return Parts;
}

void SharedStart::keepOneOf(std::vector<Part> Parts) {
  bool IsWorthForking =
      Parts.size() > 1 && Parse->PP.getTokenCount() >= LeastSharedTokens;
  // A copy grows the tables itself, if it must.
  if (IsWorthForking && !IsForked)
    reserveTypeTables(*Types);
  if (IsWorthForking)
    WorkAhead();
  for (Part &Each : llvm::drop_end(Parts)) {
    SourceGroup Other{std::move(Each), Own.IsCautious};
    if (!IsWorthForking)
      Pending.push_back(std::move(Other));
    else if (forkAndWait() == Fork::IsCopy)
      return takeInCopy(std::move(Other));
  }
  Own.Sources = std::move(Parts.back());
}

void SharedStart::pause() {
  if (Forecasts.empty()) {
    Parse->IsCautious = Own.IsCautious;
    for (const Source *Each : Own.Sources)
      if (const FoundFile *File = Parse->Finder.open(Each->PathAsGiven))
        Forecasts.try_emplace(Each, *File, *Parse);
  } else {
    for (const Source *Each : Own.Sources)
      Forecasts.at(Each).advance(StepDepth);
  }
  if (Own.Sources.size() > 1)
    keepOneOf(divide());
  if (Own.Sources.size() == 1)
    return enterSource();
  Main->resumeAt(0);
  ArrayRef<Visit> Common = commonVisits();
  StepDepth = Common.size();
  if (!Common.empty())
    enterHeader(Common);
  else if (std::optional<Step> Next = Forecasts.at(Own.Sources.front()).next())
    define(*Next);
}

/// A header that all sources are in is best read as a whole: what it includes
/// may well include it in turn.
ArrayRef<Visit> SharedStart::commonVisits() const {
  ArrayRef<Visit> Common =
      Forecasts.at(Own.Sources.front()).visits().drop_front();
  for (const Source *Each : Own.Sources) {
    ArrayRef<Visit> Others = Forecasts.at(Each).visits().drop_front();
    Common = Common.take_back(std::mismatch(Common.rbegin(), Common.rend(),
                                            Others.rbegin(), Others.rend())
                                  .first -
                              Common.rbegin());
  }
  return Common;
}

void SharedStart::define(const Step &Next) {
  constexpr llvm::StringLiteral Lead = "#define ";
  EarlyMacros.insert(
      enterText(attrlint::format("{0}{1} {2}\n", Lead, Next.Macro, Next.Value),
                SrcMgr::C_User, Parse->PP, Main->start())
          .getLocWithOffset(Lead.size())
          .getRawEncoding());
}

void SharedStart::enterHeader(ArrayRef<Visit> Visits) {
  Preprocessor &PP = Parse->PP;
  const FoundFile &Header = *Visits.front().File;
  OptionalFileEntryRef File =
      PP.getFileManager().getOptionalFileRef(Header.Path);
  if (!File)
    return giveUpShortcut(PP);
  PP.getHeaderSearchInfo().getFileInfo(*File).DirInfo = Header.Kind;
  bool IsFirst = false;
  bool IsNew = PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
      PP, *File, /*isImport=*/false, /*ModulesEnabled=*/false, nullptr,
      IsFirst);
  Replayer->expect(Visits);
  PP.getPPCallbacks()->InclusionDirective(Main->start(), {}, Header.Path,
                                          /*IsAngled=*/false, {}, File, "", "",
                                          nullptr, false, Header.Kind);
  if (IsNew)
    PP.EnterSourceFile(
        PP.getSourceManager().createFileID(*File, Main->start(), Header.Kind),
        Header.Folder, Main->start(), IsFirst);
  else
    PP.getPPCallbacks()->FileSkipped(*File, {}, Header.Kind);
}

void SharedStart::enterSource() {
  Preprocessor &PP = Parse->PP;
  const Source &Last = *Own.Sources.front();
  OptionalFileEntryRef File =
      PP.getFileManager().getOptionalFileRef(Last.PathAsGiven);
  if (!File || !Forecasts.contains(&Last) || PP.alreadyIncluded(*File) ||
      !Main->fits(File->getSize()))
    return;
  IsAlone = true;
  OnAlone(Last);
  Main->become(*File);
  Main->resumeAt(0);
  Replayer->beginSource(Forecasts.at(&Last).visits());
}

} // namespace attrlint
