cmake_minimum_required(VERSION 3.22)
project(relievo VERSION 0.1.0 DESCRIPTION "A terrain viewer" LANGUAGES C CXX)

option(RELIEVO_TESTS "Build the tests" OFF)
option(RELIEVO_FUZZ "Build the fuzzer, which needs Clang" OFF)
option(RELIEVO_WERROR "Treat compiler warnings as errors" OFF)
set(RELIEVO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Library headers are most of the compile time, so files share them.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several files as one")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(relievo_options INTERFACE)
add_library(relievo::options ALIAS relievo_options)
target_compile_options(relievo_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${RELIEVO_WERROR}>:-Werror>
    # Voids are NaN, so -ffast-math is out. These two let loops that test for NaN vectorise.
    -fno-trapping-math -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O3, GCC 12 sees overlapping copies inside std::string's own members.
    target_compile_options(relievo_options INTERFACE -Wno-restrict)
endif()
if(RELIEVO_SANITIZE)
    target_compile_options(relievo_options INTERFACE
        -fsanitize=${RELIEVO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(relievo_options INTERFACE -fsanitize=${RELIEVO_SANITIZE})
endif()

include(cmake/embed.cmake)
include(third_party/dependencies.cmake)
if(WIN32)
    include(cmake/windows.cmake)
endif()
add_subdirectory(src)

add_library(leak_check OBJECT EXCLUDE_FROM_ALL tests/sanitizers/leak_check.cpp)
target_link_libraries(leak_check PRIVATE CURL::libcurl GDAL::GDAL)
target_compile_features(leak_check PRIVATE cxx_std_20)
if(RELIEVO_SANITIZE MATCHES address)
    target_sources(relievo_io INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:leak_check>>)
endif()
add_subdirectory(assets/generator)
add_subdirectory(bench)
if(NOT WIN32) # scripts/windows packs it.
    include(cmake/install.cmake)
endif()

if(RELIEVO_FUZZ)
    add_subdirectory(fuzz)
endif()
if(RELIEVO_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
