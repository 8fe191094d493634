#include "terrain/cut_outline.hpp"

#include "core/clipping.hpp"
#include "core/error.hpp"
#include "core/strings.hpp"

#include <glm/glm.hpp>

#include <numbers>

namespace relievo {
namespace {

/// Whole coordinates to a cell: a power of two, so that the cells' own positions are exact.
double lattice_scale(glm::ivec2 cells) {
    return std::ldexp(1.0, 27 - std::ilogb(std::max(cells.x, cells.y)));
}

/// By Sutherland and Hodgman's method. A country's border would overflow the lattice of a field's survey.
CellPoints clipped_to(CellPoints ring, const Bounds& bounds) {
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        const auto beyond = [&](glm::dvec2 point) {
            return side % 2 == 0 ? bounds.low[axis] - point[axis] : point[axis] - bounds.high[axis];
        };
        CellPoints kept;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 from = ring[i];
            const glm::dvec2 to = ring[(i + 1) % ring.size()];
            if (beyond(from) <= 0) {
                kept.emplace_back(from);
            }
            if (beyond(from) * beyond(to) < 0) {
                kept.emplace_back(glm::mix(from, to, beyond(from) / (beyond(from) - beyond(to))));
            }
        }
        ring = std::move(kept);
    }
    return ring;
}

Rings to_lattice(const Polygon& polygon, glm::ivec2 cells) {
    const Bounds near = Bounds{glm::dvec2(0), cells}.grown(glm::dvec2(1));
    Rings rings;
    for (const CellPoints& ring : polygon) {
        Ring& points = rings.emplace_back();
        for (const glm::dvec2 point : clipped_to(ring, near)) {
            points.emplace_back(glm::round(glm::clamp(point, near.low, near.high) * lattice_scale(cells)));
        }
    }
    return even_odd(rings);
}

Polygon from_lattice(const Rings& rings, glm::ivec2 cells) {
    Polygon polygon;
    for (const Ring& ring : rings) {
        std::ranges::transform(ring, std::back_inserter(polygon.emplace_back()),
                               [&](glm::dvec2 point) { return CellPoint(point / lattice_scale(cells)); });
    }
    return polygon;
}

/// The largest that fits `room`, and regular on the ground. `turn` is the angle of its first corner, in
/// turns.
CellPoints regular_polygon(int sides, double turn, const Bounds& room, glm::dvec2 cell) {
    CellPoints ring;
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * (turn + (static_cast<double>(i) / sides));
        ring.emplace_back(glm::dvec2(std::cos(angle), std::sin(angle)) / cell);
    }
    const glm::dvec2 fit = room.size() / bounds_of({ring}).size();
    for (CellPoint& point : ring) {
        point = CellPoint(room.centre() + glm::dvec2(point) * std::min(fit.x, fit.y));
    }
    return ring;
}

CellPoints shape_within(CutShape shape, const Bounds& room, const Dem& dem) {
    constexpr int kCircleSides = 360; // Within 0.002% of its diameter.
    const glm::dvec2 cell = dem.georeference.cell_m.value_or(glm::dvec2(1));
    const glm::dvec2 ground = room.size() * cell;
    return shape == CutShape::Circle ? regular_polygon(kCircleSides, 0, room, cell)
                                     : regular_polygon(6, ground.y > 1.03 * ground.x ? 0.25 : 0, room, cell);
}

/// Whether the ring keeps a sample away from every void of the finest level in memory.
bool clear_of_voids(const CellPoints& ring, const Dem& dem) {
    constexpr std::size_t kProbes = 360;
    const Grid<float>* cells = dem.pyramid->source().resident();
    const Grid<float>& heights = cells != nullptr ? *cells : dem.pyramid->finest_resident().heights;
    const std::size_t steps = kProbes / ring.size();
    for (std::size_t i = 0; i < kProbes; ++i) {
        const glm::dvec2 point =
            glm::mix(glm::dvec2(ring[i / steps]), glm::dvec2(ring[((i / steps) + 1) % ring.size()]),
                     static_cast<double>(i % steps) / static_cast<double>(steps));
        const glm::ivec2 at = glm::round(to_cell(to_uv(CellPoint(point), dem.size), heights.size()));
        if (count_voids(heights.crop(CellRect{at - 1, at + 2}.clipped(full_rect(heights.size()))).cells()) >
            0) {
            return false;
        }
    }
    return true;
}

/// A reprojected DEM has a thin collar of voids, which would nibble at the shape. An island's sea is more
/// than that, and stays.
CellPoints shape_on_whole_dem(CutShape shape, const Dem& dem) {
    constexpr int kMostPercent = 8;
    const glm::dvec2 last(dem.size - 1);
    const Bounds room{dem.summary.occupied.low * last, dem.summary.occupied.high * last};
    for (int percent = 0; percent <= kMostPercent; ++percent) {
        if (CellPoints ring = shape_within(shape, room.grown(room.size() * (-percent / 200.0)), dem);
            clear_of_voids(ring, dem)) {
            return ring;
        }
    }
    return shape_within(shape, room, dem);
}

/// Polygons, and lines that end where they start, as a CAD file has them.
Rings rings_of_file(const LoadedVectors& file, glm::ivec2 cells) {
    const std::string name = short_name({file.input});
    if (!file.value) {
        throw Error(file.error.empty() ? tr("{} is still being read.", name) : file.error);
    }
    Rings rings;
    Polygon loops;
    std::size_t points = 0;
    for (const Feature& feature : file.value->all) {
        if (feature.kind == Feature::Kind::Outline) {
            std::ranges::for_each(feature.parts, [&](const CellPoints& part) { points += part.size(); });
            std::ranges::move(points <= Cut::kMaxPoints ? to_lattice(feature.parts, cells) : Rings(),
                              std::back_inserter(rings));
        } else if (!file.value->has_polygons) {
            std::ranges::copy_if(feature.parts, std::back_inserter(loops), is_closed);
        }
    }
    std::ranges::for_each(loops, [&](const CellPoints& loop) { points += loop.size(); });
    if (points == 0 || points > Cut::kMaxPoints) {
        throw Error(points == 0 ? tr("{} has no polygon to cut to.", name)
                                : tr("{} has more than {} corners to cut to: simplify it first.", name,
                                     with_thousands(Cut::kMaxPoints)));
    }
    return union_of(rings, to_lattice(loops, cells));
}

} // namespace

Polygon drawn_rings(const MapPoints& corners, const Georeference& place) {
    Polygon polygon(1);
    for (const MapPoint corner : corners) {
        if (corner == kPathBreak) {
            polygon.emplace_back();
        } else {
            polygon.back().push_back(place.cell_of(corner));
        }
    }
    return polygon;
}

Polygon cut_outline(const CutRequest& request) {
    const Dem& dem = *request.dem;
    const ExportTool& tool = request.tool;
    const CellRect rect = exported_cells(dem, tool.crop, nullptr);
    const Bounds room{rect.begin, rect.end - 1};
    Rings shape;
    if (tool.cut == CutShape::File) {
        shape = rings_of_file(request.file, dem.size);
    } else if (tool.cut == CutShape::Drawn) {
        shape = to_lattice(drawn_rings(tool.cut_corners, dem.georeference), dem.size);
    } else {
        shape = to_lattice(
            {tool.crop.size() == 2 ? shape_within(tool.cut, room, dem) : shape_on_whole_dem(tool.cut, dem)},
            dem.size);
    }
    const double scale = lattice_scale(dem.size);
    shape = intersection_of(shape, {rectangle_ring({room.low * scale, room.high * scale})});
    const glm::dvec2 size = bounds_of(shape).size() / scale;
    if (shape.empty() || std::max(size.x, size.y) < 0.5) {
        throw Error(tool.crop.size() == 2 ? tr("The cut leaves nothing of the crop.")
                                          : tr("The cut leaves nothing of the DEM."));
    }
    return from_lattice(shape, dem.size);
}

Polygon grown_outline(const Polygon& outline, glm::ivec2 cells, double distance) {
    return from_lattice(offset_by(to_lattice(outline, cells), distance * lattice_scale(cells)), cells);
}

} // namespace relievo
