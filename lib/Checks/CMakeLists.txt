file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(attrlintChecks STATIC ${sources})
target_include_directories(attrlintChecks PRIVATE .)
target_link_libraries(attrlintChecks PUBLIC attrlintAnalysis)
target_precompile_headers(attrlintChecks PRIVATE
  <clang/ASTMatchers/ASTMatchFinder.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/FormatVariadic.h>)
