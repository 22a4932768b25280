add_subdirectory(attrlint)
add_subdirectory(attrlint-plugin)
