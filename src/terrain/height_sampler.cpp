#include "terrain/height_sampler.hpp"

#include "core/error.hpp"

#include <glm/geometric.hpp>

namespace relievo {
namespace {

/// Narrows a crossing down, given the sign of `gap` at `before`. A void counts as past it.
template <class Gap>
double bisect(const Gap& gap, double before, double after, bool starts_above) {
    for (int i = 0; i < 40; ++i) {
        const double middle = (before + after) / 2;
        const double here = gap(middle);
        (!std::isnan(here) && (here > 0) == starts_above ? before : after) = middle;
    }
    return before;
}

} // namespace

glm::dvec2 HeightSampler::to_cells(glm::dvec2 uv) const {
    return glm::clamp(uv, 0.0, 1.0) * glm::dvec2(size() - 1);
}

Quad HeightSampler::quad_at(glm::ivec2 corner) const {
    constexpr int kBlockQuads = 64;
    constexpr std::size_t kMaxBlocks = 128;
    const glm::ivec2 origin = corner / kBlockQuads * kBlockQuads;
    const auto found =
        std::ranges::find_if(blocks_, [&](const Samples& b) { return b.rect.begin == origin; });
    if (found != blocks_.end()) {
        blocks_.splice(blocks_.begin(), blocks_, found);
    } else {
        const CellRect rect{origin, origin + kBlockQuads + 1};
        try {
            blocks_.push_front(pyramid_->read(0, rect));
        } catch (const Error&) {
            blocks_.push_front({.rect = rect, .heights = Grid<float>(rect.size(), kVoid)});
        }
        blocks_.resize(std::min(blocks_.size(), kMaxBlocks));
    }
    const Grid<float>& cells = blocks_.front().heights;
    const glm::ivec2 at = corner - origin;
    return {cells[at], cells(at.x + 1, at.y), cells(at.x, at.y + 1), cells[at + 1]};
}

float HeightSampler::cell_at(glm::dvec2 uv) const {
    const glm::ivec2 cell(glm::round(to_cells(uv)));
    const glm::ivec2 corner = glm::min(cell, size() - 2);
    const Quad quad = quad_at(corner);
    if (cell.y == corner.y) {
        return cell.x == corner.x ? quad.north_west : quad.north_east;
    }
    return cell.x == corner.x ? quad.south_west : quad.south_east;
}

double HeightSampler::height_at(glm::dvec2 uv) const {
    const glm::dvec2 at = to_cells(uv);
    const glm::ivec2 corner = glm::min(glm::ivec2(at), size() - 2);
    const double height = quad_at(corner).at(at.x - corner.x, at.y - corner.y);
    return std::isnan(height) ? cell_at(uv) : height;
}

float HeightSampler::ceiling_at(glm::dvec2 uv) const {
    const Samples& summary = pyramid_->finest_resident();
    const glm::ivec2 at = glm::min(glm::ivec2(to_cells(uv)) >> summary.level, summary.heights.size() - 2);
    HeightRange corners;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        corners.include(summary.heights[at + step]);
    }
    return corners.high + summary.residual_error[at];
}

std::optional<glm::dvec3> HeightSampler::hit(const Ray& ray, const Placement& placement) const {
    // The margin gives a flat terrain some thickness, and covers extremes that an overview missed.
    Box bounds = placement.bounds();
    const double margin = (0.1 * (bounds.high.y - bounds.low.y)) + (1e-6 * bounds.diagonal());
    bounds.low.y -= margin;
    bounds.high.y += margin;
    const auto span = bounds.clip(ray);
    if (!span) {
        return std::nullopt;
    }

    const auto gap = [&](double t) {
        return ray.at(t).y - placement.y_of(height_at(placement.uv_at(ray.at(t))));
    };
    const auto ceiling = [&](double t) {
        const float height = ceiling_at(placement.uv_at(ray.at(t)));
        return std::isinf(height) ? bounds.low.y : placement.y_of(height);
    };

    // Stride over the summary in half samples, and look at cells only where the ray dips under its ceiling.
    const double cells_per_t = glm::length(horizontal(ray.direction) / placement.cell_size(size()));
    const int substeps = 2 << pyramid_->finest_resident().level;
    const double length = span->leave - span->enter;
    const int strides = 1 + static_cast<int>(length * cells_per_t * 4 / substeps);
    const double step = length / strides / substeps;
    for (int stride = 0; stride < strides; ++stride) {
        const double from = span->enter + (stride * step * substeps);
        const double to = from + (step * substeps);
        if (std::min(ray.at(from).y, ray.at(to).y) > std::max(ceiling(from), ceiling(to))) {
            continue;
        }
        double before = gap(from);
        for (int i = 1; i <= substeps; ++i) {
            const double t = from + (i * step);
            const double after = gap(t);
            if (before * after <= 0) {
                return ray.at(bisect(gap, t - step, t, before > 0));
            }
            before = after;
        }
    }
    return std::nullopt;
}

} // namespace relievo
