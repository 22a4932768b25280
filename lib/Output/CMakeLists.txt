add_library(attrlintOutput STATIC
  Diff.cpp
  FixPlan.cpp
  Json.cpp
  Sources.cpp
  Terminal.cpp
  Transaction.cpp)
target_link_libraries(attrlintOutput PUBLIC attrlintCore)
