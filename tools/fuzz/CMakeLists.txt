# Always compiled, so that they are linted and cannot go stale.
add_library(attrlintFuzzEntries OBJECT FuzzAssembly.cpp FuzzLinkerScript.cpp)
include_directories(${PROJECT_SOURCE_DIR}/lib/Checks)
target_link_libraries(attrlintFuzzEntries PRIVATE attrlintLLVM)
if(NOT ATTRLINT_FUZZERS)
  return()
endif()

# Each target compiles its reader again, with the sanitizers.
function(add_fuzzer name)
  add_executable(${name} ${ARGN})
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(${name} PRIVATE -O1 -g ${sanitizers})
  target_link_options(${name} PRIVATE ${sanitizers})
  target_link_libraries(${name} PRIVATE attrlintLLVM)
endfunction()

add_fuzzer(fuzz-assembly FuzzAssembly.cpp
  ${PROJECT_SOURCE_DIR}/lib/Analysis/Assembly.cpp
  ${PROJECT_SOURCE_DIR}/lib/Analysis/AssemblySyntax.cpp)
add_fuzzer(fuzz-linker-script FuzzLinkerScript.cpp
  ${PROJECT_SOURCE_DIR}/lib/Checks/Link/LinkerScript.cpp
  ${PROJECT_SOURCE_DIR}/lib/Checks/Link/ScriptScanner.cpp)
