#include "terrain/heights/slopes.hpp"

namespace relievo {
namespace {

/// The distance in cells from each sample of a run to the one before it, with one more entry for the last.
std::vector<float> gaps(const Axis& axis, int first, int count) {
    std::vector<float> result(count + 1);
    for (int i = 0; i <= count; ++i) {
        result[i] = static_cast<float>(axis.position(first + i) - axis.position(std::max(first + i - 1, 0)));
    }
    return result;
}

} // namespace

Slopes slopes_in(const Pyramid& pyramid, int level, const CellRect& rect, const std::stop_token& stop) {
    const Samples samples = pyramid.read(level, rect.grown(1), stop);
    const Grid<float> padded = samples.heights.crop(rect.grown(1).moved(-samples.rect.begin));
    const glm::ivec2 size = rect.size();
    const std::vector<float> across = gaps({pyramid.size().x, level}, rect.begin.x, size.x);
    const std::vector<float> down = gaps({pyramid.size().y, level}, rect.begin.y, size.y);

    Slopes slopes{Grid<float>(size), Grid<float>(size), padded.crop({glm::ivec2(1), size + 1})};
    for (int y = 0; y < size.y; ++y) {
        const auto above = padded.row(y);
        const auto here = padded.row(y + 1);
        const auto below = padded.row(y + 2);
        const auto east = slopes.east.row(y);
        const auto south = slopes.south.row(y);
        const float to_before = down[y];
        const float to_after = down[y + 1];
        for (int x = 0; x < size.x; ++x) {
            east[x] = slope_at(here[x], here[x + 1], here[x + 2], across[x], across[x + 1]);
        }
        for (int x = 0; x < size.x; ++x) {
            south[x] = slope_at(above[x + 1], here[x + 1], below[x + 1], to_before, to_after);
        }
    }
    return slopes;
}

} // namespace relievo
