//===- Background.cpp - Analysing the whole program on the side -----------===//

#include "Background.h"
#include "attrlint/Core/Text.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace attrlint {

Expected<std::vector<Finding>> linkSafely(const Summary &Facts, Coverage Seen,
                                          SettingsProvider &Provider,
                                          const UnsavedFiles &Unsaved) {
  std::optional<Expected<std::vector<Finding>>> Result;
  if (!llvm::CrashRecoveryContext().RunSafely(
          [&] { Result.emplace(link(Facts, Seen, Provider, Unsaved)); }))
    return failure("the analysis crashed");
  return std::move(*Result);
}

Background::Background(std::shared_ptr<Build> Subject, UnsavedFiles Unsaved,
                       Revision At, Connection *Progress,
                       std::function<void(ProgramResult)> Done)
    : Subject(std::move(Subject)), At(At), Progress(Progress),
      Token(asUtf8(
          format("attrlint:{0}:{1}", At, this->Subject->Project.Folder))) {
  if (Progress)
    Progress->call("window/workDoneProgress/create",
                   json::Object{{"token", Token}});
  report(json::Object{
      {"kind", "begin"}, {"title", "attrlint"}, {"percentage", 0}});
  Worker = llvm::thread(
      std::optional<unsigned>(clang::DesiredStackSize),
      [this, Unsaved = std::move(Unsaved), Done = std::move(Done)] {
        ProgramResult Result{this->At};
        Result.Problem = toString(run(Unsaved, Result));
        Done(std::move(Result));
      });
}

Background::~Background() {
  Worker.join();
  report(json::Object{{"kind", "end"}, {"message", Outcome}});
}

void Background::report(json::Object Step) {
  if (Progress)
    Progress->notify("$/progress", json::Object{{"token", Token},
                                                {"value", std::move(Step)}});
}

Error Background::run(UnsavedFiles Unsaved, ProgramResult &Result) {
  ProjectOptions Options = Subject->Options;
  Options.Unsaved = std::move(Unsaved);
  Options.IsCancelled = [&] { return Subject->IsRetired.load(); };
  size_t Shown = 0;
  Options.OnProgress = [&](size_t Done, size_t Total, StringRef) {
    constexpr size_t Step = 5;
    if (size_t Percent = 100 * Done / Total; Percent >= Shown + Step)
      report(json::Object{{"kind", "report"},
                          {"message", format("{0}/{1} files", Done, Total)},
                          {"percentage", int64_t(Shown = Percent)}});
  };

  Expected<ProjectAnalysis> Analysis =
      analyzeProject(Subject->Project, *Subject->Provider, Options);
  if (!Analysis)
    return Analysis.takeError();
  Coverage Seen =
      Analysis->Failures.empty() ? Coverage::Whole : Coverage::Partial;
  if (Error Problem =
          linkSafely(Analysis->Facts, Seen, *Subject->Provider, Options.Unsaved)
              .moveInto(Result.Findings))
    return Problem;
  Result.FilesRead = std::move(Analysis->FilesRead);
  Result.Failures = std::move(Analysis->Failures);
  Outcome = "checked " + counted(Subject->Project.Commands.size(), "file");
  if (!Result.Failures.empty())
    Outcome += format(", {0} not fully", Result.Failures.size());
  return Error::success();
}

} // namespace attrlint
