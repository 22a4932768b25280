add_library(attrlintEmbedded OBJECT HostGuard.cpp Reporter.cpp)
target_include_directories(attrlintEmbedded PUBLIC .)
target_link_libraries(attrlintEmbedded PUBLIC
  attrlintEngine attrlintOutput ${CMAKE_DL_LIBS})
# HostGuard.cpp must run before a second Clang starts up inside the first.
target_link_options(attrlintEmbedded INTERFACE LINKER:-z,initfirst)
target_precompile_headers(attrlintEmbedded REUSE_FROM attrlintAnalysis)
