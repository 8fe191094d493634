add_executable(bench-composite EXCLUDE_FROM_ALL composite.cpp)
target_link_libraries(bench-composite PRIVATE relievo::render)
