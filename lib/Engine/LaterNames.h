//===- LaterNames.h - Whether a body that was parsed late saw too much ----===//

#ifndef ATTRLINT_LIB_ENGINE_LATERNAMES_H
#define ATTRLINT_LIB_ENGINE_LATERNAMES_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace attrlint {

/// Whether the body of Function refers to what is only declared after it. In
/// its own place, such a name would have meant something else.
bool usesLaterName(const clang::FunctionDecl &Function);

} // namespace attrlint

#endif // ATTRLINT_LIB_ENGINE_LATERNAMES_H
