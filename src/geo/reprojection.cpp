#include "geo/reprojection.hpp"

#include "core/error.hpp"
#include "geo/crs.hpp"

#include <glm/geometric.hpp>

#include <limits>
#include <mutex>

namespace relievo {
namespace {

/// A square between four projected knots.
struct Square {
    std::array<glm::dvec2, 4> corners;
    bool smooth = false; ///< False across a projection's cut or edge.

    [[nodiscard]] glm::dvec2 at(glm::dvec2 part) const {
        return glm::mix(glm::mix(corners[0], corners[1], part.x), glm::mix(corners[2], corners[3], part.x),
                        part.y);
    }
};

} // namespace

struct Reprojection::Transform {
    std::mutex mutex;
    std::unique_ptr<OGRCoordinateTransformation> projection;
};

Reprojection::Reprojection(const Georeference& from, const Georeference& to)
    : from_(from), to_(to), map_to_cell_(glm::inverse(to.step)) {
    if (from.degrees == to.degrees && (from.wkt == to.wkt || from.wkt.empty() || to.wkt.empty())) {
        return;
    }
    const auto source = horizontal_crs(from);
    const auto target = horizontal_crs(to);
    if (!source || !target) {
        throw Error(tr("one of the two is in degrees, and the other does not name its projection"));
    }
    if (source->IsSame(&*target) != 0) {
        return;
    }
    transform_ = std::make_shared<Transform>();
    transform_->projection.reset(OGRCreateCoordinateTransformation(&*source, &*target));
    if (!transform_->projection) {
        throw Error(tr("there is no way between {} and {}", source->GetName(), target->GetName()));
    }
}

glm::dvec2 Reprojection::operator()(glm::dvec2 cell) const {
    MapPoint map = from_.to_map(CellPoint(cell));
    if (transform_) {
        map.x = from_.degrees ? std::remainder(map.x, 360) : map.x;
        const std::scoped_lock lock(transform_->mutex);
        if (transform_->projection->Transform(1, &map.x, &map.y) == 0 || !std::isfinite(map.x + map.y)) {
            return glm::dvec2(std::numeric_limits<double>::quiet_NaN());
        }
    }
    return map_to_cell_ * (to_.wrapped(map) - to_.origin);
}

Grid<glm::dvec2> Reprojection::operator()(std::span<const double> xs, std::span<const double> ys,
                                          double spacing) const {
    constexpr int kSamplesASide = 32;
    const double side = kSamplesASide * spacing;
    const glm::dvec2 first = glm::floor(glm::dvec2(xs.front(), ys.front()) / side);
    const glm::ivec2 squares = glm::ivec2(glm::dvec2(xs.back(), ys.back()) / side - first) + 1;

    Grid<glm::dvec2> knots(squares + 1);
    for (int y = 0; y < knots.rows(); ++y) {
        for (int x = 0; x < knots.columns(); ++x) {
            knots(x, y) = (*this)((first + glm::dvec2(x, y)) * side);
        }
    }
    Grid<Square> lattice(squares);
    for (int y = 0; y < squares.y; ++y) {
        for (int x = 0; x < squares.x; ++x) {
            Square& square =
                lattice(x, y) = {{knots(x, y), knots(x + 1, y), knots(x, y + 1), knots(x + 1, y + 1)}};
            const double error =
                glm::distance(square.at(glm::dvec2(0.5)), (*this)((first + glm::dvec2(x, y) + 0.5) * side));
            square.smooth =
                error < 0.05 * glm::distance(square.corners[0], square.corners[3]) / kSamplesASide;
        }
    }

    Grid<glm::dvec2> positions({xs.size(), ys.size()});
    for (int y = 0; y < positions.rows(); ++y) {
        for (int x = 0; x < positions.columns(); ++x) {
            const glm::dvec2 cell(xs[x], ys[y]);
            const glm::dvec2 at = cell / side;
            const glm::ivec2 index = glm::min(glm::ivec2(at - first), squares - 1);
            const Square& square = lattice[index];
            positions(x, y) = square.smooth ? square.at(at - (first + glm::dvec2(index))) : (*this)(cell);
        }
    }
    return positions;
}

glm::dmat2 Reprojection::derivative(glm::dvec2 cell) const {
    // The shorter of the two ways, in case the other crosses a cut.
    const glm::dvec2 here = (*this)(cell);
    const auto change = [&](glm::dvec2 step) {
        constexpr double kSmall = 1.0 / 64;
        const glm::dvec2 ahead = (*this)(cell + step * kSmall) - here;
        const glm::dvec2 behind = here - (*this)(cell - step * kSmall);
        return (glm::length(ahead) < glm::length(behind) ? ahead : behind) / kSmall;
    };
    return affine() ? map_to_cell_ * from_.step : glm::dmat2(change({1, 0}), change({0, 1}));
}

std::vector<glm::dvec2> spread_over(const Bounds& bounds, int per_side) {
    std::vector<glm::dvec2> positions;
    positions.reserve(area(glm::ivec2(per_side)));
    for (int i = 0; i < per_side * per_side; ++i) {
        positions.push_back(glm::mix(bounds.low, bounds.high,
                                     glm::dvec2(glm::ivec2(i % per_side, i / per_side)) / (per_side - 1.0)));
    }
    return positions;
}

} // namespace relievo
