#include "terrain/heights/samples.hpp"

#include "core/heights.hpp"
#include "io/source.hpp"

#include <span>
#include <vector>

namespace relievo {
namespace {

/// `side` is the weight of each neighbour: a quarter, or zero where the three are not evenly spaced.
float tent(float before, float centre, float after, float side) {
    float height = centre + (side * ((before - centre) + (after - centre)));
    height = is_void(height) ? centre : height;
    height = is_void(height) ? before : height;
    return is_void(height) ? after : height;
}

/// How coarse samples `first` onwards relate to the fine samples of one axis.
struct Halving {
    std::vector<float> side;   ///< For tent().
    std::vector<float> middle; ///< Where the fine sample after each coarse one lies on the way to the next.

    Halving(const Axis& fine, int first, int count) : side(count), middle(count) {
        for (int i = 0; i < count; ++i) {
            const int centre = 2 * (first + i);
            side[i] = centre > 0 && fine.fraction(centre, centre - 1, centre + 1) == 0.5F ? 0.25F : 0.0F;
            middle[i] = fine.fraction(centre + 1, centre, centre + 2);
        }
    }
};

/// Fine rows, padded so that entry 2i + 1 lies on coarse sample i and no loop needs to mind an edge.
class PaddedRows {
public:
    PaddedRows(const Grid<float>& grid, glm::ivec2 origin, const CellRect& coarse)
        : grid_(&grid), origin_(origin),
          columns_{{(2 * coarse.begin.x) - 1 - origin.x, 0}, {(2 * coarse.end.x) - origin.x, 1}} {}

    [[nodiscard]] Grid<float> operator()(int row) const {
        const glm::ivec2 down(0, std::clamp(row - origin_.y, 0, grid_->rows() - 1));
        return grid_->crop({columns_.begin + down, columns_.end + down});
    }

private:
    const Grid<float>* grid_;
    glm::ivec2 origin_;
    CellRect columns_;
};

Grid<float> filter(const Samples& fine, const CellRect& rect, const Halving& across, const Halving& down) {
    const PaddedRows rows(fine.heights, fine.rect.begin, rect);
    Grid<float> heights(rect.size());
    Grid<float> above = rows((2 * rect.begin.y) - 1);
    for (int y = 0; y < heights.rows(); ++y) {
        const int centre = 2 * (rect.begin.y + y);
        Grid<float> blend = rows(centre);
        Grid<float> below = rows(centre + 1);
        const std::span<float> b = blend.cells();
        const std::span<const float> a = above.cells();
        const std::span<const float> c = below.cells();
        const float side = down.side[y];
        for (std::size_t x = 0; x < b.size(); ++x) {
            b[x] = tent(a[x], b[x], c[x], side);
        }
        const std::span<float> out = heights.row(y);
        for (std::size_t x = 0; x < out.size(); ++x) {
            out[x] = tent(b[2 * x], b[(2 * x) + 1], b[(2 * x) + 2], across.side[x]);
        }
        above = std::move(below);
    }
    return heights;
}

/// Raises each quad's residual_error to the distance of one fine row, `south` of the way down it, from its
/// triangles.
void include_row(std::span<float> residual_error, std::span<const float> fine,
                 std::span<const float> north_row, std::span<const float> south_row,
                 std::span<const float> middle, float south) {
    for (std::size_t x = 0; x + 1 < residual_error.size(); ++x) {
        const Quad quad{north_row[x], north_row[x + 1], south_row[x], south_row[x + 1]};
        const float west = quad.north_west + ((quad.south_west - quad.north_west) * south);
        const float east = quad.north_east + ((quad.south_east - quad.north_east) * south);
        float worst = valid_max(residual_error[x], std::abs(fine[(2 * x) + 1] - west));
        worst = valid_max(worst, std::abs(fine[(2 * x) + 2] - quad.at(middle[x], south)));
        residual_error[x] = valid_max(worst, std::abs(fine[(2 * x) + 3] - east));
    }
}

/// Fine triangles nest in coarse ones, so the two surfaces differ most at a fine sample. The cells are at
/// most the fine residual_error further away.
Grid<float> measure_residual_error(const Samples& fine, const Grid<float>& heights, const CellRect& rect,
                                   const Halving& across, const Halving& down) {
    const PaddedRows rows(fine.heights, fine.rect.begin, rect);
    const PaddedRows residual_rows(fine.residual_error, fine.rect.begin, rect);
    Grid<float> residual_error(rect.size(), 0.0F);
    // A valid fine sample gives a void corner no weight, but zero times NaN would still hide it.
    Grid<float> corners = heights;
    for (float& corner : corners.cells()) {
        corner = is_void(corner) ? 0 : corner;
    }
    Grid<float> top = rows(2 * rect.begin.y);
    for (int y = 0; y + 1 < heights.rows(); ++y) {
        const int first = 2 * (rect.begin.y + y);
        const std::span<float> out = residual_error.row(y);
        const auto include = [&](const Grid<float>& row, float south) {
            include_row(out, row.cells(), corners.row(y), corners.row(y + 1), across.middle, south);
        };
        include(top, 0);
        include(rows(first + 1), down.middle[y]);
        top = rows(first + 2);
        include(top, 1);

        // In the narrower quads of the last column and row they do not nest: the diagonal cuts across them.
        const int last = residual_error.columns() - 2;
        for (int x = down.middle[y] == 0.5F ? std::max(last, 0) : 0; x <= last; ++x) {
            const Quad quad{heights(x, y), heights(x + 1, y), heights(x, y + 1), heights(x + 1, y + 1)};
            out[x] += valid_max(0, quad.twist() * std::abs(across.middle[x] - down.middle[y]));
        }

        if (!fine.residual_error.empty()) {
            const Grid<float> upper = residual_rows(first);
            const Grid<float> lower = residual_rows(first + 1);
            for (int x = 0; x + 1 < residual_error.columns(); ++x) {
                out[x] += std::max({upper((2 * x) + 1, 0), upper((2 * x) + 2, 0), lower((2 * x) + 1, 0),
                                    lower((2 * x) + 2, 0)});
            }
        }
    }
    return residual_error;
}

} // namespace

CellRect finer_rect(const CellRect& rect, int level, glm::ivec2 cells) {
    return CellRect{2 * rect.begin - 1, 2 * rect.end}.clipped(full_rect(level_size(cells, level - 1)));
}

Samples downsample(const Samples& fine, const CellRect& rect, glm::ivec2 cells) {
    const Halving across({cells.x, fine.level}, rect.begin.x, rect.size().x);
    const Halving down({cells.y, fine.level}, rect.begin.y, rect.size().y);
    Samples coarse{.level = fine.level + 1, .rect = rect, .heights = filter(fine, rect, across, down)};
    coarse.residual_error = measure_residual_error(fine, coarse.heights, rect, across, down);
    return coarse;
}

void fill_from_coarser(Samples& fine, const Samples& coarse) {
    for (int y = 0; y < fine.heights.rows(); ++y) {
        for (int x = 0; x < fine.heights.columns(); ++x) {
            if (float& height = fine.heights(x, y); is_void(height)) {
                const glm::ivec2 sample = fine.rect.begin + glm::ivec2(x, y);
                const glm::ivec2 before = sample / 2 - coarse.rect.begin;
                const glm::ivec2 after = (sample + 1) / 2 - coarse.rect.begin;
                const Grid<float>& around = coarse.heights;
                height =
                    (around[before] + around(after.x, before.y) + around(before.x, after.y) + around[after]) /
                    4;
            }
        }
    }
}

// Pull-push, from Gortler et al., "The Lumigraph": halve until no void is left, and interpolate back down.
Grid<float> with_voids_filled(Grid<float> heights) {
    const glm::ivec2 size = heights.size();
    if (count_voids(heights.cells()) == 0) {
        return heights;
    }
    if (size.x <= 2 && size.y <= 2) {
        const HeightRange range = range_of(heights.cells());
        std::ranges::replace_if(heights.cells(), is_void, (range.low + range.high) / 2);
        return heights;
    }

    Samples fine{.rect = full_rect(size), .heights = std::move(heights)};
    const CellRect rect = full_rect(level_size(size, 1));
    const Grid<float> coarse = filter(fine, rect, {{size.x, 0}, 0, rect.end.x}, {{size.y, 0}, 0, rect.end.y});
    fill_from_coarser(fine, {.rect = rect, .heights = with_voids_filled(coarse)});
    return std::move(fine.heights);
}

} // namespace relievo
