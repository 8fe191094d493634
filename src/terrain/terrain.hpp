#pragma once

#include "core/tasks/progress.hpp"
#include "io/source.hpp"
#include "scene/memory_budget.hpp"
#include "scene/scene.hpp"
#include "terrain/dem.hpp"
#include "terrain/placement.hpp"
#include "terrain/surround.hpp"

#include <functional>
#include <memory>

namespace relievo {

/// What came of reading the image of a layer.
struct LoadedImage {
    ImageInput input;
    OpenedImage opened; ///< While `loading`, or after a reload has failed, it is what was on show before.
    Rgba mean{0};       ///< See mean_colour().
    std::string error;  ///< Why it could not be opened.
    bool loading = false;
    Surround surround;

    bool operator==(const LoadedImage& other) const {
        return std::tie(input, opened.pixels, opened.notes, error, loading) ==
               std::tie(other.input, other.opened.pixels, other.opened.notes, other.error, other.loading);
    }
};

/// A scene's Sources, loaded. Immutable and cheap to copy.
struct Terrain {
    DemInput input;
    std::shared_ptr<const Dem> dem;
    std::vector<LoadedImage> images;

    /// Null for a layer that is no image, or whose image has not been asked for.
    [[nodiscard]] const LoadedImage* image_of(const Layer& layer) const;

    /// The DEM's and the images'. With several images, each note names its own.
    [[nodiscard]] ImportNotes notes() const;

    bool operator==(const Terrain&) const = default;
};

struct LoadOptions {
    MemoryBudget budget = MemoryBudget::of(Scene().memory_mib);
    bool exact = false;      ///< See PyramidOptions.
    bool cells_only = false; ///< Likewise.
    bool as_stored = false;  ///< The file's own cells: not repaired, and not turned north up.
    /// Gets the DEM's grid as soon as the headers are read, so that images can load while it is scanned.
    std::function<void(const Georeference&)> on_opened;
    /// Gets stand-ins, on a worker thread, while a large file with no overviews is scanned.
    std::function<void(std::shared_ptr<const Dem>)> on_preview;
};

// These three read files, and throw if one is unusable.

[[nodiscard]] std::shared_ptr<const Dem> load_dem(const DemInput& input, const LoadOptions& options,
                                                  const Progress& progress = {});

/// For a DEM at `ground`. It keeps up to `budget` bytes of pixels in memory.
[[nodiscard]] LoadedImage load_image(const ImageInput& input, const Georeference& ground, std::size_t budget,
                                     const Progress& progress = {});

/// Both in one go, for commands. The window loads through a SourceLoader.
[[nodiscard]] Terrain load_terrain(const Sources& sources, LoadOptions options,
                                   const Progress& progress = {});

[[nodiscard]] Placement place(const Dem& dem, const Relief& relief);

/// The y of the base's underside, if there is a base.
[[nodiscard]] std::optional<double> floor_of(const Placement& placement, const Look& look);

} // namespace relievo
