#include "mesh/quad_mask.hpp"

#include "core/heights.hpp"
#include "terrain/heights/samples.hpp"

namespace relievo {
namespace {

/// Of the valid cells beside one. Void if there is none.
float mean_around(const Grid<float>& heights, glm::ivec2 cell) {
    const CellRect around = CellRect{cell, cell + 1}.grown(1).clipped(full_rect(heights.size()));
    float sum = 0;
    float count = 0;
    for (int y = around.begin.y; y < around.end.y; ++y) {
        for (const float height : heights.row(y).subspan(around.begin.x, around.size().x)) {
            sum += is_void(height) ? 0 : height;
            count += is_void(height) ? 0.0F : 1.0F;
        }
    }
    return count > 0 ? sum / count : kVoid;
}

} // namespace

QuadMask::QuadMask(const Grid<float>& heights) : quads_(heights.size() - 1) {
    if (count_voids(heights.cells()) == 0) {
        return;
    }
    kept_ = Grid<std::uint8_t>(quads_);
    for (int y = 0; y < quads_.y; ++y) {
        for (int x = 0; x < quads_.x; ++x) {
            const Quad quad = Quad::in(heights, {x, y});
            kept_(x, y) = is_void(quad.twist()) ? 0 : 1;
        }
    }
    std::vector<glm::ivec2> lone;
    for (int y = 0; y <= quads_.y; ++y) {
        for (int x = 0; x <= quads_.x; ++x) {
            if (!is_void(heights(x, y)) && !has({x, y}) && !has({x - 1, y}) && !has({x, y - 1}) &&
                !has({x - 1, y - 1})) {
                lone.emplace_back(x, y);
            }
        }
    }
    for (const glm::ivec2 cell : lone) {
        const CellRect around = CellRect{cell - 1, cell + 1}.clipped(full_rect(quads_));
        kept_.paste(Grid<std::uint8_t>(around.size(), 1), full_rect(around.size()), around.begin);
    }
    widen_pinches();
}

CellRect QuadMask::extent() const {
    CellRect rect = is_whole() ? full_rect(quads_) : CellRect{quads_, {0, 0}};
    for (const glm::ivec2 point : rim_of_voids()) {
        rect = {glm::min(rect.begin, point), glm::max(rect.end, point)};
    }
    for (const glm::ivec2 corner : {glm::ivec2(0), {quads_.x - 1, 0}, {0, quads_.y - 1}, quads_ - 1}) {
        rect = has(corner) ? CellRect{glm::min(rect.begin, corner), glm::max(rect.end, corner + 1)} : rect;
    }
    return rect;
}

void QuadMask::widen_pinches() {
    // Keeping a southern quad changes only points in this row, to either side, and in the next.
    for (int y = 1; y < quads_.y; ++y) {
        for (int x = 1; x < quads_.x; ++x) {
            if (kept_(x - 1, y - 1) == kept_(x, y) && kept_(x, y - 1) == kept_(x - 1, y) &&
                kept_(x, y) != kept_(x - 1, y)) {
                kept_(x, y) = kept_(x - 1, y) = 1;
                x = std::max(x - 2, 0);
            }
        }
    }
}

bool QuadMask::borders(glm::ivec2 from, glm::ivec2 to) const {
    if (from.x != to.x && from.y != to.y) {
        return false;
    }
    const glm::ivec2 low = glm::min(from, to);
    return has(low) != has(low - (from.x == to.x ? glm::ivec2(1, 0) : glm::ivec2(0, 1)));
}

std::vector<glm::ivec2> QuadMask::rim_of_voids() const {
    std::vector<glm::ivec2> points;
    const auto kept = [&](int x, int y) { return kept_[glm::clamp({x, y}, glm::ivec2(0), quads_ - 1)]; };
    for (int y = 0; !kept_.empty() && y <= quads_.y; ++y) {
        for (int x = 0; x <= quads_.x; ++x) {
            if ((kept(x - 1, y - 1) + kept(x, y - 1) + kept(x - 1, y) + kept(x, y)) % 4 != 0) {
                points.emplace_back(x, y);
            }
        }
    }
    return points;
}

Grid<float> with_ground_continued(const Grid<float>& heights) {
    Grid<float> continued = heights;
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            continued(x, y) = is_void(heights(x, y)) ? mean_around(heights, {x, y}) : heights(x, y);
        }
    }
    return with_voids_filled(std::move(continued));
}

} // namespace relievo
