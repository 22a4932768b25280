configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
find_program(ATTRLINT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_custom_target(check
  COMMAND ${ATTRLINT_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS attrlint attrlint-plugin
  USES_TERMINAL)
