#include "io/sets/seams.hpp"

namespace relievo {
namespace {

/// A column (axis 0) or a row, counted back from the end if `index` is negative. A colour counts as one
/// number, with red the highest digit.
Grid<float> line_of(const Raster& raster, int axis, int index) {
    CellRect rect = full_rect(raster.header.size);
    rect.begin[axis] = std::max(index < 0 ? rect.end[axis] + index : index, 0);
    rect.end[axis] = rect.begin[axis] + 1;
    const auto colours = raster.header.colour_bands();
    Grid<float> line = raster.read(colours ? colours->front() : 0, Raster::kFullSize, rect);
    if (colours) {
        std::ranges::transform(line.cells(), raster.read((*colours)[1], Raster::kFullSize, rect).cells(),
                               line.cells().begin(),
                               [](float red, float green) { return red + (green / 256); });
    }
    return line;
}

double mismatch(const Grid<float>& a, const Grid<float>& b) {
    double sum = 0;
    for (std::size_t i = 0; a.size() == b.size() && i < a.cells().size(); ++i) {
        sum += std::fmax(std::abs(a.cells()[i] - b.cells()[i]), 0.0F);
    }
    return sum;
}

/// Sums `measure(tile, next)` over some of the pairs whose numbers differ by one along `axis`.
double over_pairs(const NumberedTiles& tiles, int axis, const auto& measure) {
    constexpr int kEnoughPairs = 32;
    double sum = 0;
    int pairs = 0;
    for (const auto& [at, tile] : tiles) {
        const auto next = tiles.find({at.first + 1 - axis, at.second + axis});
        if (const double value =
                next != tiles.end() && pairs < kEnoughPairs ? measure(*tile, *next->second) : 0;
            value > 0) {
            sum += value;
            ++pairs;
        }
    }
    return sum;
}

/// Between the last line of each tile and the first of the one after it, or of the one before it if
/// `reversed`.
double seams(const NumberedTiles& tiles, int axis, bool reversed) {
    return over_pairs(tiles, axis, [=](const Raster& tile, const Raster& next) {
        return mismatch(line_of(tile, axis, reversed ? 0 : -1), line_of(next, axis, reversed ? -1 : 0));
    });
}

} // namespace

std::optional<bool> numbered_upwards(const NumberedTiles& tiles) {
    const double down = seams(tiles, 1, false);
    const double up = seams(tiles, 1, true);
    return std::max(down, up) > 2 * std::min(down, up) ? std::optional(up < down) : std::nullopt;
}

std::optional<bool> share_edges(const NumberedTiles& tiles, bool upwards) {
    double across = 0;
    double within = 0;
    for (const int axis : {0, 1}) {
        const bool reversed = axis == 1 && upwards;
        across += seams(tiles, axis, reversed);
        within += over_pairs(tiles, axis, [=](const Raster& tile, const Raster& next) {
            const Raster& first = reversed ? next : tile;
            return mismatch(line_of(first, axis, -1), line_of(first, axis, -2));
        });
    }
    return across + within > 0 ? std::optional(across < within / 4) : std::nullopt;
}

} // namespace relievo
