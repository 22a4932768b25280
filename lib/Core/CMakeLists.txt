add_library(attrlintCore STATIC
  CheckFilter.cpp
  Finding.cpp
  Layout.cpp
  Requirements.cpp
  Settings.cpp
  SettingsFile.cpp
  Sources.cpp
  Suppression.cpp
  SuppressionEdit.cpp
  Text.cpp)
target_link_libraries(attrlintCore PUBLIC attrlintLLVM)
