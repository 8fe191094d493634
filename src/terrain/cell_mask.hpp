#pragma once

#include "raster/source.hpp"

#include <cstdint>

namespace relievo {

/// A yes or no for each sample in a window of one level of a DEM. Outside it, no.
struct CellMask {
    static constexpr std::uint8_t kYes = 255;

    glm::ivec2 cells{2}; ///< Of the DEM.
    int level = 0;
    Window window;
    Grid<std::uint8_t> marks;

    /// The sample nearest to a cell.
    [[nodiscard]] glm::ivec2 sample_of(glm::ivec2 cell) const { return (cell + ((1 << level) / 2)) >> level; }

    [[nodiscard]] std::uint8_t at(glm::ivec2 cell) const {
        const glm::ivec2 sample = sample_of(cell);
        return Window{sample, sample + 1}.clipped(window).empty() ? 0 : marks[sample - window.begin];
    }

    /// All no, over `part` of a DEM of `size`, at the finest level that takes at most `most` samples.
    [[nodiscard]] static CellMask over(const Window& part, glm::ivec2 size, std::size_t most) {
        for (int level = 0;; ++level) {
            const Window window =
                Window{part.begin >> level, divide_up(part.end - 1, 1 << level) + 1}.clipped(
                    whole(level_size(size, level)));
            if (area(window.size()) <= std::max<std::size_t>(most, 9)) {
                return {size, level, window, Grid<std::uint8_t>(window.size(), 0)};
            }
        }
    }
};

} // namespace relievo
