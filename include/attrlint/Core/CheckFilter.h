//===- CheckFilter.h - Choosing checks with globs -------------------------===//

#ifndef ATTRLINT_CORE_CHECKFILTER_H
#define ATTRLINT_CORE_CHECKFILTER_H

#include "attrlint/Core/LLVM.h"
#include <string>
#include <vector>

namespace attrlint {

/// A list such as `-*,attr-missing-*`. As in clang-tidy, the last glob that
/// matches a name decides.
class CheckFilter {
public:
  /// A glob that matches none of KnownNames is an error, since a misspelt
  /// check would otherwise pass as a clean run.
  Error append(StringRef Globs, ArrayRef<StringRef> KnownNames);
  void append(const CheckFilter &Later);

  bool enables(StringRef Name, bool ByDefault) const;

private:
  std::vector<std::pair<std::string, bool>> Decisions;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_CHECKFILTER_H
