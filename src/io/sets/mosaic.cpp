#include "io/sets/mosaic.hpp"

#include "core/heights.hpp"
#include "geo/common_grid.hpp"
#include "geo/reprojection.hpp"

namespace relievo {
namespace {

/// Linear between the `count` values that `value` gives. Over the outer half of an end cell it continues the
/// slope, so that neighbouring tiles meet; but the gentler of the last two, so that a cliff invents no pit.
double interpolate_line(const auto& value, int count, double at) {
    const int before = std::clamp(static_cast<int>(at), 0, std::max(count - 2, 0));
    const int after = std::min(before + 1, count - 1);
    const double part = at - before;
    const double first = value(before);
    const double second = value(after);
    if (part >= 0 && part <= 1) {
        return first + ((second - first) * part);
    }
    const double slope = second - first;
    const double inner =
        part < 0 ? value(std::min(after + 1, count - 1)) - second : first - value(std::max(before - 1, 0));
    const double gentler =
        slope * inner > 0 ? std::copysign(std::min(std::abs(slope), std::abs(inner)), slope) : 0;
    const double end = part < 0 ? first : second;
    const double beyond = end + (gentler * (part < 0 ? part : part - 1));
    return end * beyond <= 0 ? 0 : beyond; // Nor does a coast go under the sea.
}

/// Beside a void, the nearest cell decides.
float sample_cells(const Grid<float>& cells, glm::dvec2 at) {
    const auto row = [&](int y) {
        return interpolate_line([&](int x) { return cells(x, y); }, cells.columns(), at.x);
    };
    const auto height = static_cast<float>(interpolate_line(row, cells.rows(), at.y));
    return is_void(height) ? cells[glm::clamp(glm::ivec2(at + 0.5), glm::ivec2(0), cells.size() - 1)]
                           : height;
}

/// A position in cells as one in samples of `level`, whose last interval may be short.
glm::dvec2 to_samples(glm::dvec2 cell, glm::ivec2 cells, int level) {
    const double spacing = 1 << level;
    const glm::dvec2 before_last = glm::max(glm::dvec2(level_size(cells, level) - 2), 0.0);
    const glm::dvec2 last_interval = glm::max(glm::dvec2(cells - 1) - before_last * spacing, 1.0);
    return glm::min(cell / spacing, before_last) +
           glm::max(cell - before_last * spacing, 0.0) / last_interval;
}

class Mosaic final : public HeightSource {
public:
    Mosaic(const Georeference& grid, const std::vector<MosaicTile>& tiles) : size_(grid.size) {
        for (const MosaicTile& tile : tiles) {
            const Bounds bounds = outline_in(grid, tile.place, tile.place.footprint());
            Part part{.heights = tile.heights,
                      .to_tile = Reprojection(grid, tile.place),
                      .footprint = tile.place.footprint().grown(glm::dvec2(kTolerance)),
                      .covers = CellRect{glm::ceil(bounds.low - kTolerance),
                                         glm::ivec2(glm::floor(bounds.high + kTolerance)) + 1}};
            const auto lands_on = [&](glm::ivec2 cell) {
                return glm::distance(part.to_tile(part.covers.begin + cell), glm::dvec2(cell)) < kTolerance;
            };
            part.lined_up = part.to_tile.affine() && part.covers.size() == tile.place.size &&
                            lands_on({0, 0}) && lands_on({tile.place.size.x - 1, 0}) &&
                            lands_on(tile.place.size - 1);
            parts_.push_back(std::move(part));
        }
    }

    [[nodiscard]] glm::ivec2 size() const override { return size_; }

    [[nodiscard]] bool has_level(int level) const override {
        return std::ranges::all_of(parts_, [=](const Part& part) { return part.heights->has_level(level); });
    }

    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const override {
        Grid<float> heights(rect.size(), kVoid);
        for (const Part& part : parts_) {
            // The last sample lies on the last cell, wherever that is.
            const glm::ivec2 end =
                glm::mix(divide_up(glm::max(part.covers.end, 0), 1 << level), level_size(size_, level),
                         glm::greaterThanEqual(part.covers.end, size_));
            const CellRect shared =
                CellRect{divide_up(glm::max(part.covers.begin, 0), 1 << level), end}.clipped(rect);
            if (shared.empty()) {
                continue;
            }
            if (level == 0 && part.lined_up) {
                const CellRect own{shared.begin - part.covers.begin, shared.end - part.covers.begin};
                fill_in(heights, shared.begin - rect.begin, part.heights->read(0, own));
                continue;
            }
            // In blocks, since a turned tile's share of a long strip is a large rectangle.
            for (const CellRect& block : blocks_of(shared, glm::ivec2(512, 256))) {
                fill_in(heights, block.begin - rect.begin, resample(part, level, block));
            }
        }
        return heights;
    }

private:
    static constexpr double kTolerance = 0.02; ///< Cells. Files round their corners.

    struct Part {
        std::shared_ptr<const HeightSource> heights;
        Reprojection to_tile;
        Bounds footprint; ///< In its own cells.
        CellRect covers;  ///< In the mosaic's.
        bool lined_up = false;
    };

    static void fill_in(Grid<float>& heights, glm::ivec2 corner, const Grid<float>& part) {
        for (int y = 0; y < part.rows(); ++y) {
            const auto from = part.row(y);
            const auto to = heights.row(corner.y + y).subspan(corner.x);
            for (std::size_t x = 0; x < from.size(); ++x) {
                to[x] = is_void(to[x]) ? from[x] : to[x];
            }
        }
    }

    [[nodiscard]] Grid<float> resample(const Part& part, int level, const CellRect& rect) const {
        std::array<std::vector<double>, 2> cells;
        for (const int axis : {0, 1}) {
            for (int i = rect.begin[axis]; i < rect.end[axis]; ++i) {
                cells.at(axis).push_back(std::min(i << level, size_[axis] - 1));
            }
        }
        Grid<glm::dvec2> positions = part.to_tile(cells[0], cells[1], 1 << level);
        const glm::ivec2 tile = part.heights->size();
        Bounds reach;
        for (glm::dvec2& at : positions.cells()) {
            at = part.footprint.contains(at) ? to_samples(at, tile, level) : glm::dvec2(kVoid);
            reach.include(at);
        }
        Grid<float> heights(rect.size(), kVoid);
        if (reach.empty()) {
            return heights;
        }
        const CellRect needed = CellRect{glm::ivec2(reach.low) - 2, glm::ivec2(reach.high) + 3}.clipped(
            full_rect(level_size(tile, level)));
        const Grid<float> source = part.heights->read(level, needed);
        std::ranges::transform(positions.cells(), heights.cells().begin(), [&](glm::dvec2 at) {
            return std::isnan(at.x) ? kVoid : sample_cells(source, at - glm::dvec2(needed.begin));
        });
        return heights;
    }

    glm::ivec2 size_;
    std::vector<Part> parts_;
};

} // namespace

std::shared_ptr<const HeightSource> make_mosaic(const Georeference& grid,
                                                const std::vector<MosaicTile>& tiles) {
    return std::make_shared<Mosaic>(grid, tiles);
}

} // namespace relievo
