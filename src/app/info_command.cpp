#include "app/commands.hpp"

#include "core/error.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace relievo {
namespace {

using Json = nlohmann::ordered_json;

/// With the digits that the float has, and not those of its expansion as a double. Null for a void.
Json number(float value) {
    return is_void(value) ? Json() : Json::parse(fmt::format("{}", value));
}

float elevation_at(const Dem& dem, glm::dvec2 point, const std::string& name) {
    const glm::dvec2 cell = dem.georeference.to_cell(dem.georeference.wrapped(point));
    const glm::dvec2 last(dem.size - 1);
    if (glm::clamp(cell, glm::dvec2(-0.5), last + 0.5) != cell) {
        const glm::dvec2 from = dem.georeference.to_map({0, 0});
        const glm::dvec2 to = dem.georeference.to_map(last);
        throw Error(fmt::format("{},{} is outside {}, which runs from {:.10g},{:.10g} to {:.10g},{:.10g}.",
                                point.x, point.y, name, from.x, from.y, to.x, to.y));
    }
    return dem.cell_at(cell / last);
}

void print_json(const Dem& dem, const std::vector<std::string>& notes, std::optional<float> elevation) {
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
                {"notes", notes}};
    if (elevation) {
        report["at"] = {{"elevation", number(*elevation)}};
    }
    fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_text(const Dem& dem, const std::vector<std::string>& notes, std::optional<float> elevation) {
    const HeightStats& stats = dem.pyramid->stats();
    const Georeference& place = dem.georeference;
    const bool measured = dem.kind == HeightKind::Measured;
    const std::string_view unit = measured ? " m" : "";
    const auto row = [](std::string_view label, std::string_view value) {
        fmt::print("{:<12}{}\n", label, value);
    };

    row("Kind", measured ? "measured, in metres" : "heightmap, grey from 0 to 1");
    row("Cells", fmt::format("{} x {}", dem.size.x, dem.size.y));
    row("Heights", fmt::format("{} to {}{}", stats.range.low, stats.range.high, unit));
    row("Valid", fmt::format("{:.2f}%", 100 * stats.valid_fraction));
    row("Cell size",
        place.cell_m ? fmt::format("{:.5g} x {:.5g} m", place.cell_m->x, place.cell_m->y) : "unknown");
    row("CRS", place.crs.empty() ? "none" : place.crs);
    if (elevation) {
        row("Elevation", is_void(*elevation) ? "void" : fmt::format("{}{}", *elevation, unit));
    }
    for (const std::string& note : notes) {
        row("Note", note);
    }
}

} // namespace

void run_info(const Call& call) {
    const Terrain terrain = load_for(call, {.exact = true, .as_stored = true});
    std::optional<float> elevation;
    if (call.at) {
        elevation = elevation_at(*terrain.dem, *call.at, short_name(terrain.sources.dem));
    }
    (call.json ? print_json : print_text)(*terrain.dem, notes_in_words(terrain, call.scene), elevation);
}

} // namespace relievo
