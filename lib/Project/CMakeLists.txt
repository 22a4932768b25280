add_library(attrlintProject STATIC
  AssemblyFile.cpp
  CommandLine.cpp
  CompilerPolicy.cpp
  Database.cpp
  GnuVersion.cpp
  Parser.cpp
  Project.cpp
  Toolchain.cpp
  Translator.cpp)
target_link_libraries(attrlintProject PUBLIC attrlintEngine)
target_precompile_headers(attrlintProject REUSE_FROM attrlintAnalysis)
set_source_files_properties(Translator.cpp PROPERTIES COMPILE_DEFINITIONS
  ATTRLINT_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")
