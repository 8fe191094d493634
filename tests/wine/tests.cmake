# The tests as a Windows program, for Wine. The tools that they check Relievo against stay Linux's.

# These need Xlib, lib3mf, Chromium, Debian's packaging, or Linux's signals and permissions.
list(FILTER sources EXCLUDE REGEX
    "/(desktop|three_mf|window_[a-z_]*test|(print|web_page|limits|configure|package)_test)\\.cpp$")
target_sources(relievo-tests PRIVATE support/wine/process.cpp)
set_source_files_properties(wine/windows_test.cpp support/web.cpp io/safety_test.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Windows' macros.
target_link_libraries(relievo-tests PRIVATE windows_program ws2_32)
target_link_libraries(GTest::gtest INTERFACE ${WINDOWS_PREFIX}/lib/libpcre2-posix.dll.a) # See its recipe.

set(program ${PROJECT_BINARY_DIR}/relievo-in-wine)
configure_file(wine/relievo.in ${program} @ONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS wine/linux-only.txt)
file(STRINGS wine/linux-only.txt names REGEX "^[A-Z]")
list(JOIN names ":" names)
set(left_out TEST_FILTER "-${names}")
