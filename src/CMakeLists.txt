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

relievo_module(core USES glm::glm fmt::fmt Threads::Threads)
relievo_module(scene USES relievo::core HIDES nlohmann_json::nlohmann_json)
relievo_module(raster USES relievo::scene HIDES GDAL::GDAL OpenEXR::OpenEXR Fontconfig::Fontconfig PkgConfig::stb)
relievo_module(terrain USES relievo::raster)
relievo_module(analysis USES relievo::terrain)
relievo_module(export USES relievo::terrain)
relievo_module(gl USES relievo::core glad ${CMAKE_DL_LIBS})
relievo_module(render USES relievo::gl relievo::analysis)
relievo_module(ui USES relievo::analysis relievo::export dear_imgui)
relievo_module(app USES relievo::render relievo::ui
    HIDES glfw OpenGL::EGL CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(relievo_ui PUBLIC RELIEVO_VERSION="${PROJECT_VERSION}")
target_compile_definitions(relievo_app PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)

add_executable(relievo app/main.cpp)
target_link_libraries(relievo PRIVATE relievo::app)

relievo_embed(relievo_raster sample_file
    height=${PROJECT_SOURCE_DIR}/assets/sample-height.png
    texture=${PROJECT_SOURCE_DIR}/assets/sample-texture.jpg)
relievo_embed(relievo_raster font_file regular=${RELIEVO_FONT_REGULAR} bold=${RELIEVO_FONT_BOLD})

file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/shaders/*)
list(TRANSFORM shaders REPLACE ".+" "\\0=${PROJECT_SOURCE_DIR}/shaders/\\0")
relievo_embed(relievo_render shader_file ${shaders})
