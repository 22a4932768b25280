//===- Console.cpp - Colour, progress and errors on the terminal ----------===//

#include "Console.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace attrlint {

using llvm::errs;
using llvm::sys::Process;

void chooseColours() {
  bool IsRefused = !Process::GetEnv("NO_COLOR").value_or("").empty();
  for (llvm::raw_fd_ostream *OS : {&llvm::outs(), &errs()})
    OS->enable_colors(OS->has_colors() && !IsRefused);
}

void printError(const Twine &Message) {
  errs() << "attrlint: ";
  errs().changeColor(llvm::raw_ostream::RED, /*Bold=*/true) << "error: ";
  errs().resetColor() << Message << '\n';
}

void printNote(const Twine &Message) {
  errs() << "attrlint: note: " << Message << '\n';
}

void showProgress(size_t Done, size_t Total, StringRef File) {
  if (!errs().is_displayed() || Process::GetEnv("TERM") == "dumb")
    return;
  constexpr size_t Width = 20, LongestName = 32;
  std::string Line = "\r\033[K";
  if (Done < Total) {
    size_t Filled = Width * Done / Total;
    Line += format("[{0}{1}] {2}/{3} {4}", std::string(Filled, '#'),
                   std::string(Width - Filled, '.'), Done, Total,
                   llvm::sys::path::filename(File).take_front(LongestName));
  }
  errs() << Line;
}

void printFailures(ArrayRef<FileFailure> Failures) {
  llvm::MapVector<StringRef, SmallVector<StringRef>> FilesByReason;
  for (const FileFailure &Failure : Failures) {
    if (Failure.Details.empty()) {
      FilesByReason[Failure.Reason].push_back(Failure.File);
      continue;
    }
    printError(format("cannot fully analyse '{0}': {1}", Failure.File,
                      Failure.Reason));
    for (const std::string &Detail : Failure.Details)
      errs() << Detail << '\n';
  }
  for (const auto &[Reason, Files] : FilesByReason) {
    constexpr size_t MostListed = 10;
    if (Files.size() > MostListed) {
      printError(format("cannot analyse '{0}' and {1}: {2}", Files.front(),
                        counted(Files.size() - 1, "other file"), Reason));
      continue;
    }
    for (StringRef File : Files)
      printError(format("cannot analyse '{0}': {1}", File, Reason));
  }
}

} // namespace attrlint
