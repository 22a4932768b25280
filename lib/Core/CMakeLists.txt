add_library(attrlintCore STATIC
  CheckFilter.cpp
  Encoding.cpp
  Files.cpp
  Finding.cpp
  Layout.cpp
  Paths.cpp
  Requirements.cpp
  Settings.cpp
  SettingsDump.cpp
  SettingsFile.cpp
  Sources.cpp
  Summary.cpp
  Suppression.cpp
  SuppressionEdit.cpp
  Text.cpp)
target_link_libraries(attrlintCore PUBLIC attrlintLLVM)
