add_library(attrlint-plugin MODULE Plugin.cpp)
set_target_properties(attrlint-plugin PROPERTIES PREFIX "")
target_link_libraries(attrlint-plugin PRIVATE attrlintEmbedded)
