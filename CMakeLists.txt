cmake_minimum_required(VERSION 3.20)
# LLVM's package probes its dependencies with the C compiler.
project(attrlint VERSION 0.1.0 LANGUAGES C CXX)

option(ATTRLINT_WERROR "Treat compiler warnings as errors" OFF)
option(ATTRLINT_FUZZERS "Build the libFuzzer targets, which need Clang" OFF)

set(ATTRLINT_SANITIZER "" CACHE STRING "asan (with UBSan) or tsan; needs Clang")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Or CMake pads the path with an empty entry, which loads libraries from the
# current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(LLVM 22.1 CONFIG HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR
    "attrlint needs LLVM and Clang 22 with their headers. On Debian, "
    "tools/dev installs them; elsewhere pass -DLLVM_DIR=PREFIX/lib/cmake/llvm.")
endif()
# Clang's own CMake package insists that every Clang tool is installed.
find_library(ATTRLINT_CLANG_LIBRARY clang-cpp
  PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

# The tool starts and forks many processes, and takes a tenth longer with the
# shared libraries. A plugin that links the archives registers everything twice.
set(has_archives OFF)
if(EXISTS ${LLVM_LIBRARY_DIR}/libclangSema.a)
  set(has_archives ON)
endif()
option(ATTRLINT_STATIC_CLANG "Link Clang's archives into the tool" ${has_archives})
add_library(attrlintSharedLLVM INTERFACE)
target_link_libraries(attrlintSharedLLVM INTERFACE ${ATTRLINT_CLANG_LIBRARY} LLVM)
add_library(attrlintStaticLLVM INTERFACE)
if(ATTRLINT_STATIC_CLANG)
  # Their CMake targets would want the headers of every optional library.
  file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  find_library(ATTRLINT_ZLIB NAMES z libz.so.1 REQUIRED)
  find_library(ATTRLINT_ZSTD NAMES zstd libzstd.so.1 REQUIRED)
  target_link_libraries(attrlintStaticLLVM INTERFACE -Wl,--start-group ${archives}
    -Wl,--end-group -Wl,--gc-sections ${ATTRLINT_ZLIB} ${ATTRLINT_ZSTD})
endif()
add_library(attrlintLLVM INTERFACE)
target_link_libraries(attrlintLLVM INTERFACE
  $<IF:$<BOOL:$<TARGET_PROPERTY:STATIC_CLANG>>,attrlintStaticLLVM,attrlintSharedLLVM>)
target_include_directories(attrlintLLVM SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

include_directories(include)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-unused-parameter
  -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  $<$<BOOL:${ATTRLINT_WERROR}>:-Werror>)

# GCC sees null pointers in Clang's lazily loaded declarations once it inlines.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>)

if(ATTRLINT_SANITIZER)
  # LLVM hides the type information that the vptr check needs.
  set(flags_asan -fsanitize=address,undefined -fno-sanitize=vptr)
  set(flags_tsan -fsanitize=thread)
  add_compile_options(${flags_${ATTRLINT_SANITIZER}} -O1 -gline-tables-only)
  add_link_options(${flags_${ATTRLINT_SANITIZER}})
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER}
      -print-file-name=libclang_rt.${ATTRLINT_SANITIZER}-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE ATTRLINT_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(test)
include(tools/install/Install.cmake)
