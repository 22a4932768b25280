add_library(attrlintEngine STATIC
  BodyWordings.cpp
  DeferredBodies.cpp
  Fingerprints.cpp
  HeaderBodies.cpp
  LaterNames.cpp
  LazyParse.cpp
  LibraryTemplates.cpp
  Link.cpp
  SkippedText.cpp
  UnitAnalyzer.cpp
  UnusedSuppressions.cpp)
target_link_libraries(attrlintEngine PUBLIC attrlintChecks)
target_precompile_headers(attrlintEngine REUSE_FROM attrlintAnalysis)
