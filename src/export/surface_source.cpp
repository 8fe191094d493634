#include "export/surface_source.hpp"

#include "analysis/flood.hpp"
#include "core/translation.hpp"
#include "mesh/shoreline.hpp"
#include "terrain/cut_outline.hpp"
#include "terrain/heights/resample.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

namespace relievo {
namespace {

/// With no goal given: a mesh that other programs open with ease.
constexpr double kDefaultErrorFraction = 1e-3;
constexpr std::size_t kDefaultMaxTriangles = 500'000;
/// While they are refined, or as a Mesh.
constexpr std::size_t kBytesATriangle = 48;

/// About 4.5 MB of a web page.
constexpr std::size_t kWebTriangles = 220'000;

} // namespace

SurfaceSource::SurfaceSource(const ExportRequest& request, Export& result, Progress progress)
    : request_(&request), settings_(&request.settings), result_(&result),
      budget_(MemoryBudget::of(request.memory_mib)), progress_(std::move(progress)),
      region_(*request.dem, request.relief, request.crop, result.cut.get(), budget_.spare() / 4,
              progress_.part(0, 0.1)) {
    result.uv_bounds = region_.uv_bounds;
}

std::size_t SurfaceSource::max_cells() const {
    return std::min<std::size_t>(budget_.heights / sizeof(float), 1U << 30U);
}

bool SurfaceSource::own_cells() const {
    return request_->format < ExportFormat::Png && (settings_->max_error || settings_->max_triangles);
}

const HeightSource& SurfaceSource::cells() const {
    return own_cells() ? *region_.part.nearest : region_.part.pyramid->source();
}

glm::ivec2 SurfaceSource::affordable_size() {
    const int level = level_within(region_.part.size, max_cells());
    if (level > 0) {
        result_->notes.push_back(tr("Made from cells averaged {0} × {0}, to stay within the memory budget. "
                                    "Any error is measured against those",
                                    1 << level));
    }
    return level_size(region_.part.size, level);
}

Grid<float> SurfaceSource::heights_at(glm::ivec2 size) const {
    const Progress progress = progress_.part(0.1, 0.2);
    if (size == region_.part.size) {
        return read_whole(cells(), progress);
    }
    return own_cells() && area(size) > area(region_.part.size)
               ? sample_bilinear(Pyramid(region_.part.nearest), size, progress)
               : sample_bilinear(*region_.part.pyramid, size, progress);
}

Grid<float> SurfaceSource::mesh_heights() {
    const MeshSettings& meshing = request_->meshing;
    if (meshing.automatic) {
        return heights_at(affordable_size());
    }
    result_->report.emplace_back(tr("Fixed grid"), fmt::format("num {}", meshing.num));
    return sample_fixed_grid(region_.part, meshing.num, meshing.sampling, progress_.part(0.1, 0.6));
}

const Grid<float>* SurfaceSource::resident_heights() const {
    return request_->meshing.automatic && area(region_.part.size) <= max_cells() ? cells().resident()
                                                                                 : nullptr;
}

Polygon SurfaceSource::flood(Grid<float>& heights) const {
    if (!request_->water) {
        return {};
    }
    const Dem& dem = *request_->dem;
    const float level = clamp_to_float(*request_->water);
    std::optional<CellMask> wet;
    if (request_->flood_from) {
        wet = relievo::flood(GroundMetric(request_->dem, place(dem, request_->relief)), level,
                             request_->flood_from, budget_.mask, progress_.silent())
                  .wet;
    }
    const auto may_be_wet = [&](glm::ivec2 cell) {
        const UvPoint uv(glm::mix(region_.uv_bounds.low, region_.uv_bounds.high,
                                  glm::dvec2(to_uv(CellPoint(cell), heights.size()))));
        return !wet || wet->at(dem.nearest_cell(to_cell(uv, dem.size))) != 0;
    };
    Polygon shores = is_print(request_->format) ? shoreline(heights, level, may_be_wet) : Polygon();
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            heights(x, y) = heights(x, y) < level && may_be_wet({x, y}) ? level : heights(x, y);
        }
    }
    return shores;
}

Tin SurfaceSource::refined(const Grid<float>& heights, const QuadMask& footprint) {
    const HeightRange range = region_.placement.range;
    const bool usual = !settings_->max_error && !settings_->max_triangles;
    const std::size_t affordable = budget_.spare() / kBytesATriangle;
    const std::size_t usual_triangles =
        request_->format == ExportFormat::Html ? kWebTriangles : kDefaultMaxTriangles;
    const std::size_t asked = settings_->max_triangles.value_or(usual ? usual_triangles : affordable + 1);
    // Less what the floats of the scan and of the file may round away.
    const double rounding = 3e-7 * (std::max(std::abs(range.low), std::abs(range.high)) + range.span());
    const double bound = settings_->max_error.value_or(usual ? kDefaultErrorFraction * range.span() : 0);
    const TinGoal goal{std::max({bound - rounding, bound / 2, rounding / 4}), std::min(asked, affordable),
                       is_print(request_->format)};
    Tin tin = triangulate(heights, footprint, goal, progress_.part(0.2, 0.8));
    if (tin.error > goal.max_error && asked > affordable) {
        result_->notes.emplace_back(tr("The memory budget holds no more triangles, so the mesh stops short"));
    } else if (tin.error > goal.max_error && settings_->max_error) {
        result_->notes.emplace_back(tr("The triangles ran out before the error was met"));
    }
    const Unit unit = height_unit(region_.part, request_->units);
    result_->report.emplace_back(tr("Error"), fmt::format("{:.6g}{}", tin.error / unit.size,
                                                          unit.symbol.empty() ? tr(" grey") : unit.symbol));
    return tin;
}

Tin SurfaceSource::triangulated(const Grid<float>& heights, const QuadMask& footprint) {
    if (!request_->meshing.automatic) {
        return full_tin(heights, footprint);
    }
    if (!result_->cut) {
        return refined(heights, footprint);
    }
    // No triangle is spent on a void.
    Grid<float> near = heights;
    clear_outside(grown_outline(region_.outline_at(result_->cut.get(), heights.size()), heights.size(), 3),
                  {.size = heights.size()}, near);
    if (range_of(near.cells()).empty()) {
        throw Error(tr("The DEM has no data within the cut."));
    }
    return refined(near, footprint);
}

Tin SurfaceSource::cut_out(const Grid<float>& heights) {
    Tin tin = triangulated(heights, QuadMask(heights));
    if (!result_->cut || tin.corners.empty()) {
        return tin;
    }
    const Lattice lattice(heights.size(), region_.placement.cell_size(heights.size()));
    const ClippedSurface surface(lattice.of(std::move(tin)));
    return surface.piece(
        intersection_of(surface.footprint(),
                        even_odd(lattice.of(region_.outline_at(result_->cut.get(), heights.size())))),
        {}, progress_);
}

} // namespace relievo
