# The page is kept as plain HTML, and compiled in as a string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LayoutPage.html)
file(READ LayoutPage.html page)
file(CONFIGURE OUTPUT LayoutPage.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)

add_library(attrlintOutput STATIC
  BaselineFile.cpp
  Diff.cpp
  Fingerprint.cpp
  FixPlan.cpp
  GitHub.cpp
  Journal.cpp
  Json.cpp
  LayoutJson.cpp
  LayoutText.cpp
  Recovery.cpp
  Replacements.cpp
  Sarif.cpp
  Statistics.cpp
  Terminal.cpp
  Transaction.cpp)
target_include_directories(attrlintOutput PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(attrlintOutput PUBLIC attrlintCore)
