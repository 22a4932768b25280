//===- TypeTables.cpp - Room in Clang's tables of types -------------------===//
//
// The tables are private, so this file is compiled without access control.
//
//===----------------------------------------------------------------------===//

#include "TypeTables.h"
#include "clang/AST/ASTContext.h"

namespace attrlint {

void reserveTypeTables(clang::ASTContext &Context) {
  unsigned Least = Context.getLangOpts().CPlusPlus ? 8192 : 0;
  auto Reserve = [&](auto &...Tables) {
    (Tables.reserve(std::max(Least, 3 * Tables.size())), ...);
  };
  Reserve(Context.PointerTypes, Context.LValueReferenceTypes,
          Context.RValueReferenceTypes, Context.FunctionProtoTypes,
          Context.TemplateTypeParmTypes, Context.SubstTemplateTypeParmTypes,
          Context.TemplateSpecializationTypes, Context.TagTypes,
          Context.TypedefTypes, Context.DependentNameTypes,
          Context.QualifiedTemplateNames,
          Context.DeclarationNames.CXXConstructorNames,
          Context.DeclarationNames.CXXDestructorNames);
}

} // namespace attrlint
