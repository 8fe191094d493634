#include "export/save_export.hpp"

#include "layers/bake.hpp"

namespace relievo {

void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene,
                 const std::filesystem::path& file, const Progress& progress) {
    // Terrain3D has a colour for each vertex, and refuses a map of any other size.
    const auto* map = std::get_if<Heightmap>(&prepared.content);
    const auto size =
        map != nullptr && map->engine == Engine::Godot ? std::optional(map->heights.size()) : std::nullopt;
    const Bounds& part = prepared.uv_bounds;
    const Bounds bounds = size ? part.grown(part.size() / glm::dvec2(*size - 1) / 2.0) : part;
    const Image colours = prepared.needs_colours()
                              ? bake_colours(terrain, scene, bounds, size, progress.part(0, 0.3))
                              : Image();
    write_export(prepared, colours, scene.look,
                 terrain.credit(prepared.needs_colours() ? scene.layers : Layers()), file,
                 progress.part(0.3, 1));
}

} // namespace relievo
