//===- CheckFilter.cpp - Choosing checks with globs -----------------------===//

#include "attrlint/Core/CheckFilter.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace attrlint {

Error CheckFilter::append(StringRef Globs, ArrayRef<StringRef> KnownNames) {
  SmallVector<StringRef> Items;
  llvm::SplitString(Globs, Items, ", \t\r\n");
  for (StringRef Glob : Items) {
    bool Enables = !Glob.consume_front("-");
    Expected<llvm::GlobPattern> Pattern = llvm::GlobPattern::create(Glob);
    if (!Pattern)
      return failure("'{0}': {1}", Glob, toString(Pattern.takeError()));
    size_t Before = Decisions.size();
    for (StringRef Name : KnownNames)
      if (Pattern->match(Name))
        Decisions.emplace_back(Name, Enables);
    if (Decisions.size() == Before)
      return failure("unknown check '{0}'{1}", Glob,
                     didYouMean(Glob, KnownNames));
  }
  return Error::success();
}

void CheckFilter::append(const CheckFilter &Later) {
  llvm::append_range(Decisions, Later.Decisions);
}

bool CheckFilter::enables(StringRef Name, bool ByDefault) const {
  for (const auto &[Decided, Enables] : llvm::reverse(Decisions))
    if (Decided == Name)
      return Enables;
  return ByDefault;
}

} // namespace attrlint
