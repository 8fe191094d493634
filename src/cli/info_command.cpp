#include "analysis/flood.hpp"
#include "analysis/probe.hpp"
#include "cli/commands.hpp"
#include "core/strings.hpp"
#include "export/heightmap.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace relievo {
namespace {

using Json = nlohmann::ordered_json;

/// With the digits that the float has, and not those of its expansion as a double. Null for a void.
Json number(float value) {
    return is_void(value) ? Json() : Json::parse(fmt::format("{}", value));
}

/// What the flags ask about, beyond the DEM itself.
struct Extras {
    Json json = Json::object();
    ReportRows rows;
};

Extras extras_of(const ParsedArguments& arguments, const Terrain& terrain) {
    Extras extras;
    const auto& level = arguments.scene.look.water_level;
    if (!arguments.at && !level) {
        return extras;
    }
    const Dem& dem = *terrain.dem;
    const GroundMetric metric = level ? metric_for(terrain, arguments.scene)
                                      : GroundMetric(terrain.dem, place(dem, arguments.scene.relief));
    const UnitFormatter formatter(metric, arguments.scene.look.units);
    if (arguments.at) {
        const CellPoint cell = dem.locate(*arguments.at);
        const ProbeResult reading = Probe(dem.georeference).read(metric, cell);
        const glm::dvec2 angles = reading.longitude_latitude.value_or(glm::dvec2(kVoid));
        const float stored = dem.cell_at(to_uv(cell, dem.size));
        extras.json["at"] = {{"elevation", number(stored)},
                             {"slope", reading.slope},
                             {"aspect", reading.aspect.value_or(kVoid)},
                             {"latitude", angles.y},
                             {"longitude", angles.x}};
        extras.rows = report_rows(reading, dem.georeference, formatter);
        if (dem.kind == HeightKind::Heightmap) {
            extras.rows.emplace_back("Grey", fmt::format("{}", stored));
        }
    }
    if (level) {
        const Flood water = flood(metric, *level, arguments.scene.tools.flood_from,
                                  MemoryBudget::of(arguments.scene.memory_mib).spare());
        print_coarseness(water.wet);
        if (water.area == 0 && arguments.scene.tools.flood_from) {
            print_note("The point of --flood-from is above the water");
        }
        extras.json["flood"] = {{"area", water.area}, {"volume", water.volume}, {"depth", water.deepest}};
        std::ranges::move(report_rows(water, formatter), std::back_inserter(extras.rows));
    }
    return extras;
}

/// The files of each image that shows, from the bottom.
Json textures_of(const Terrain& terrain) {
    Json textures = Json::array();
    for (const LoadedImage& image : terrain.images) {
        if (image.opened.pixels && !image.input.files.empty()) {
            textures.push_back(std::vector<std::string>(image.input.files.begin(), image.input.files.end()));
        }
    }
    return textures;
}

void print_json(const Terrain& terrain, const std::vector<Remark>& remarks, const Extras& extras) {
    const Dem& dem = *terrain.dem;
    const HeightStats& stats = dem.pyramid->stats();
    const Georeference& place = dem.georeference;
    Json report{{"kind", dem.kind == HeightKind::Measured ? "measured" : "heightmap"},
                {"columns", dem.size.x},
                {"rows", dem.size.y},
                {"min", number(stats.range.low)},
                {"max", number(stats.range.high)},
                {"valid_fraction", stats.valid_fraction},
                {"cell_m", place.cell_m ? Json{place.cell_m->x, place.cell_m->y} : Json()},
                {"crs", place.crs.empty() ? Json() : Json(place.crs)},
                {"notes", Json::array()},
                {"warnings", Json::array()},
                {"textures", textures_of(terrain)}};
    for (const Remark& remark : remarks) {
        report["notes"].push_back(remark.text);
        if (remark.warning) {
            report["warnings"].push_back(remark.text);
        }
    }
    report.update(extras.json);
    fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_text(const Dem& dem, const std::vector<Remark>& remarks, const Extras& extras, Units units) {
    const HeightStats& stats = dem.pyramid->stats();
    const Georeference& place = dem.georeference;
    const bool measured = dem.kind == HeightKind::Measured;
    const Unit up = height_unit(dem, units);
    const Unit along = ground_unit(units);
    const auto height = [&](float stored) { return static_cast<float>(stored / up.size); };
    const auto row = [](std::string_view label, std::string_view value) {
        fmt::print("{}", as_table({{std::string(label), std::string(value)}}));
    };

    row("Kind", measured ? "measured" : "heightmap, grey from 0 to 1");
    row("Cells", fmt::format("{} x {}", dem.size.x, dem.size.y));
    row("Heights", fmt::format("{} to {}{}", height(stats.range.low), height(stats.range.high), up.symbol));
    row("Valid", fmt::format("{:.2f}%", 100 * stats.valid_fraction));
    row("Cell size", place.cell_m ? fmt::format("{:.5g} x {:.5g}{}", place.cell_m->x / along.size,
                                                place.cell_m->y / along.size, along.symbol)
                                  : "unknown");
    row("CRS", place.crs.empty() ? "none" : place.crs);
    for (const auto& [label, value] : extras.rows) {
        row(label, value);
    }
    for (const Remark& remark : remarks) {
        row(remark.warning ? "Warning" : "Note", remark.text);
    }
}

} // namespace

void run_info(const ParsedArguments& arguments) {
    const LoadedScene loaded = load_for(arguments, {.exact = true, .cells_only = true, .as_stored = true});
    const Terrain& terrain = loaded.terrain;
    const std::vector<Remark> remarks = describe_notes(loaded);
    const Extras extras = extras_of(arguments, terrain);
    if (arguments.json) {
        print_json(terrain, remarks, extras);
    } else {
        print_text(*terrain.dem, remarks, extras, arguments.scene.look.units);
    }
}

} // namespace relievo
