# `attrlint explain` prints the manual's own pages.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(entries "")
foreach(page IN LISTS pages)
  get_filename_component(name ${page} NAME_WE)
  file(READ ${page} text)
  string(APPEND entries "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@entries@" @ONLY)

add_executable(attrlint
  CheckCommand.cpp
  Completion.cpp
  Console.cpp
  ExplainCommand.cpp
  InfoCommands.cpp
  LayoutCommand.cpp
  LspCommand.cpp
  Main.cpp
  Options.cpp
  Outcome.cpp
  OwnFiles.cpp
  Session.cpp
  ShardCommand.cpp
  Usage.cpp)
target_compile_definitions(attrlint PRIVATE
  ATTRLINT_VERSION="${PROJECT_VERSION}")
target_include_directories(attrlint PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(attrlint PRIVATE attrlintServer)
set_target_properties(attrlint PROPERTIES STATIC_CLANG ${ATTRLINT_STATIC_CLANG})
# The cache knows the program by this.
target_link_options(attrlint PRIVATE LINKER:--build-id)
