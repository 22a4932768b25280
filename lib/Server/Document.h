//===- Document.h - A file that is open in the editor ---------------------===//

#ifndef ATTRLINT_LIB_SERVER_DOCUMENT_H
#define ATTRLINT_LIB_SERVER_DOCUMENT_H

#include "Mailbox.h"
#include "TextVersion.h"
#include "Workspace.h"
#include "attrlint/Checks/LayoutSurvey.h"

namespace attrlint {

/// What one unit says of one version of a document.
struct UnitResult {
  TextRef Text;
  /// Also those in the other files of the unit.
  std::vector<Finding> Findings;
  std::optional<FileFailure> Failure;
};

struct Document {
  lsp::URIForFile Uri;
  /// With symbolic links resolved.
  std::string Path;
  /// As the editor names it.
  std::string Language;
  int64_t Version = 0;
  TextRef Text;

  /// Null if the database or the settings could not be read.
  std::shared_ptr<Build> Owner;
  /// Compiles the document, or a file that includes it.
  std::optional<Command> Unit;
  llvm::StringSet<> FilesRead;
  /// When it is to be analysed. Unset if Latest is up to date.
  std::optional<Clock::time_point> Due;

  std::shared_ptr<const UnitResult> Latest;
  /// The results at the revisions of the whole program's last analysis, and of
  /// the one under way. Null if the document was not open then.
  std::shared_ptr<const UnitResult> Baseline, NextBaseline;
  /// Found when first asked for, and dropped with Latest.
  std::optional<FileLayouts> Layouts;

  /// Whether an edit since the baseline has left code that does not compile.
  bool isHalfTyped() const {
    return Baseline && Latest->Failure &&
           (!Baseline->Failure ||
            Baseline->Failure->Reason != Latest->Failure->Reason);
  }
};

/// By the path in the URI.
using Documents = std::map<std::string, Document, std::less<>>;

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_DOCUMENT_H
