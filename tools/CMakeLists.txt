add_subdirectory(attrlint)
add_subdirectory(embedded)
add_subdirectory(attrlint-plugin)
add_subdirectory(attrlint-tidy)
