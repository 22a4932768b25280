add_library(attrlintCore STATIC
  CheckFilter.cpp
  Encoding.cpp
  Files.cpp
  Finding.cpp
  Layout.cpp
  Requirements.cpp
  Settings.cpp
  SettingsFile.cpp
  Sources.cpp
  Suppression.cpp
  SuppressionEdit.cpp
  Summary.cpp
  Text.cpp)
target_link_libraries(attrlintCore PUBLIC attrlintLLVM)
