#pragma once

#include "core/translation.hpp"
#include "io/source.hpp"

#include <cstdint>

namespace relievo {

/// From 0 for no to kYes, for each sample in a rect of one level of a DEM. Outside it, no.
struct CellMask {
    static constexpr std::uint8_t kYes = 255;

    glm::ivec2 cells{2}; ///< Of the DEM.
    int level = 0;
    CellRect rect;
    Grid<std::uint8_t> marks;

    /// The sample nearest to a cell.
    [[nodiscard]] glm::ivec2 sample_of(glm::ivec2 cell) const { return (cell + ((1 << level) / 2)) >> level; }

    [[nodiscard]] std::uint8_t at(glm::ivec2 cell) const {
        const glm::ivec2 sample = sample_of(cell);
        return CellRect{sample, sample + 1}.clipped(rect).empty() ? 0 : marks[sample - rect.begin];
    }

    /// All no, over `part` of a DEM of `size`.
    [[nodiscard]] static CellMask at_level(const CellRect& part, glm::ivec2 size, int level) {
        const CellRect rect = samples_over(part, size, level);
        return {size, level, rect, Grid<std::uint8_t>(rect.size(), 0)};
    }

    /// The same at the finest level that takes at most `max_count` samples.
    [[nodiscard]] static CellMask over(const CellRect& part, glm::ivec2 size, std::size_t max_count) {
        int level = 0;
        while (area(samples_over(part, size, level).size()) > std::max<std::size_t>(max_count, 9)) {
            ++level;
        }
        return at_level(part, size, level);
    }

    [[nodiscard]] static CellRect samples_over(const CellRect& part, glm::ivec2 size, int level) {
        return CellRect{part.begin >> level, divide_up(part.end - 1, 1 << level) + 1}.clipped(
            full_rect(level_size(size, level)));
    }
};

/// The caveat for a result that did not use every cell, or else nothing.
[[nodiscard]] inline std::string coarseness_of(const CellMask& mask) {
    const std::string side = std::to_string(1 << mask.level);
    return mask.level == 0 ? "" : tr("From cells averaged {0} × {0}", side);
}

} // namespace relievo
