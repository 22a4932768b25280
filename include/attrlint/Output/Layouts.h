//===- Layouts.h - Printing record layouts --------------------------------===//

#ifndef ATTRLINT_OUTPUT_LAYOUTS_H
#define ATTRLINT_OUTPUT_LAYOUTS_H

#include "attrlint/Core/Layout.h"
#include "attrlint/Core/Sources.h"

namespace attrlint {

struct LayoutView {
  ArrayRef<RecordReport> Records;
  const Sources &Files;
  /// In bytes.
  uint64_t CacheLine;
};

/// Each record's members, as pahole lists them, and its byte map. Uses colour
/// if OS has it enabled.
void printLayouts(const LayoutView &View, llvm::raw_ostream &OS);

/// The declaration of one member of Record, with its offset, size and
/// alignment.
void printMemberLayout(const MemberLayout &Member, const RecordLayout &Record,
                       llvm::raw_ostream &OS);

/// "3 bytes hole" or "1 byte padding".
std::string describeGap(const Gap &Unused);

/// A line for each record that can shrink.
void printRanking(const LayoutView &View, llvm::raw_ostream &OS);

/// An array with an object for each record; see docs/layout.md.
void printLayoutJson(const LayoutView &View, llvm::raw_ostream &OS);

/// A page that needs no other file.
void printLayoutPage(const LayoutView &View, llvm::raw_ostream &OS);

} // namespace attrlint

#endif // ATTRLINT_OUTPUT_LAYOUTS_H
