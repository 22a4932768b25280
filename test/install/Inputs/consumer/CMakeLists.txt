cmake_minimum_required(VERSION 3.20)
project(consumer C)

find_package(attrlint 0.1 REQUIRED)
attrlint_add_lint_target(lint)
attrlint_add_lint_target(lint-advice ARGS --checks=-*,attr-missing-* DEPENDS plain)

add_library(plain OBJECT frame.c)

if(WITH_CLANG)
  add_library(with-plugin OBJECT EXCLUDE_FROM_ALL frame.c)
  attrlint_load_plugin(with-plugin CHECKS -*,attr-packed-*)

  set(CMAKE_C_CLANG_TIDY clang-tidy --load=${attrlint_TIDY_MODULE})
  add_library(with-tidy OBJECT EXCLUDE_FROM_ALL frame.c)
endif()
