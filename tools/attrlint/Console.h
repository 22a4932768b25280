//===- Console.h - Colour, progress and errors on the terminal ------------===//

#ifndef ATTRLINT_TOOLS_ATTRLINT_CONSOLE_H
#define ATTRLINT_TOOLS_ATTRLINT_CONSOLE_H

#include "attrlint/Project/Project.h"

namespace attrlint {

/// Turns colour on for the standard streams that are terminals, unless
/// NO_COLOR is set.
void chooseColours();

void printError(const Twine &Message);
void printNote(const Twine &Message);

/// Draws a bar on standard error, if that is a terminal.
void showProgress(size_t Done, size_t Total, StringRef File);

/// Files that failed for one reason are listed together.
void printFailures(ArrayRef<FileFailure> Failures);

} // namespace attrlint

#endif // ATTRLINT_TOOLS_ATTRLINT_CONSOLE_H
