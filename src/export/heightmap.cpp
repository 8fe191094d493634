#include "export/heightmap.hpp"

#include "core/round_step.hpp"
#include "core/translation.hpp"
#include "terrain/heights/resample.hpp"
#include "terrain/heights/void_fill.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

namespace relievo {
namespace {

constexpr double kTopLevel = 65535;
constexpr std::array kUnitySides{33, 65, 129, 257, 513, 1025, 2049, 4097};
constexpr std::array kUnrealSides{127, 253, 505, 1009, 2017, 4033, 8129};
constexpr std::array kGodotSides{64, 128, 256, 512, 1024, 2048, 4096, 8192};

glm::dvec2 spacing_of(const Heightmap& map) {
    return map.extent / glm::dvec2(map.heights.size() - 1);
}

/// Terrain3D has 16 regions from the origin to an edge, and they start with 256 vertices a side.
constexpr int kGodotRegions = 16;
constexpr int kGodotUsualSide = kGodotRegions * 256;

double godot_spacing(const Heightmap& map) {
    return map.heights.columns() >= map.heights.rows() ? spacing_of(map).x : spacing_of(map).y;
}

std::string figure(double value) {
    return fmt::format("{:.7g}", value);
}

} // namespace

std::span<const int> legal_sides(Engine engine) {
    return std::array<std::span<const int>, 4>{{{}, kUnitySides, kUnrealSides, kGodotSides}}.at(
        static_cast<int>(engine));
}

glm::ivec2 heightmap_size(const ExportRegion& region, Engine engine, std::optional<int> side,
                          glm::ivec2 tiles) {
    const glm::ivec2 cells = (region.part.size + tiles - 2) / tiles + 1;
    const int longer = std::max(cells.x, cells.y);
    const auto scaled = [&](glm::dvec2 shape) {
        return glm::max(glm::ivec2(glm::round(shape / std::max(shape.x, shape.y) * (*side - 1.0))) + 1, 2);
    };
    if (engine == Engine::None) {
        return side ? scaled(cells - 1) : cells;
    }
    const std::span<const int> legal = legal_sides(engine);
    if (side && std::ranges::count(legal, *side) == 0) {
        throw UsageError(tr("{} takes heightmaps of {} a side, not {}.",
                            kEngines.at(static_cast<int>(engine)).label, fmt::join(legal, ", "), *side));
    }
    const int wanted = engine == Engine::Godot ? std::min(longer, kGodotUsualSide) : longer;
    side = side.value_or(
        std::ranges::min(legal, {}, [&](int each) { return std::abs(std::log(1.0 * each / wanted)); }));
    // Godot's cells are square, where the other two stretch a square grid.
    return engine == Engine::Godot ? scaled(region.placement.extent / glm::dvec2(tiles)) : glm::ivec2(*side);
}

Heightmap make_heightmap(Grid<float> heights, HeightRange found, const ExportRegion& region,
                         const ExportSettings& settings) {
    const Placement& placement = region.placement;
    const double unit = placement.true_scale.value_or(1);

    const Georeference place = region.place_at(heights.size());
    Heightmap map{.heights = std::move(heights),
                  .place = place,
                  .extent = placement.extent / unit,
                  .engine = settings.engine,
                  .unit = WrittenUnit::of(region.part.kind, settings.unit_m),
                  .uv_bounds = region.uv_bounds};
    double bottom = 0;
    if (region.part.kind == HeightKind::Measured) {
        map.range = {found.low, found.low + (found.span() > 0 ? found.span() : 1)};
        bottom = placement.true_scale ? found.low : placement.y_of(found.low);
    }
    map.elevation = {bottom, bottom + ((map.range[1] - map.range[0]) * placement.scale / unit)};
    return map;
}

Heightmaps tile_heightmap(const ExportRegion& region, const ExportSettings& settings, glm::ivec2 all,
                          bool fill_voids, std::size_t budget, const Progress& progress) {
    const auto pyramid = fill_voids
                             ? std::make_shared<const Pyramid>(with_every_void_filled(region.part.pyramid),
                                                               PyramidOptions{.budget = budget}, progress)
                             : region.part.pyramid;
    // An estimate from overviews would cut off the summits.
    const Pyramid& own_cells = *region.part.pyramid;
    const HeightRange range =
        own_cells.stats().exact
            ? own_cells.stats().range
            : Pyramid(own_cells.shared_source(), {.budget = budget, .exact = true}, progress.silent())
                  .stats()
                  .range;
    const auto make = [=](glm::ivec2 tile, const Progress& making) {
        const CellRect own{tile * (all - 1) / settings.tiles, (tile + 1) * (all - 1) / settings.tiles + 1};
        const CellRect around = own.grown(1).clipped(full_rect(all));
        Heightmap map = make_heightmap(sample_part(*pyramid, all, around, making), range, region, settings);
        const glm::dvec2 spacing = map.extent / glm::dvec2(all - 1);
        if (settings.engine != Engine::None) {
            map.extent = spacing * glm::dvec2(around.size() - 1);
            map.normals = normal_map(map).crop(own.moved(-around.begin));
        }
        map.heights = map.heights.crop(own.moved(-around.begin));
        map.extent = spacing * glm::dvec2(own.size() - 1);
        map.place = region.place_at(all).part(own);
        const auto uv_of = [&](glm::ivec2 sample) {
            return glm::mix(region.uv_bounds.low, region.uv_bounds.high,
                            glm::dvec2(sample) / glm::dvec2(all - 1));
        };
        map.uv_bounds = {uv_of(own.begin), uv_of(own.end - 1)};
        return map;
    };
    return {settings.tiles, std::make_shared<Heightmap>(make({0, 0}, progress)), make};
}

void fill_levels(const Heightmap& map, int row, std::span<std::uint16_t> levels) {
    // Unity puts the first row at z = 0, which is its south.
    const auto heights = map.heights.row(map.engine == Engine::Unity ? map.heights.rows() - 1 - row : row);
    std::ranges::transform(heights, levels.begin(), [&](float height) {
        return static_cast<std::uint16_t>(std::lround(
            kTopLevel * std::clamp((height - map.range[0]) / (map.range[1] - map.range[0]), 0.0, 1.0)));
    });
}

std::string envi_header(const Heightmap& map) {
    std::string header =
        fmt::format("ENVI\nsamples = {}\nlines = {}\nbands = 1\nheader offset = 0\n"
                    "file type = ENVI Standard\ndata type = 12\ninterleave = bsq\nbyte order = 0\n",
                    map.heights.columns(), map.heights.rows());
    if (map.engine != Engine::None) {
        const glm::dvec2 spacing = spacing_of(map);
        header += fmt::format("map info = {{Arbitrary, 1, 1, 0, 0, {}, {}, units=Meters}}\n"
                              "data gain values = {{{}}}\ndata offset values = {{{}}}\n",
                              spacing.x, map.engine == Engine::Unity ? -spacing.y : spacing.y,
                              (map.elevation[1] - map.elevation[0]) / kTopLevel, map.elevation[0]);
    }
    if (!map.place.credit.empty()) {
        header += fmt::format("description = {{{}}}\n", replaced(map.place.credit, "}", ")"));
    }
    return header;
}

Image normal_map(const Heightmap& map) {
    const Grid<float>& heights = map.heights;
    const glm::dvec2 steepening = (map.elevation[1] - map.elevation[0]) / (map.range[1] - map.range[0]) /
                                  spacing_of(map) * glm::dvec2(-1, map.engine == Engine::Unreal ? -1 : 1);
    Image normals(heights.size());
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            const glm::ivec2 before = glm::max(glm::ivec2(x, y) - 1, 0);
            const glm::ivec2 after = glm::min(glm::ivec2(x, y) + 1, heights.size() - 1);
            const glm::dvec2 rise(heights(after.x, y) - heights(before.x, y),
                                  heights(x, after.y) - heights(x, before.y));
            normals(x, y) = {glm::normalize(glm::dvec3(rise / glm::dvec2(after - before) * steepening, 1)) *
                                     127.5 +
                                 127.999,
                             255};
        }
    }
    return normals;
}

double engine_scale(const Heightmap& map) {
    double most = std::numeric_limits<double>::infinity();
    double least = 0;
    if (map.engine == Engine::Unity) {
        most = std::min(100'000 / std::max(map.extent.x, map.extent.y),
                        9999 / (map.elevation[1] - map.elevation[0]));
    } else if (map.engine == Engine::Godot) {
        most = 100 / godot_spacing(map);
        least = 0.25 / godot_spacing(map);
    }
    if (least > 1) {
        return 1 / round_step(1 / least);
    }
    return most < 1 ? round_step(most) : 1;
}

ReportRows import_settings(const Heightmap& map) {
    const glm::ivec2 size = map.heights.size();
    const double scale = engine_scale(map);
    const glm::dvec2 spacing = spacing_of(map);
    const glm::dvec2 elevation = map.elevation * scale;
    const double level = (elevation[1] - elevation[0]) / kTopLevel;
    switch (map.engine) {
    case Engine::Unity: // Its heights are value / 65536.
        return {{"Depth", "Bit 16"},
                {"Resolution", std::to_string(size.x)},
                {"Byte Order", "Windows"},
                {"Flip Vertically", "off"},
                {"Terrain Size X", figure(map.extent.x * scale)},
                {"Terrain Size Y", figure(65536 * level)},
                {"Terrain Size Z", figure(map.extent.y * scale)},
                {"Position Y", figure(elevation[0])}};
    case Engine::Unreal: // In centimetres. At a scale of 1 a level is 1/128, and 32768 is zero.
        return {{"Resolution", fmt::format("{} x {}", size.x, size.y)},
                {"Scale X", figure(100 * spacing.x)},
                {"Scale Y", figure(100 * spacing.y)},
                {"Scale Z", figure(100 * 128 * level)},
                {"Location Z", figure(100 * (map.elevation[0] + (32768 * level)))}};
    case Engine::Godot:
        return {{"Importer", "Terrain3D"},
                {"R16 Size", fmt::format("{}, {}", size.x, size.y)},
                {"R16 Range", fmt::format("{}, {}", figure(elevation[0]), figure(elevation[1]))},
                {"Vertex Spacing", figure(godot_spacing(map) * scale)},
                {"Region Size", std::to_string(std::max({size.x, size.y, kGodotUsualSide}) / kGodotRegions)}};
    case Engine::None:
        break;
    }
    return {{tr("Black"), figure(map.range[0])}, {tr("White"), figure(map.range[1])}};
}

} // namespace relievo
