add_library(attrlintEngine STATIC
  Link.cpp
  UnitAnalyzer.cpp
  UnusedSuppressions.cpp)
target_link_libraries(attrlintEngine PUBLIC attrlintChecks)
target_precompile_headers(attrlintEngine REUSE_FROM attrlintAnalysis)
