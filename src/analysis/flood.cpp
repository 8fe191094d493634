#include "analysis/flood.hpp"

#include "core/connected.hpp"

namespace relievo {
namespace {

static_assert(kConnected == CellMask::kYes);

/// Calls `visit` with each row and its heights.
void each_row(const Dem& dem, const CellMask& mask, const Progress& progress,
              const std::function<void(int, std::span<const float>)>& visit) {
    const glm::ivec2 size = mask.rect.size();
    for (const CellRect& strip : blocks_of(mask.rect, {size.x, std::max(1, (1 << 19) / size.x)})) {
        progress.report(static_cast<double>(strip.begin.y) / size.y);
        const Grid<float> heights = dem.read(mask.level, strip);
        for (int y = 0; y < heights.rows(); ++y) {
            visit(strip.begin.y + y, heights.row(y));
        }
    }
}

} // namespace

Flood flood(const GroundMetric& metric, double level, std::optional<MapPoint> from, std::size_t max_samples,
            const Progress& progress) {
    const Dem& dem = metric.dem();
    Flood result{.wet = CellMask::over(full_rect(dem.size), dem.size, max_samples)};
    CellMask& mask = result.wet;
    // Ground at exactly the level is wet, so that a sea stored as zeros floods at zero.
    each_row(dem, mask, progress.part(0, 0.4), [&](int y, std::span<const float> heights) {
        const std::uint8_t mark = from ? kCandidate : CellMask::kYes;
        const float top = clamp_to_float(level);
        std::ranges::transform(heights, mask.marks.row(y).begin(),
                               [=](float height) { return height <= top ? mark : std::uint8_t{0}; });
    });
    if (from) {
        const glm::ivec2 cell = dem.nearest_cell(dem.locate(*from));
        mark_connected(mask.marks, mask.sample_of(cell));
        std::ranges::replace(mask.marks.cells(), kCandidate, 0);
    }

    const double spacing = 1 << mask.level;
    each_row(dem, mask, progress.part(0.5, 1), [&](int y, std::span<const float> heights) {
        const auto marks = mask.marks.row(y);
        for (const CellRect& run : blocks_of({{0, y}, {mask.marks.columns(), y + 1}}, {64, 1})) {
            int count = 0;
            double depths = 0;
            for (int x = run.begin.x; x < run.end.x; ++x) {
                const double depth = marks[x] != 0 ? std::max(level - heights[x], 0.0) : 0;
                count += marks[x] != 0 ? 1 : 0;
                depths += depth;
                result.deepest = std::max(result.deepest, depth);
            }
            const glm::dvec2 size =
                metric.cell_size(glm::dvec2(run.begin + run.end - 1) / 2.0 * spacing) * spacing;
            result.area += count * size.x * size.y;
            result.volume += depths * metric.rise() * size.x * size.y;
        }
    });
    result.deepest = metric.elevation(result.deepest);
    return result;
}

} // namespace relievo
