add_library(attrlintProject STATIC
  AssemblyFile.cpp
  Batches.cpp
  Cache.cpp
  Channel.cpp
  CommandLine.cpp
  CommandSwitch.cpp
  CompilerPolicy.cpp
  Database.cpp
  EditWorker.cpp
  EditedFiles.cpp
  FileView.cpp
  Forecast.cpp
  Fork.cpp
  GnuVersion.cpp
  HeaderFinder.cpp
  MainFile.cpp
  Parser.cpp
  Planner.cpp
  Prelude.cpp
  PreludeGuard.cpp
  PreludePlan.cpp
  Project.cpp
  Prologue.cpp
  Replay.cpp
  SharedStart.cpp
  Toolchain.cpp
  Translator.cpp
  TypeTables.cpp
  UsedPages.cpp
  Watchdog.cpp
  Worker.cpp
  WorkerProcess.cpp)
target_link_libraries(attrlintProject PUBLIC attrlintEngine)
target_precompile_headers(attrlintProject REUSE_FROM attrlintAnalysis)
set_source_files_properties(Translator.cpp PROPERTIES COMPILE_DEFINITIONS
  ATTRLINT_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")
set_source_files_properties(TypeTables.cpp PROPERTIES
  COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
