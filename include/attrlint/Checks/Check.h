//===- Check.h - A check, and the list of them ----------------------------===//

#ifndef ATTRLINT_CHECKS_CHECK_H
#define ATTRLINT_CHECKS_CHECK_H

#include "attrlint/Core/Finding.h"

namespace clang {
class Decl;
} // namespace clang

namespace attrlint {

class Inspection;
class Program;
class Unit;

struct Check {
  llvm::StringLiteral Name;
  /// What it finds, as `attrlint explain` lists it.
  llvm::StringLiteral Headline;
  /// Registers the matchers that report what one unit can decide, and that
  /// record facts for Link.
  void (*Register)(Inspection &);
  /// Reports what follows from the facts of all units. May be null.
  void (*Link)(Program &) = nullptr;
  bool IsOnByDefault = true;
  /// Link reads the settings or other files, so its findings are not cached.
  bool NeedsMoreThanFacts = false;

  /// May be null. Before a parse forks, it gets what the headers have declared
  /// at file scope, and does what each copy would. No result may depend on it.
  void (*WorkAhead)(Unit &, ArrayRef<clang::Decl *>) = nullptr;

  Finding defect(Location At, std::string Message) const {
    return {std::move(At), Name.str(), std::move(Message), Severity::Defect};
  }
  Finding advice(Location At, std::string Message) const {
    return {std::move(At), Name.str(), std::move(Message), Severity::Advice};
  }
};

/// Sorted by name.
ArrayRef<const Check *> allChecks();
std::vector<StringRef> allCheckNames();
/// The checks, and then the surveys that can run in their place.
std::vector<const Check *> allInspections();
/// Null if there is no such check.
const Check *findCheck(StringRef Name);

/// Runs Checks over a parsed unit, in one traversal.
void inspect(Unit &Parsed, ArrayRef<const Check *> Checks);

} // namespace attrlint

#endif // ATTRLINT_CHECKS_CHECK_H
