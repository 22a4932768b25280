//===- EditWorker.h - A worker's service for one file of an editor --------===//

#ifndef ATTRLINT_LIB_PROJECT_EDITWORKER_H
#define ATTRLINT_LIB_PROJECT_EDITWORKER_H

#include "Channel.h"
#include "Job.h"

namespace attrlint {

/// Answers First, and each later job from Client, until that is gone.
void serveEdits(Job First, const Channel &Client);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_EDITWORKER_H
