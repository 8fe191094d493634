add_executable(relievo-fuzz parsers.cpp)
target_link_libraries(relievo-fuzz PRIVATE relievo::io)
target_link_options(relievo-fuzz PRIVATE -fsanitize=fuzzer)
