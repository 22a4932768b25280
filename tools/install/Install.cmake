# What is installed, and the Debian package of it. The tool and the CMake package
# find the libraries in ../lib, as in the build, so a prefix can be moved.
install(TARGETS attrlint RUNTIME DESTINATION bin)
install(TARGETS attrlint-plugin attrlint-tidy LIBRARY DESTINATION lib)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/attrlint)
install(DIRECTORY docs DESTINATION share/doc/attrlint)

# The tool prints these from its option table.
function(install_printed path option)
  set(file ${PROJECT_BINARY_DIR}/share/${path})
  get_filename_component(folder ${path} DIRECTORY)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${file} COMMAND attrlint ${option} > ${file}
    DEPENDS attrlint VERBATIM)
  target_sources(attrlint-usage PRIVATE ${file})
  install(FILES ${file} DESTINATION share/${folder})
endfunction()
add_custom_target(attrlint-usage ALL)
install_printed(man/man1/attrlint.1 --print-man-page)
install_printed(bash-completion/completions/attrlint --print-completion=bash)
install_printed(fish/vendor_completions.d/attrlint.fish --print-completion=fish)
install_printed(zsh/vendor-completions/_attrlint --print-completion=zsh)

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/attrlint)
configure_file(tools/install/attrlintConfig.cmake.in
  ${package}/attrlintConfig.cmake @ONLY)
# A project for another processor runs the same tool.
write_basic_package_version_file(${package}/attrlintConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${package} DESTINATION lib/cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The attrlint developers" CACHE STRING
  "The maintainer that the Debian package names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "checker for GNU attributes and struct layout in C and C++")
set(CPACK_PACKAGE_DESCRIPTION "Finds and fixes faults across a whole program, as its GCC or Clang reads it.
Comes with a Clang plugin, a clang-tidy module and a CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For Clang's own headers, which the tool reads, and as the plugin's host.
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS bear)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "clang-tidy-${LLVM_VERSION_MAJOR}, clang-tools-${LLVM_VERSION_MAJOR}")
include(CPack)
