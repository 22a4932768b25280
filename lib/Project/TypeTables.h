//===- TypeTables.h - Room in Clang's tables of types ---------------------===//

#ifndef ATTRLINT_LIB_PROJECT_TYPETABLES_H
#define ATTRLINT_LIB_PROJECT_TYPETABLES_H

namespace clang {
class ASTContext;
} // namespace clang

namespace attrlint {

/// Clang lets these tables fill up, which slows each search, and then writes
/// to every type as it grows them. In a forked process that copies most of the
/// AST. So call this before a parse, and before a fork.
void reserveTypeTables(clang::ASTContext &Context);

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_TYPETABLES_H
