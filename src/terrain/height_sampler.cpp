#include "terrain/height_sampler.hpp"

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

/// `part` is the position within the quad. Beside a void, the nearest corner counts.
double height_in(const Quad& quad, glm::dvec2 part) {
    const std::array corners{quad.north_west, quad.north_east, quad.south_west, quad.south_east};
    const double height = quad.at(part.x, part.y);
    return std::isnan(height) ? corners.at((part.x < 0.5 ? 0 : 1) + (part.y < 0.5 ? 0 : 2)) : height;
}

} // namespace

glm::dvec2 HeightSampler::to_cells(UvPoint uv) const {
    return glm::clamp(uv, 0.0, 1.0) * glm::dvec2(size() - 1);
}

HeightSampler::Estimate HeightSampler::sample(UvPoint uv, bool fetch) const {
    const glm::dvec2 at = to_cells(uv);
    const glm::ivec2 corner = glm::min(glm::ivec2(at), size() - 2);
    const Grid<float>* cells = pyramid_->source().resident();
    if (const auto quad = cells != nullptr ? Quad::in(*cells, corner) : blocks_.quad_at(corner, fetch)) {
        return {height_in(*quad, at - glm::dvec2(corner))};
    }
    const Samples& coarse = pyramid_->finest_resident();
    const glm::ivec2 first = glm::min(corner >> coarse.level, coarse.heights.size() - 2);
    const glm::dvec2 from(first << coarse.level);
    const glm::dvec2 to(glm::min((first + 1) << coarse.level, size() - 1));
    return {height_in(Quad::in(coarse.heights, first), (at - from) / (to - from)),
            coarse.residual_error[first]};
}

double HeightSampler::min_height_at(UvPoint uv) const {
    const Estimate estimate = sample(uv, true);
    return estimate.height - estimate.max_error;
}

float HeightSampler::ceiling_at(UvPoint uv) const {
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
        return ray.at(t).y - placement.y_of(sample(placement.uv_at(ray.at(t)), false).height);
    };
    const auto ceiling = [&](double t) {
        const float height = ceiling_at(placement.uv_at(ray.at(t)));
        return std::isinf(height) ? bounds.low.y : placement.y_of(height);
    };

    // Stride over the finest resident level in half samples, and look at cells only where the ray dips under
    // its ceiling.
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
                const glm::dvec3 point = ray.at(bisect(gap, t - step, t, before > 0));
                std::ignore =
                    sample(placement.uv_at(point), true); // Only here: the ray may have passed many blocks.
                return point;
            }
            before = after;
        }
    }
    return std::nullopt;
}

} // namespace relievo
