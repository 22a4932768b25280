add_library(attrlint-tidy MODULE Module.cpp TidyReporter.cpp)
set_target_properties(attrlint-tidy PROPERTIES PREFIX "")
target_link_libraries(attrlint-tidy PRIVATE attrlintEmbedded)
