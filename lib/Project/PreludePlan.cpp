//===- PreludePlan.cpp - Which headers are worth parsing ahead ------------===//

#include "PreludePlan.h"
#include "llvm/Support/Path.h"

namespace attrlint {

/// The name by which Path is included, if it is a standard header. Otherwise
/// empty.
static StringRef libraryHeaderName(StringRef Path) {
  namespace path = llvm::sys::path;
  // As in include/c++/12/vector. <cassert> means something new each time.
  StringRef Name = path::filename(Path);
  return !Name.contains('.') && !Name.starts_with("_") && Name != "cassert" &&
                 path::filename(path::parent_path(path::parent_path(Path))) ==
                     "c++"
             ? Name
             : "";
}

std::vector<std::string> PreludePlan::forJob(StringRef Identity, size_t Count,
                                             size_t Workers) {
  // Each worker parses a header once more, and must then have use for it.
  if (Waiting > Workers)
    Offered = Seen.size();
  Waiting -= std::min(Waiting, Count);
  constexpr int MostLosses = 5;
  if (Losses.lookup(Identity) > MostLosses)
    return {};
  return Seen.getArrayRef().take_front(Offered);
}

void PreludePlan::learn(StringRef Identity, const Parsed &Result,
                        bool WasOffered) {
  if (WasOffered)
    Losses[Identity] += Result.HadPrelude ? -1 : 1;
  if (Result.ErrorCount == 0)
    for (const Input &Each : Result.Inputs)
      if (StringRef Name = libraryHeaderName(Each.Path);
          Each.Kind == Input::File && !Name.empty())
        Seen.insert(Name.str());
}

} // namespace attrlint
