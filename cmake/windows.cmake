# What every Windows program of the project links: its icon, its manifest and MinGW's settings.
enable_language(RC)
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)

set(drawing ${PROJECT_SOURCE_DIR}/assets/desktop/relievo.svg)
set(icon ${PROJECT_BINARY_DIR}/relievo.ico)
foreach(side 16 20 24 32 48 64 256)
    list(APPEND drawing_commands COMMAND ${RSVG_CONVERT} -w ${side} -h ${side} -o icon-${side}.png ${drawing})
    list(APPEND icon_pictures icon-${side}.png)
endforeach()
add_custom_command(OUTPUT ${icon} DEPENDS ${drawing} ${drawing_commands} COMMAND ${ICOTOOL} -c -o ${icon} ${icon_pictures})
configure_file(assets/windows/relievo.rc.in relievo.rc @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/relievo.rc PROPERTIES
    OBJECT_DEPENDS "${icon};${PROJECT_SOURCE_DIR}/assets/windows/relievo.manifest")
add_library(windows_program OBJECT ${PROJECT_BINARY_DIR}/relievo.rc)
# Windows' shells leave "*.tif" to the program. The stack is as large as on Linux.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=CRT_glob.o OUTPUT_VARIABLE wildcards OUTPUT_STRIP_TRAILING_WHITESPACE)
target_link_options(windows_program INTERFACE ${wildcards} LINKER:--stack,8388608)

target_compile_definitions(relievo_options INTERFACE _WIN32_WINNT=0x0A00 NOMINMAX)
# With no futex, GCC 12's own semaphore can miss its release, and a std::stop_callback then never ends.
target_compile_definitions(relievo_options INTERFACE _GLIBCXX_USE_POSIX_SEMAPHORE=1)
target_compile_options(relievo_options INTERFACE -Wa,-mbig-obj)

# GCC 12.2 encodes a path as UTF-8 but decodes one in the C locale (its bug 95048), so its header is corrected.
find_file(PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(READ ${PATH_HEADER} header)
string(REGEX REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>[^;]*;[^;]*return __wstr;"
    "return __detail::__wstr_from_utf8(string_view(__f, __l - __f));" header "${header}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/corrected/bits/fs_path.h CONTENT "@header@" @ONLY)
target_include_directories(relievo_options SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/corrected)
