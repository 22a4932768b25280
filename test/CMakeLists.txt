configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
find_program(ATTRLINT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_executable(suppress-here tool/Inputs/Suppress.cpp)
target_link_libraries(suppress-here PRIVATE attrlintCore)
add_custom_target(check
  COMMAND ${ATTRLINT_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS attrlint attrlint-plugin attrlint-tidy attrlint-usage suppress-here
  USES_TERMINAL)
