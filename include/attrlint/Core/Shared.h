//===- Shared.h - An immutable value that is cheap to copy ----------------===//

#ifndef ATTRLINT_CORE_SHARED_H
#define ATTRLINT_CORE_SHARED_H

#include <compare>
#include <memory>

namespace attrlint {

/// Holds a T, or nothing. Copies share the T, and compare by its value.
template <typename T> class Shared {
public:
  Shared() = default;
  explicit Shared(T Value)
      : Pointer(std::make_shared<const T>(std::move(Value))) {}

  explicit Shared(std::shared_ptr<const T> Value) : Pointer(std::move(Value)) {}

  explicit operator bool() const { return Pointer != nullptr; }
  const T &operator*() const { return *Pointer; }
  const T *operator->() const { return Pointer.get(); }

  std::strong_ordering operator<=>(const Shared &Other) const {
    if (Pointer == Other.Pointer)
      return std::strong_ordering::equal;
    if (!Pointer || !Other.Pointer)
      return bool(Pointer) <=> bool(Other.Pointer);
    return *Pointer <=> *Other.Pointer;
  }
  bool operator==(const Shared &Other) const { return (*this <=> Other) == 0; }

private:
  std::shared_ptr<const T> Pointer;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_SHARED_H
