//===- Summary.h - The facts of one unit, or of many ----------------------===//
//
// A fact is any aggregate of plain values with a total order, declared beside
// the code that uses it. Facts are kept in sets, so a header that many units
// include costs memory once, and the result does not depend on their order.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_CORE_SUMMARY_H
#define ATTRLINT_CORE_SUMMARY_H

#include "attrlint/Core/Encoding.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/TypeName.h"
#include <set>

namespace attrlint {

/// For one thread at a time, since asking for facts decodes them.
class Summary {
public:
  Summary() = default;
  /// Root is where the relative paths of encoded facts start.
  explicit Summary(std::string Root) : Reader(std::move(Root)) {}

  template <typename FactT> void add(FactT Fact) {
    table<FactT>().insert(std::move(Fact));
  }

  template <typename FactT> const std::set<FactT> &all() const {
    std::set<FactT> &Facts = table<FactT>();
    if (auto Found = Encoded.find(llvm::getTypeName<FactT>());
        Found != Encoded.end()) {
      for (StringRef Bytes : Found->second.keys())
        Facts.insert(Reader.decode<FactT>(Bytes));
      Encoded.erase(Found);
    }
    return Facts;
  }

  /// The facts that were added as values, with paths relative to Root.
  std::string encode(StringRef Root) const;
  /// Takes the result of encode(). A fact that many units have is decoded once.
  void addEncoded(StringRef Bytes);

private:
  struct AnyTable {
    virtual ~AnyTable() = default;
    virtual StringRef name() const = 0;
    virtual std::vector<std::string> encode(Encoder &Writer) const = 0;
  };

  template <typename FactT> struct Table final : AnyTable {
    StringRef name() const override { return llvm::getTypeName<FactT>(); }
    std::vector<std::string> encode(Encoder &Writer) const override {
      std::vector<std::string> Result;
      Result.reserve(Facts.size());
      for (const FactT &Fact : Facts)
        Result.push_back(Writer.encode(Fact));
      return Result;
    }
    std::set<FactT> Facts;
  };

  template <typename FactT> std::set<FactT> &table() const {
    std::unique_ptr<AnyTable> &Slot = Tables[&TypeKey<FactT>];
    if (!Slot)
      Slot = std::make_unique<Table<FactT>>();
    return static_cast<Table<FactT> &>(*Slot).Facts;
  }

  mutable llvm::DenseMap<const void *, std::unique_ptr<AnyTable>> Tables;
  /// By the name of their type.
  mutable llvm::StringMap<llvm::StringSet<llvm::BumpPtrAllocator>> Encoded;
  mutable Decoder Reader;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_SUMMARY_H
