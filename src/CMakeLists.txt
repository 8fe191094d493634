# One library for each folder. What a module may include is checked by scripts/check-modules.
function(relievo_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;HIDES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(relievo_${name} STATIC ${sources})
    add_library(relievo::${name} ALIAS relievo_${name})
    target_include_directories(relievo_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(relievo_${name} PUBLIC relievo::options ${module_USES} PRIVATE ${module_HIDES})
endfunction()

relievo_module(core USES glm::glm fmt::fmt Threads::Threads HIDES PkgConfig::clipper)
relievo_module(platform USES relievo::core)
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
relievo_module(gl USES relievo::core glad ${CMAKE_DL_LIBS} HIDES OpenGL::EGL)
relievo_module(render USES relievo::gl relievo::layers relievo::navigation)
relievo_module(picture USES relievo::render relievo::text)
relievo_module(workspace USES relievo::picture relievo::export HIDES nlohmann_json::nlohmann_json)
relievo_module(ui USES relievo::workspace dear_imgui)
relievo_module(cli USES relievo::workspace HIDES CLI11::CLI11 nlohmann_json::nlohmann_json)
relievo_module(app USES relievo::ui relievo::cli HIDES glfw)
target_include_directories(relievo_layers PRIVATE ${PROJECT_SOURCE_DIR}) # For shaders/surface_marks.glsl.
target_compile_definitions(relievo_gl PRIVATE EGL_NO_X11)
target_compile_definitions(relievo_io PUBLIC RELIEVO_VERSION="${PROJECT_VERSION}")
target_compile_definitions(relievo_app PRIVATE GLFW_INCLUDE_NONE)

add_executable(relievo app/main.cpp)
target_link_libraries(relievo PRIVATE relievo::app)

relievo_embed(relievo_io sample_file
    height=${PROJECT_SOURCE_DIR}/assets/sample-height.png
    texture=${PROJECT_SOURCE_DIR}/assets/sample-texture.jpg)
relievo_embed(relievo_io catalogue_file sources=${PROJECT_SOURCE_DIR}/assets/sources.json)
relievo_embed(relievo_text font_file regular=${RELIEVO_FONT_REGULAR} bold=${RELIEVO_FONT_BOLD})

relievo_embed(relievo_export web_file
    three=${RELIEVO_THREE_DIR}/three.min.js
    controls=${RELIEVO_THREE_DIR}/examples/js/controls/OrbitControls.js
    page=${PROJECT_SOURCE_DIR}/assets/web/page.html
    viewer=${PROJECT_SOURCE_DIR}/assets/web/viewer.js)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/shaders/*)
list(TRANSFORM shaders REPLACE ".+" "\\0=${PROJECT_SOURCE_DIR}/shaders/\\0")
relievo_embed(relievo_render shader_file ${shaders})
