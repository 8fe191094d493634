#pragma once

#include "core/progress.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/wording.hpp"

#include <optional>

namespace relievo {

/// In a Ruler's units. Each cell below the water counts whole.
struct Flood {
    double area = 0;
    double volume = 0;
    double deepest = 0;
    CellMask wet;
};

/// The ground below `level`, in the DEM's unit. With `from`, a map position, only what connects to that
/// through sides or corners. Voids are dry. If the DEM has more than `most_samples` cells, it uses a coarser
/// level.
[[nodiscard]] Flood flood(const Ruler& ruler, double level, std::optional<glm::dvec2> from,
                          std::size_t most_samples, const Progress& progress = {});

[[nodiscard]] inline Rows in_words(const Flood& flood, const Wording& wording) {
    return {{"Area", wording.area(flood.area)},
            {"Volume", wording.volume(flood.volume)},
            {"Greatest depth", wording.elevation(flood.deepest)}};
}

} // namespace relievo
