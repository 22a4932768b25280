//===- FunctionRef.h - Naming a function across units ---------------------===//

#ifndef ATTRLINT_ANALYSIS_FUNCTIONREF_H
#define ATTRLINT_ANALYSIS_FUNCTIONREF_H

#include "attrlint/Core/Location.h"

namespace attrlint {

/// A function as one unit knows it.
struct FunctionInfo {
  /// The linker's name. A template's pattern gets one that no symbol has.
  std::string Symbol;
  /// Null if this unit has no definition. With Symbol, it identifies a static
  /// or inline function, whichever units read it.
  FileRef DefinedIn;
  /// The header of the first declaration. Null if that is in the main file.
  FileRef Header;
  /// For messages.
  std::string Name;
  bool IsExternal = false;
  bool IsWeak = false;

  auto operator<=>(const FunctionInfo &) const = default;
};

using FunctionRef = Shared<FunctionInfo>;

/// The fact that a unit defines a function.
struct Definition {
  FunctionRef Function;

  auto operator<=>(const Definition &) const = default;
};

} // namespace attrlint

#endif // ATTRLINT_ANALYSIS_FUNCTIONREF_H
