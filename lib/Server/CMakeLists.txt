add_library(attrlintServer STATIC
  Analyst.cpp
  Background.cpp
  BorrowedCommands.cpp
  CodeActions.cpp
  Connection.cpp
  Diagnostics.cpp
  FileStamps.cpp
  LayoutHints.cpp
  Places.cpp
  Protocol.cpp
  Server.cpp
  ShownFindings.cpp
  TextVersion.cpp
  Workspace.cpp)
target_link_libraries(attrlintServer PUBLIC attrlintProject attrlintOutput)
target_precompile_headers(attrlintServer PRIVATE
  <llvm/ADT/StringExtras.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/LSP/Transport.h>
  <llvm/Support/thread.h>)
