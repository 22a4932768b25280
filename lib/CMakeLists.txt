# Each layer may depend only on those before it.
add_subdirectory(Core)
add_subdirectory(Analysis)
add_subdirectory(Checks)
add_subdirectory(Engine)
add_subdirectory(Project)
add_subdirectory(Output)
add_subdirectory(Server)
