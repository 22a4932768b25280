add_library(attrlintCore STATIC
  CheckFilter.cpp
  Finding.cpp
  Layout.cpp
  Settings.cpp
  Text.cpp)
target_link_libraries(attrlintCore PUBLIC attrlintLLVM)
