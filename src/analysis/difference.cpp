#include "analysis/difference.hpp"

#include "core/translation.hpp"

#include <glm/matrix.hpp>

namespace relievo {
namespace {

/// A point of a polygon's edge, with the height of the ground there.
using EdgePoint = glm::dvec3;

/// About a cell apart, but no more than a few hundred. Those on voids are left out.
std::vector<EdgePoint> edge_of(const CellPoints& ring, const Dem& dem) {
    constexpr double kMaxPoints = 400;
    double length = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        length += distance(ring[i], ring[(i + 1) % ring.size()]);
    }
    const double spacing = std::max(1.0, length / kMaxPoints);
    std::vector<EdgePoint> edge;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const CellPoint next = ring[(i + 1) % ring.size()];
        const double pieces = std::ceil(distance(ring[i], next) / spacing);
        for (int piece = 0; piece < pieces; ++piece) {
            const glm::dvec2 at = glm::mix<2, double>(ring[i], next, piece / pieces);
            if (!Bounds{glm::dvec2(0), dem.size - 1}.contains(at) ||
                (!edge.empty() && glm::distance(glm::dvec2(edge.back()), at) < spacing / 4)) {
                continue;
            }
            const glm::ivec2 corner = glm::min(glm::ivec2(at), dem.size - 2);
            if (const double height =
                    interpolated_height(dem.read(0, {corner, corner + 2}), at - glm::dvec2(corner));
                !std::isnan(height)) {
                edge.emplace_back(at, height);
            }
        }
    }
    return edge;
}

/// A smooth surface through the edge, which is a plane if the edge lies in one. Hormann and Floater, "Mean
/// Value Coordinates for Arbitrary Planar Polygons".
double height_within(const std::vector<EdgePoint>& edge, glm::dvec2 at) {
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 0; i < edge.size(); ++i) {
        const EdgePoint& from = edge[i];
        const EdgePoint& to = edge[(i + 1) % edge.size()];
        const glm::dmat2 ways(glm::dvec2(from) - at, glm::dvec2(to) - at);
        const glm::dvec2 lengths(glm::length(ways[0]), glm::length(ways[1]));
        const double opening = (lengths[0] * lengths[1]) + glm::dot(ways[0], ways[1]);
        if (opening <= 1e-12 * lengths[0] * lengths[1]) { // On the edge itself.
            return std::lerp(from.z, to.z, lengths[0] / std::max(lengths[0] + lengths[1], 1e-300));
        }
        const glm::dvec2 own = glm::determinant(ways) / opening / lengths; // The tangent of half the angle.
        sum += (own[0] * from.z) + (own[1] * to.z);
        weights += own[0] + own[1];
    }
    return sum / weights;
}

} // namespace

std::optional<DifferenceSetup> DifferenceSetup::of(const Terrain& terrain, const Scene& scene,
                                                   const GroundMetric& metric) {
    const CompareTool& tool = scene.tools;
    const bool paired = tool.against == Reference::OtherDem;
    const DifferenceSetup setup{metric,
                                tool.against,
                                paired ? terrain.pair.value : nullptr,
                                scene.comparison.shift,
                                tool.reference_level,
                                tool.within.empty() ? nullptr : terrain.vectors_of(tool.within.back()).value,
                                tool.outline};
    return (setup.pair || !paired) && (setup.within || tool.within.empty()) ? std::optional(setup)
                                                                            : std::nullopt;
}

std::vector<Polygon> DifferenceSetup::polygons() const {
    std::vector<Polygon> found;
    if (!within) {
        CellPoints ring;
        for (const MapPoint corner : outline) {
            ring.insert(ring.end(), corner != kPathBreak ? 1 : 0, metric.dem().georeference.cell_of(corner));
        }
        return ring.size() > 2 ? std::vector<Polygon>{{ring}} : found;
    }
    for (const Feature& feature : within->all) {
        if (feature.kind == Feature::Kind::Outline || std::ranges::all_of(feature.parts, is_closed)) {
            found.push_back(feature.parts);
        }
    }
    return found.empty()
               ? throw Error(tr("The file to compare within has no polygon or closed line on the DEM."))
               : found;
}

DifferenceGrid::DifferenceGrid(DifferenceSetup setup)
    : setup_(std::move(setup)), polygons_(setup_.polygons()) {
    const bool paired = setup_.against == Reference::OtherDem;
    if (setup_.against == Reference::Edge && polygons_.empty()) {
        throw Error(tr("To compare with an edge, there must be an outline."));
    }
    CellRect cells = paired ? setup_.pair->overlap() : full_rect(setup_.metric.dem().size);
    Bounds all;
    for (const Polygon& polygon : polygons_) {
        all.include(bounds_.emplace_back(bounds_of(polygon)));
    }
    if (!polygons_.empty()) {
        all = all.intersection({cells.begin, cells.end - 1});
        cells = all.empty() ? throw Error(tr("The outline lies off the ground that is compared."))
                            : CellRect{glm::floor(all.low), glm::ivec2(glm::ceil(all.high)) + 1};
    }
    if (setup_.against == Reference::Edge) {
        std::ranges::transform(polygons_, std::back_inserter(bases_),
                               [&](const Polygon& polygon) { return base_of(polygon); });
    }
    const int finest = (1 << 30) / std::max(cells.size().x, cells.size().y);
    const int division = paired ? std::min(setup_.pair->division(), finest) : 1;
    samples_ = {glm::dvec2(cells.begin) - 0.5 + (0.5 / division), glm::dvec2(1.0 / division),
                cells.size() * division};
}

DifferenceGrid::Base DifferenceGrid::base_of(const Polygon& polygon) const {
    constexpr int kMaxSide = 160;
    const std::vector<EdgePoint> edge = edge_of(polygon.front(), setup_.metric.dem());
    if (edge.size() < 3 || polygon.size() > 1) {
        throw Error(edge.size() < 3
                        ? tr("The DEM has no heights along the outline.")
                        : tr("To compare with its edge, a polygon must have one part and no holes."));
    }
    const Bounds bounds = bounds_of(polygon).intersection(setup_.metric.dem().georeference.footprint());
    const glm::dvec2 first = glm::floor(bounds.low);
    const glm::dvec2 spacing = glm::ceil((bounds.high - first + 1.0) / double{kMaxSide});
    const SampleGrid lattice{first, spacing, glm::ivec2((bounds.high - first) / spacing) + 2};
    Grid<float> heights(lattice.size);
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            heights(x, y) = clamp_to_float(height_within(edge, lattice.at({x, y})));
        }
    }
    return {lattice, std::move(heights)};
}

Georeference DifferenceGrid::place() const {
    Georeference place = setup_.metric.dem().georeference;
    place.origin = place.to_map(samples_.at({0, 0}));
    place.step *= samples_.spacing.x;
    place.size = samples_.size;
    return place;
}

Grid<float> DifferenceGrid::unmasked(const CellRect& rect) const {
    if (setup_.against == Reference::OtherDem) {
        return setup_.pair->difference(samples_.part(rect), setup_.shift);
    }
    Grid<float> values = setup_.metric.dem().read(0, rect.moved(samples_.first));
    const double level = setup_.against == Reference::Level ? setup_.level : 0;
    std::ranges::for_each(values.cells(),
                          [=](float& height) { height = static_cast<float>(level - height); });
    return values;
}

Grid<float> DifferenceGrid::read(const CellRect& rect) const {
    if (polygons_.empty()) {
        return unmasked(rect);
    }
    const SampleGrid block = samples_.part(rect);
    Grid<float> all; // It is not read if no polygon reaches it.
    Grid<float> inside(rect.size(), kVoid);
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
        const auto base_at = [&](glm::ivec2 sample) {
            return bases_.empty() ? 0
                                  : interpolated<double>(bases_[i].heights,
                                                         (block.at(sample) - bases_[i].lattice.first) /
                                                             bases_[i].lattice.spacing);
        };
        const auto copy = [&](int y, int begin, int end) {
            if (all.empty()) {
                all = unmasked(rect);
            }
            for (int x = begin; x < end; ++x) {
                inside(x, y) = static_cast<float>(all(x, y) + base_at({x, y}));
            }
        };
        if (bounds_[i].touches(block.bounds())) {
            for_each_span(polygons_[i], block, copy);
        }
    }
    return inside;
}

} // namespace relievo
