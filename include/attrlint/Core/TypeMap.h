//===- TypeMap.h - At most one object of each type ------------------------===//

#ifndef ATTRLINT_CORE_TYPEMAP_H
#define ATTRLINT_CORE_TYPEMAP_H

#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace attrlint {

/// Its address stands for T, since LLVM may be built without RTTI.
template <typename T> inline constexpr char TypeKey = 0;

/// Lets checks share an analysis without its owner knowing the type.
class TypeMap {
public:
  /// The T, which the first call constructs from Input.
  template <typename T, typename InputT> T &get(InputT &Input) {
    if (auto Found = Objects.find(&TypeKey<T>); Found != Objects.end())
      return *static_cast<T *>(Found->second.get());
    // The constructor may ask for other objects, so no iterator is kept.
    auto Object = std::make_shared<T>(Input);
    Objects[&TypeKey<T>] = Object;
    return *Object;
  }

private:
  llvm::SmallDenseMap<const void *, std::shared_ptr<void>, 4> Objects;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_TYPEMAP_H
