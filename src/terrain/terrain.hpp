#pragma once

#include "core/progress.hpp"
#include "raster/source.hpp"
#include "scene/scene.hpp"
#include "terrain/placement.hpp"
#include "terrain/pyramid.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace relievo {

struct Dem {
    glm::ivec2 size{0}; ///< Cells in the file. A sketch's pyramid has fewer, over the same ground.
    HeightKind kind = HeightKind::Heightmap;
    Georeference georeference;
    std::vector<std::string> notes;
    std::shared_ptr<const Pyramid> pyramid;

    [[nodiscard]] bool sketch() const { return pyramid->size() != size; }
};

/// What is open. Immutable and cheap to copy.
struct Terrain {
    Sources sources;
    std::shared_ptr<const Dem> dem;
    ImageFile texture; ///< With no pixels if there is none.

    [[nodiscard]] std::vector<std::string> notes() const {
        std::vector<std::string> all = dem->notes;
        all.insert(all.end(), texture.notes.begin(), texture.notes.end());
        return all;
    }
};

struct LoadOptions {
    MemoryBudget budget = MemoryBudget::of(Scene().memory_mib);
    bool exact = false; ///< See PyramidOptions.
    /// Gets stand-ins, on a worker thread, while a large file with no overviews is scanned.
    std::function<void(Terrain)> on_sketch;
};

/// Opens the DEM and the texture, or the sample where `sources` names no DEM. Throws if either is unusable.
[[nodiscard]] Terrain load_terrain(const Sources& sources, const LoadOptions& options,
                                   const Progress& progress = {});

/// The same DEM with another texture, or with none if `file` is empty.
[[nodiscard]] Terrain with_texture(Terrain terrain, const std::filesystem::path& file,
                                   const MemoryBudget& budget, const Progress& progress = {});

[[nodiscard]] Placement place(const Dem& dem, const Relief& relief);

} // namespace relievo
