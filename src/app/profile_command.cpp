#include "analysis/profile.hpp"
#include "app/commands.hpp"
#include "core/output_file.hpp"
#include "terrain/overlay.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

Points path_of(const Call& call, const Dem& dem) {
    if (!call.track.empty()) {
        const Overlay overlay = load_overlay(call.track, dem, 0);
        if (overlay.tracks.empty()) {
            throw file_error("follow", call.track, "it has no line on the DEM");
        }
        if (const std::size_t count = overlay.tracks.size(); count > 1 || overlay.tracks.front().parts > 1) {
            print_note(fmt::format("Following {}{}",
                                   count > 1 ? fmt::format("the longest of {} lines: ", count) : "",
                                   overlay.tracks.front().name));
        }
        return overlay.tracks.front().points;
    }
    Points path = call.from ? Points{*call.from, *call.to} : call.scene.inspection.path;
    for (const glm::dvec2 point : call.from ? path : Points()) {
        std::ignore = dem.locate(point);
    }
    return path;
}

} // namespace

void run_profile(const Call& call) {
    if (!call.from && call.track.empty() && call.scene.inspection.path.size() < 2) {
        throw UsageError("A profile needs --from and --to, a --path of two points or more, or a --track.");
    }
    if (!call.output.empty()) {
        check_output(call, call.output);
    }
    const Terrain terrain = load_for(call, {.cells_only = true});
    print_notes(terrain, call.scene);
    const Ruler ruler = ruler_for(terrain, call.scene);
    const Profile profile = profile_along(ruler, path_of(call, *terrain.dem));
    if (profile.elevations.empty()) {
        print_note("The DEM has no data along this path");
    }
    const std::string csv = to_csv(profile, ruler, call.scene.look.units);
    if (call.output.empty()) {
        fmt::print("{}", csv);
        return;
    }
    write_whole(call.output, csv);
    fmt::print("{}", as_table(in_words(profile, Wording(ruler, call.scene.look.units))));
}

} // namespace relievo
