#include "export/save_export.hpp"

#include "layers/bake.hpp"

namespace relievo {

void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene,
                 const std::filesystem::path& file, const Progress& progress) {
    const Image colours = prepared.needs_colours()
                              ? bake_colours(terrain, scene, prepared.uv_bounds, progress.part(0, 0.3))
                              : Image();
    write_export(prepared, colours, scene.look, file, progress.part(0.3, 1));
}

} // namespace relievo
