//===- Encoding.h - Plain values as bytes, and back -----------------------===//
//
// Facts pass between processes and into the cache. Their members are found by
// the compiler, so a check declares a fact and nothing more.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_CORE_ENCODING_H
#define ATTRLINT_CORE_ENCODING_H

#include "attrlint/Core/Location.h"
#include "attrlint/Core/TypeMap.h"
#include <map>
#include <optional>
#include <variant>

namespace attrlint {
namespace detail {

struct AnyMember {
  template <typename T> operator T() const;
};

template <typename T, typename... MemberTs> constexpr size_t memberCount() {
  if constexpr (requires { T{MemberTs()..., AnyMember()}; })
    return memberCount<T, MemberTs..., AnyMember>();
  else
    return sizeof...(MemberTs);
}

/// References to the members of an aggregate, as a tuple.
template <typename T> auto membersOf(T &Value) {
  constexpr size_t Count = memberCount<std::remove_const_t<T>>();
#define ATTRLINT_MEMBERS(Number, ...)                                          \
  if constexpr (Count == (Number)) {                                           \
    auto &[__VA_ARGS__] = Value;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }
  // clang-format off
  ATTRLINT_MEMBERS(1, A)
  ATTRLINT_MEMBERS(2, A, B)
  ATTRLINT_MEMBERS(3, A, B, C)
  ATTRLINT_MEMBERS(4, A, B, C, D)
  ATTRLINT_MEMBERS(5, A, B, C, D, E)
  ATTRLINT_MEMBERS(6, A, B, C, D, E, F)
  ATTRLINT_MEMBERS(7, A, B, C, D, E, F, G)
  ATTRLINT_MEMBERS(8, A, B, C, D, E, F, G, H)
  ATTRLINT_MEMBERS(9, A, B, C, D, E, F, G, H, I)
  ATTRLINT_MEMBERS(10, A, B, C, D, E, F, G, H, I, J)
  ATTRLINT_MEMBERS(11, A, B, C, D, E, F, G, H, I, J, K)
  ATTRLINT_MEMBERS(12, A, B, C, D, E, F, G, H, I, J, K, L)
  ATTRLINT_MEMBERS(13, A, B, C, D, E, F, G, H, I, J, K, L, M)
  ATTRLINT_MEMBERS(14, A, B, C, D, E, F, G, H, I, J, K, L, M, N)
  ATTRLINT_MEMBERS(15, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O)
  ATTRLINT_MEMBERS(16, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P)
  // clang-format on
#undef ATTRLINT_MEMBERS
  static_assert(Count <= 16, "split this aggregate");
  if constexpr (Count == 0)
    return std::tuple();
}

template <typename T, template <typename...> typename TemplateT>
inline constexpr bool IsInstance = false;
template <template <typename...> typename TemplateT, typename... Ts>
inline constexpr bool IsInstance<TemplateT<Ts...>, TemplateT> = true;

template <typename T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;
template <typename T>
concept TupleLike = requires { std::tuple_size<T>::value; };
template <typename T>
concept Container = requires(T &Value) { Value.clear(); };

} // namespace detail

/// What Shared values hold, by the digest of their bytes. So a value's bytes
/// are the same whichever encoder wrote them, and can be compared.
using SharedBytes = std::map<uint64_t, std::string>;

class Encoder {
public:
  /// Source files below Root are written relative to it.
  explicit Encoder(StringRef Root = "") : Root(Root) {}

  template <typename... Ts> std::string encode(const Ts &...Values) {
    std::string Outer = std::exchange(Bytes, "");
    (write(Values), ...);
    return std::exchange(Bytes, std::move(Outer));
  }
  const SharedBytes &shared() const { return Pool; }

private:
  void writeNumber(uint64_t Number);
  void writeText(StringRef Text);
  uint64_t share(std::string Value);

  void write(const SourceFile &File);
  template <typename T> void write(const Shared<T> &Value) {
    uint64_t Id = Value ? Ids.lookup(&*Value) : 0;
    if (Value && Id == 0) {
      Id = share(encode(*Value));
      Ids[&*Value] = Id;
    }
    writeNumber(Id);
  }
  template <typename T> void write(const T &Value) {
    auto WriteAll = [&](const auto &...Parts) { (this->write(Parts), ...); };
    if constexpr (detail::Number<T>) {
      writeNumber(static_cast<uint64_t>(Value));
    } else if constexpr (std::is_same_v<T, std::string> ||
                         std::is_same_v<T, StringRef>) {
      writeText(Value);
    } else if constexpr (detail::IsInstance<T, std::optional>) {
      write(Value.has_value());
      if (Value)
        write(*Value);
    } else if constexpr (detail::IsInstance<T, std::variant>) {
      write(Value.index());
      std::visit(WriteAll, Value);
    } else if constexpr (detail::TupleLike<T>) {
      std::apply(WriteAll, Value);
    } else if constexpr (detail::Container<T>) {
      write(Value.size());
      for (const auto &Element : Value)
        write(Element);
    } else {
      static_assert(std::is_aggregate_v<T>, "this is no plain value");
      std::apply(WriteAll, detail::membersOf(Value));
    }
  }

  StringRef Root;
  std::string Bytes;
  SharedBytes Pool;
  llvm::DenseMap<const void *, uint64_t> Ids;
};

/// Reads what an Encoder of the same build wrote. Whoever stores bytes must see
/// to it that they are whole.
class Decoder {
public:
  Decoder() = default;
  explicit Decoder(std::string Root) : Root(std::move(Root)) {}

  /// A StringRef in the result points into Bytes.
  template <typename T> T decode(StringRef Bytes) {
    StringRef Outer = std::exchange(Rest, Bytes);
    T Value{};
    read(Value);
    Rest = Outer;
    return Value;
  }
  void addShared(uint64_t Id, StringRef Bytes) { Pool.try_emplace(Id, Bytes); }

private:
  uint64_t readNumber();
  StringRef readText();

  void read(SourceFile &File);
  template <typename T> void read(Shared<T> &Value) {
    uint64_t Id = readNumber();
    if (Id == 0)
      return;
    std::pair Key(Id, &TypeKey<T>);
    if (auto Known = Decoded.find(Key); Known != Decoded.end()) {
      Value = Shared<T>(std::static_pointer_cast<const T>(Known->second));
      return;
    }
    auto Made = std::make_shared<const T>(decode<T>(Pool[Id]));
    Decoded[Key] = Made;
    Value = Shared<T>(std::move(Made));
  }
  template <typename... Ts> void read(std::variant<Ts...> &Value) {
    uint64_t Index = readNumber();
    ((Index-- == 0 ? read(Value.template emplace<Ts>()) : void()), ...);
  }
  template <typename K, typename V> void read(std::map<K, V> &Value) {
    for (uint64_t Count = readNumber(); Count != 0; --Count) {
      K Key{};
      read(Key);
      read(Value[std::move(Key)]);
    }
  }
  template <typename T> void read(T &Value) {
    auto ReadAll = [&](auto &...Parts) { (this->read(Parts), ...); };
    if constexpr (detail::Number<T>) {
      Value = static_cast<T>(readNumber());
    } else if constexpr (std::is_same_v<T, std::string> ||
                         std::is_same_v<T, StringRef>) {
      Value = readText();
    } else if constexpr (detail::IsInstance<T, std::optional>) {
      if (readNumber() != 0)
        read(*(Value = typename T::value_type{}));
    } else if constexpr (detail::TupleLike<T>) {
      std::apply(ReadAll, Value);
    } else if constexpr (detail::Container<T>) {
      Value.clear();
      uint64_t Count = readNumber();
      if constexpr (requires { Value.reserve(Count); })
        Value.reserve(Count);
      for (; Count != 0; --Count) {
        typename T::value_type Element{};
        read(Element);
        Value.insert(Value.end(), std::move(Element));
      }
    } else {
      std::apply(ReadAll, detail::membersOf(Value));
    }
  }

  std::string Root;
  StringRef Rest;
  llvm::DenseMap<uint64_t, std::string> Pool;
  llvm::DenseMap<std::pair<uint64_t, const char *>, std::shared_ptr<const void>>
      Decoded;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_ENCODING_H
