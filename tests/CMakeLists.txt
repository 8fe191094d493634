find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(relievo-tests)
if(WIN32)
    include(wine/tests.cmake)
else()
    find_package(X11 REQUIRED)
    # Its pkg-config file names libraries that its package does not bring.
    find_library(LIB3MF_LIBRARY 3MF REQUIRED)
    find_path(LIB3MF_INCLUDE_DIR Model/COM/NMR_DLLInterfaces.h PATH_SUFFIXES lib3mf REQUIRED)
    list(FILTER sources EXCLUDE REGEX "/tests/wine/")
    target_sources(relievo-tests PRIVATE support/linux/process.cpp)
    target_link_libraries(relievo-tests PRIVATE ${LIB3MF_LIBRARY} X11::X11)
    set_source_files_properties(support/desktop.cpp support/three_mf.cpp
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib's and lib3mf's macros.
    set_source_files_properties(support/three_mf.cpp PROPERTIES COMPILE_OPTIONS -isystem${LIB3MF_INCLUDE_DIR})
    set(program $<TARGET_FILE:relievo>)
endif()
target_sources(relievo-tests PRIVATE ${sources})
target_include_directories(relievo-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(relievo-tests PRIVATE RELIEVO_PROGRAM="${program}"
    RELIEVO_SOURCE="${PROJECT_SOURCE_DIR}" RELIEVO_BUILD="${PROJECT_BINARY_DIR}" RELIEVO_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
# Tests mix counts and measures freely, and take longer to compile than to run. Linked last, so that it wins.
add_library(test_options INTERFACE)
target_compile_options(test_options INTERFACE $<$<CONFIG:Release>:-O1> -Wno-conversion
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>) # A unity build trips it.
target_link_libraries(relievo-tests PRIVATE
    relievo::options relievo::app GDAL::GDAL OpenEXR::OpenEXR PkgConfig::stb nlohmann_json::nlohmann_json
    GTest::gtest_main GTest::gmock rapidcheck optional_laszip test_options)
add_dependencies(relievo-tests relievo)
gtest_discover_tests(relievo-tests ${left_out} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
