#include "analysis/flood.hpp"
#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "export/heightmap.hpp"
#include "layers/readings.hpp"
#include "terrain/light/real_sun.hpp"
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

    void add(const ReportRows& more) { std::ranges::copy(more, std::back_inserter(rows)); }
};

Json layers_json(const std::vector<LayerReading>& readings) {
    Json layers = Json::array();
    for (const LayerReading& reading : readings) {
        layers.push_back({{"name", reading.name},
                          {"value", number(static_cast<float>(reading.value))},
                          {"text", reading.text}});
    }
    return layers;
}

/// "at" is the last of the points, and "points" has them all.
void add_readings(Extras& extras, const MapPoints& points, const LoadedScene& loaded) {
    const Dem& dem = *loaded.terrain.dem;
    const GroundMetric metric(loaded.terrain.dem, place(dem, loaded.scene.relief));
    const Probe probe(dem.georeference);
    for (const MapPoint point : points) {
        const CellPoint cell = dem.locate(point);
        ProbeResult reading = probe.read(metric, cell);
        reading.layers = read_layers(LayerSources::of(loaded.terrain, loaded.scene), metric, cell);
        const glm::dvec2 angles = reading.longitude_latitude.value_or(glm::dvec2(kVoid));
        const float stored = dem.cell_at(to_uv(cell, dem.size));
        const Json at{{"elevation", number(stored)},
                      {"slope", reading.slope},
                      {"aspect", reading.aspect.value_or(kVoid)},
                      {"latitude", angles.y},
                      {"longitude", angles.x},
                      {"layers", layers_json(reading.layers)}};
        extras.json["at"] = at;
        extras.json["points"].push_back(at);
        extras.add(report_rows(reading, dem.georeference, UnitFormatter(metric, loaded.scene.look.units)));
        if (dem.kind == HeightKind::Heightmap) {
            extras.add({{tr("Grey"), fmt::format("{}", stored)}});
        }
    }
}

void add_flood(Extras& extras, double level, const LoadedScene& loaded) {
    const Scene& scene = loaded.scene;
    const GroundMetric metric = metric_for(loaded.terrain, scene);
    const Flood water = flood_for(metric, level, scene);
    extras.json["flood"] = {{"area", water.area}, {"volume", water.volume}, {"depth", water.deepest}};
    extras.add(report_rows(water, UnitFormatter(metric, scene.look.units)));
}

void add_sun(Extras& extras, const RealSun& sun) {
    const SkyPosition position = sun.position();
    const auto moment = [&](double fraction) {
        return sun.daytime().kind == Daytime::Kind::Ordinary
                   ? Json(time_text({sun.clock_at(fraction), sun.time.zone}))
                   : Json();
    };
    extras.json["sun"] = {{"azimuth", position.azimuth},
                          {"altitude", position.altitude},
                          {"grid_azimuth", sun.on_grid(sun.instant()).azimuth},
                          {"sunrise", moment(0)},
                          {"sunset", moment(1)}};
    extras.add({{tr("Sun"), tr("{:.2f}° from true north, {:.2f}° high", position.azimuth, position.altitude)},
                {tr_in("sunrise and sunset", "Day"), daytime_text(sun)}});
}

Extras extras_of(const ParsedArguments& arguments, const LoadedScene& loaded) {
    Extras extras;
    if (!arguments.at.empty()) {
        add_readings(extras, arguments.at, loaded);
    }
    if (const auto& level = loaded.scene.look.water_level) {
        add_flood(extras, *level, loaded);
    }
    if (const auto sun = RealSun::over(*loaded.terrain.dem, loaded.scene.look.time)) {
        add_sun(extras, *sun);
    }
    return extras;
}

/// The files of each image that shows, from the bottom.
Json textures_of(const Terrain& terrain) {
    Json textures = Json::array();
    for (const LoadedImage& image : terrain.images) {
        if (image.opened.pixels && !image.input.files.empty()) {
            std::ranges::transform(image.input.files,
                                   std::back_inserter(textures.emplace_back(Json::array())), shown_name);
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

    row(tr("Kind"), measured ? tr("measured") : tr("heightmap, grey from 0 to 1"));
    row(tr("Cells"), fmt::format("{} x {}", dem.size.x, dem.size.y));
    row(tr("Heights"), tr("{} to {}", height(stats.range.low), height(stats.range.high)).append(up.symbol));
    row(tr("Valid"), fmt::format("{:.2f}%", 100 * stats.valid_fraction));
    row(tr("Cell size"), place.cell_m ? fmt::format("{:.5g} x {:.5g}{}", place.cell_m->x / along.size,
                                                    place.cell_m->y / along.size, along.symbol)
                                      : tr("unknown"));
    row(tr("CRS"), place.crs.empty() ? tr("none") : place.crs);
    for (const auto& [label, value] : extras.rows) {
        row(label, value);
    }
    for (const Remark& remark : remarks) {
        row(remark.warning ? tr("Warning") : tr("Note"), remark.text);
    }
}

} // namespace

void run_info(const ParsedArguments& arguments) {
    const LoadedScene loaded = with_progress_shown([&](const Progress& progress) {
        return load_for(arguments, {.exact = true, .cells_only = arguments.at.empty(), .as_stored = true},
                        progress);
    });
    const Terrain& terrain = loaded.terrain;
    const std::vector<Remark> remarks = describe_notes(loaded);
    const Extras extras = extras_of(arguments, loaded);
    if (arguments.json) {
        print_json(terrain, remarks, extras);
    } else {
        print_text(*terrain.dem, remarks, extras, arguments.scene.look.units);
    }
}

} // namespace relievo
