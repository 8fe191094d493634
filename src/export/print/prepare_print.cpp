#include "export/print/prepare_print.hpp"

#include "core/translation.hpp"
#include "mesh/gaps.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

namespace relievo {
namespace {

void fill_voids(Grid<float>& heights, const Dem& dem, const Bounds& uv_bounds, Export& result) {
    constexpr std::size_t kMaxSamples = 2'000'000;
    const std::size_t voids = count_voids(heights.cells());
    if (voids == 0) {
        return;
    }
    const int level = level_within(dem.size, kMaxSamples);
    fill_gaps_in(heights, dem.pyramid->read(level, full_rect(level_size(dem.size, level))).heights,
                 uv_bounds);
    if (count_voids(heights.cells()) < voids) {
        result.notes.emplace_back(tr("The gaps in its data are filled"));
    }
}

/// To the scale that is asked for, or else so that the ground has the scene's size, whatever voids lie round
/// it.
void scale_print(ExportRegion& region, const ExportRequest& request, const QuadMask& footprint,
                 glm::ivec2 samples) {
    const CellRect ground = footprint.extent();
    const Placement& placement = region.placement;
    if (ground.empty()) {
        throw Error(tr("This grid misses all the ground: try a larger num."));
    }
    if (const auto& scale = request.settings.map_scale) {
        if (!placement.true_scale) {
            throw Error(
                tr("The true scale is unknown, so a print cannot have a map scale: give the DEM a cell "
                   "size and an elevation range."));
        }
        region.enlarge(1000 / *scale / *placement.true_scale);
        if (placement.size() < kSizeLimits.low || placement.size() > kSizeLimits.high) {
            throw Error(tr("At that scale the print would be {:.3g} mm across.", placement.size()));
        }
    } else if (!request.cut) {
        const glm::dvec2 size = glm::dvec2(ground.size()) * placement.cell_size(samples);
        region.enlarge(request.relief.size / std::max(size.x, size.y));
    }
}

/// The lines of one layer that come near the region. Its colour is that of the first.
PrintSource::Track track_of(const Polylines& lines, const ExportRegion& region, glm::ivec2 samples) {
    const Bounds near = Bounds{glm::dvec2(0), samples - 1}.grown(glm::dvec2(samples) / 4.0);
    PrintSource::Track track;
    for (const Polylines::Run& run : lines.runs) {
        for (std::size_t i = run.first + 1; i < run.first + run.count; ++i) {
            const glm::dvec2 from = region.cell_at(lines.points[i - 1], samples);
            const glm::dvec2 to = region.cell_at(lines.points[i], samples);
            const auto part = near.clip(from, to);
            if (!part) {
                continue;
            }
            track.colour = track.lines.empty() ? run.colour : track.colour;
            if (track.lines.empty() || glm::dvec2(track.lines.back().back()) != from) {
                track.lines.push_back({CellPoint(glm::mix(from, to, part->enter))});
            }
            track.lines.back().emplace_back(glm::mix(from, to, part->leave));
        }
    }
    return track;
}

void describe_print(const Print& print, const ExportRequest& request, const ExportRegion& region,
                    Export& result) {
    const auto add = [&](std::string label, std::string value) {
        result.report.emplace_back(std::move(label), std::move(value));
    };
    const auto sides = [](const glm::dvec3& size) {
        return fmt::format("{:.1f} × {:.1f} × {:.1f} mm", size.x, size.y, size.z);
    };
    const Placement& placement = region.placement;
    const Box whole = print.bounds();
    add(tr("Size"), sides(whole.high - whole.low));
    if (print.count != glm::ivec2(1)) {
        glm::dvec3 largest(0);
        std::ranges::for_each(
            print.tiles, [&](const PrintTile& tile) { largest = glm::max(largest, tile.bounds().high); });
        add(tr("Tiles"), tr("{} of {} × {}", print.tiles.size(), print.count.x, print.count.y));
        add(tr("Largest tile"), sides(largest));
    }
    add(tr("Relief"), tr("{:.3g} mm, base {:.3g}", print.relief, *request.settings.base_mm));
    add(tr("Datum"),
        fmt::format("{:.7g}{}", print.datum, region.part.kind == HeightKind::Measured ? " m" : tr(" grey")));
    if (placement.true_scale) {
        add(tr("Map scale"), "1:" + with_thousands(std::llround(1000 / *placement.true_scale)));
        add(tr("Exaggeration"), fmt::format("{:.3g}×", placement.scale / *placement.true_scale));
    }
    std::ranges::copy(print.notes, std::back_inserter(result.notes));
    if (*request.settings.base_mm < request.settings.nozzle_mm) {
        result.notes.push_back(tr("Its base is thinner than a {:g} mm nozzle", request.settings.nozzle_mm));
    }
    const double size = std::max(whole.high.x - whole.low.x, whole.high.y - whole.low.y);
    if (print.relief == 0 && request.water >= placement.range.high) {
        result.notes.emplace_back(tr("All of its ground is under the water"));
    }
    if (print.tiles.size() == 1 && request.settings.joints != Joints::None) {
        result.notes.emplace_back(tr("It is one tile, so it has no joints"));
    }
    if (print.relief > 0 && print.relief < 0.03 * size) {
        const double times = 0.1 * size / print.relief;
        result.notes.push_back(tr("It is nearly flat. {} would give about {:.2g} mm of relief",
                                  placement.true_scale
                                      ? tr("An exaggeration of {:.0f}",
                                           std::max(1.0, times * placement.scale / *placement.true_scale))
                                      : tr("{:.0f} times the height", times),
                                  times * print.relief));
    }
}

} // namespace

void prepare_print(const ExportRequest& request, SurfaceSource& source, Export& result,
                   const Progress& progress) {
    const ExportSettings& settings = request.settings;
    ExportRegion& region = source.region();
    Grid<float> heights = source.mesh_heights();
    if (!settings.keep_holes) {
        fill_voids(heights, *request.dem, region.uv_bounds, result);
    }
    const QuadMask footprint(heights);
    scale_print(region, request, footprint, heights.size());

    PrintSource print{.cell_mm = region.placement.cell_size(heights.size()),
                      .mm_per_height = region.placement.scale,
                      .settings = settings,
                      .outline = region.outline_at(result.cut.get(), heights.size()),
                      .water = source.flood(heights),
                      .water_level = request.water.value_or(0),
                      .name = request.name,
                      .coloured = request.format == ExportFormat::ThreeMf};
    for (const auto& lines : request.tracks) {
        if (PrintSource::Track track = track_of(*lines, region, heights.size());
            !track.lines.empty() && settings.track_height_mm > 0) {
            print.tracks.push_back(std::move(track));
        }
    }
    if (!print.tracks.empty()) {
        result.report.emplace_back(
            tr("Track"), tr("{:g} mm wide, {:g} high", settings.track_width_mm, settings.track_height_mm));
    }
    print.surface = source.triangulated(heights, footprint);
    heights = {};
    describe_print(result.content.emplace<Print>(make_print(std::move(print), progress)), request, region,
                   result);
}

} // namespace relievo
