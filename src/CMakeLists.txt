# One library for each folder. What a module may include is checked by scripts/check-modules.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
function(relievo_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;HIDES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/src/platform/[a-z]+/[^/]+$")
    add_library(relievo_${name} STATIC ${sources})
    add_library(relievo::${name} ALIAS relievo_${name})
    target_include_directories(relievo_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(relievo_${name} PUBLIC relievo::options ${module_USES} PRIVATE ${module_HIDES})
endfunction()

relievo_module(core USES glm::glm fmt::fmt Threads::Threads HIDES PkgConfig::clipper)
relievo_module(platform USES relievo::core HIDES system_libraries)
relievo_module(text USES relievo::core HIDES Fontconfig::Fontconfig PkgConfig::pango PkgConfig::stb)
relievo_module(geo USES relievo::platform HIDES GDAL::GDAL PkgConfig::proj)
relievo_module(scene USES relievo::geo HIDES nlohmann_json::nlohmann_json)
relievo_module(io USES relievo::scene HIDES GDAL::GDAL LibArchive::LibArchive OpenEXR::OpenEXR PkgConfig::stb
    CURL::libcurl JPEG::JPEG PNG::PNG nlohmann_json::nlohmann_json optional_laszip)
relievo_module(terrain USES relievo::io)
relievo_module(analysis USES relievo::terrain)
relievo_module(layers USES relievo::analysis)
relievo_module(navigation USES relievo::terrain)
relievo_module(mesh USES relievo::terrain)
relievo_module(export USES relievo::layers relievo::mesh relievo::navigation relievo::text
    HIDES nlohmann_json::nlohmann_json)
relievo_module(gl USES relievo::platform glad ${CMAKE_DL_LIBS})
relievo_module(render USES relievo::gl relievo::layers relievo::navigation)
relievo_module(picture USES relievo::render relievo::text)
relievo_module(workspace USES relievo::picture relievo::export HIDES nlohmann_json::nlohmann_json)
relievo_module(ui USES relievo::workspace dear_imgui)
relievo_module(cli USES relievo::workspace HIDES CLI11::CLI11 nlohmann_json::nlohmann_json)
relievo_module(app USES relievo::ui relievo::cli HIDES glfw)
file(GLOB system_sources CONFIGURE_DEPENDS platform/${system}/*.cpp)
list(FILTER system_sources EXCLUDE REGEX "system_hints")
target_sources(relievo_platform PRIVATE ${system_sources})
target_sources(relievo_core PRIVATE platform/${system}/system_hints.cpp)
set_source_files_properties(platform/windows/system_hints.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Macros.
target_include_directories(relievo_layers PRIVATE ${PROJECT_SOURCE_DIR}) # For shaders/surface_marks.glsl.
target_compile_definitions(relievo_io PUBLIC RELIEVO_VERSION="${PROJECT_VERSION}")
target_compile_definitions(relievo_app PRIVATE GLFW_INCLUDE_NONE)

add_executable(relievo app/main.cpp)
target_link_libraries(relievo PRIVATE relievo::app)
if(WIN32)
    # The same program twice: relievo.exe opens no console, and a terminal prefers relievo.com and waits for it.
    target_link_libraries(relievo PRIVATE windows_program)
    set_target_properties(relievo PROPERTIES WIN32_EXECUTABLE ON)
    add_custom_command(TARGET relievo POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        COMMAND ${CMAKE_OBJCOPY} --subsystem console relievo.exe relievo.com)
endif()

file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/languages/*.po)
add_custom_command(OUTPUT catalogues.cc DEPENDS ${catalogues} ${PROJECT_SOURCE_DIR}/scripts/catalogues
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/catalogues compile catalogues.cc)
set_source_files_properties(catalogues.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(relievo_core PRIVATE catalogues.cc)

relievo_embed(relievo_io sample_file
    height=${PROJECT_SOURCE_DIR}/assets/sample-height.png
    texture=${PROJECT_SOURCE_DIR}/assets/sample-texture.jpg)
relievo_embed(relievo_io catalogue_file sources=${PROJECT_SOURCE_DIR}/assets/sources.json)
relievo_embed(relievo_text font_file regular=${RELIEVO_FONT_REGULAR} bold=${RELIEVO_FONT_BOLD}
    chinese=${RELIEVO_FONT_CHINESE})

relievo_embed(relievo_export web_file
    three=${RELIEVO_THREE_DIR}/three.min.js
    controls=${RELIEVO_THREE_DIR}/examples/js/controls/OrbitControls.js
    page=${PROJECT_SOURCE_DIR}/assets/web/page.html
    viewer=${PROJECT_SOURCE_DIR}/assets/web/viewer.js)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/shaders/*)
list(TRANSFORM shaders REPLACE ".+" "\\0=${PROJECT_SOURCE_DIR}/shaders/\\0")
relievo_embed(relievo_render shader_file ${shaders})
