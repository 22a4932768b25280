//===- Summary.h - The facts that units contribute to a program -----------===//
//
// A fact is any plain value with a total order, declared beside the code that
// uses it. Facts are kept in sets, so a header that many units include costs
// memory once, and the result does not depend on the order of the units.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_CORE_SUMMARY_H
#define ATTRLINT_CORE_SUMMARY_H

#include "attrlint/Core/TypeMap.h"
#include <set>

namespace attrlint {

class Summary {
public:
  template <typename FactT> void add(FactT Fact) {
    std::unique_ptr<AnyTable> &Slot = Tables[&TypeKey<FactT>];
    if (!Slot)
      Slot = std::make_unique<Table<FactT>>();
    static_cast<Table<FactT> &>(*Slot).Facts.insert(std::move(Fact));
  }

  template <typename FactT> const std::set<FactT> &all() const {
    static const std::set<FactT> None;
    auto Found = Tables.find(&TypeKey<FactT>);
    if (Found == Tables.end())
      return None;
    return static_cast<const Table<FactT> &>(*Found->second).Facts;
  }

  void merge(Summary Other) {
    for (auto &[Key, Incoming] : Other.Tables) {
      if (std::unique_ptr<AnyTable> &Slot = Tables[Key])
        Slot->take(*Incoming);
      else
        Slot = std::move(Incoming);
    }
  }

private:
  struct AnyTable {
    virtual ~AnyTable() = default;
    virtual void take(AnyTable &Other) = 0;
  };

  template <typename FactT> struct Table final : AnyTable {
    void take(AnyTable &Other) override {
      Facts.merge(static_cast<Table &>(Other).Facts);
    }
    std::set<FactT> Facts;
  };

  llvm::DenseMap<const void *, std::unique_ptr<AnyTable>> Tables;
};

} // namespace attrlint

#endif // ATTRLINT_CORE_SUMMARY_H
