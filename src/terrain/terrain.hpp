#pragma once

#include "core/tasks/progress.hpp"
#include "io/source.hpp"
#include "io/vectors/features.hpp"
#include "scene/memory_budget.hpp"
#include "scene/scene.hpp"
#include "terrain/data/data_raster.hpp"
#include "terrain/data/dem_pair.hpp"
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

    /// Null for a picture.
    [[nodiscard]] std::shared_ptr<const DataRaster> data() const {
        return std::dynamic_pointer_cast<const DataRaster>(opened.pixels);
    }

    bool operator==(const LoadedImage& other) const {
        return std::tie(input, opened.pixels, opened.notes, error, loading) ==
               std::tie(other.input, other.opened.pixels, other.opened.notes, other.error, other.loading);
    }
};

/// What came of reading a source that follows the DEM.
template <class Input, class Value>
struct Loaded {
    Input input;
    std::shared_ptr<const Value> value; ///< While `loading`, it is what was there before.
    std::string error;
    bool loading = false;

    bool operator==(const Loaded&) const = default;
};
using LoadedVectors = Loaded<std::filesystem::path, Features>;

/// A scene's Sources, loaded. Immutable and cheap to copy.
struct Terrain {
    DemInput input;
    std::shared_ptr<const Dem> dem;
    std::vector<LoadedImage> images;
    std::vector<LoadedVectors> vectors;
    Loaded<DemInput, DemPair> pair; ///< Its input is the second DEM's.

    /// One that is `loading` if the file has not been asked for yet.
    [[nodiscard]] LoadedVectors vectors_of(const std::filesystem::path& file) const;

    /// Null for a layer that is no image, or whose image has not been asked for.
    [[nodiscard]] const LoadedImage* image_of(const Layer& layer) const;

    /// The DEM's and the images'. With several images, each note names its own.
    [[nodiscard]] ImportNotes notes() const;

    /// What the sources of the DEMs and of the visible `layers` ask to have shown. Usually empty.
    [[nodiscard]] std::string credit(const Layers& layers) const;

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

// These read files, and throw if one is unusable.

[[nodiscard]] std::shared_ptr<const Dem> load_dem(const DemInput& input, const LoadOptions& options,
                                                  const Progress& progress = {});

/// For a DEM at `ground`. It keeps up to `budget` bytes of pixels in memory.
[[nodiscard]] LoadedImage load_image(const ImageInput& input, const Georeference& ground, std::size_t budget,
                                     const Progress& progress = {});

/// `first` is `dem`'s input. One lidar file as both gives its ground and its surface.
[[nodiscard]] DemPair load_pair(std::shared_ptr<const Dem> dem, const DemInput& first, DemInput second,
                                const MemoryBudget& budget, const Progress& progress = {});

/// All in one go, for commands. A vector file that fails only holds its error, since not every command uses
/// it. The window loads through a SourceLoader.
[[nodiscard]] Terrain load_terrain(const Sources& sources, LoadOptions options,
                                   const Progress& progress = {});

[[nodiscard]] Placement place(const Dem& dem, const Relief& relief);

/// The same, with room for the heights of any second DEM.
[[nodiscard]] Placement place(const Terrain& terrain, const Relief& relief);

/// The y of the base's underside, if there is a base.
[[nodiscard]] std::optional<double> floor_of(const Placement& placement, const Look& look);

} // namespace relievo
