add_library(attrlintAnalysis STATIC
  AddressLink.cpp
  AddressSources.cpp
  AddressTracer.cpp
  AddressValues.cpp
  Alignment.cpp
  Allocators.cpp
  Assembly.cpp
  AttributeMacros.cpp
  AttributeSite.cpp
  BestOrder.cpp
  Body.cpp
  CompileErrors.cpp
  Conditions.cpp
  Directives.cpp
  Edits.cpp
  FileScope.cpp
  FormatFunctions.cpp
  Functions.cpp
  GccDialect.cpp
  Layouts.cpp
  Locals.cpp
  Place.cpp
  Program.cpp
  RecordShape.cpp
  Sinks.cpp
  TokenConstant.cpp
  Unit.cpp
  WrittenAttributes.cpp)
target_link_libraries(attrlintAnalysis PUBLIC attrlintCore)
target_precompile_headers(attrlintAnalysis PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/Attr.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/RecordLayout.h>
  <clang/AST/StmtCXX.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/FormatVariadic.h>)
