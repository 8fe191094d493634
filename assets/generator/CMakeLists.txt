add_executable(make-sample EXCLUDE_FROM_ALL drainage.cpp erosion.cpp landscape.cpp main.cpp noise.cpp paint.cpp)
target_link_libraries(make-sample PRIVATE relievo::options glm::glm GDAL::GDAL)
