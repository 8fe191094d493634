#include "analysis/profile.hpp"
#include "cli/commands.hpp"
#include "core/translation.hpp"
#include "io/vectors/vector_file.hpp"
#include "platform/output_file.hpp"
#include "terrain/overlay.hpp"

#include <fmt/format.h>

#include <tuple>

namespace relievo {
namespace {

MapPoints path_of(const ParsedArguments& arguments, const Dem& dem) {
    if (!arguments.track.empty()) {
        const auto tracks = tracks_of(read_features(arguments.track, dem.georeference), dem.georeference);
        if (tracks.empty()) {
            throw file_error("follow", arguments.track, tr("it has no line on the DEM"));
        }
        if (const std::size_t count = tracks.size(); count > 1 || tracks.front().parts > 1) {
            print_note(tr("Following {}{}", count > 1 ? tr("the longest of {} lines: ", count) : "",
                          tracks.front().name));
        }
        return tracks.front().points;
    }
    MapPoints path = arguments.from ? MapPoints{*arguments.from, *arguments.to} : arguments.scene.tools.path;
    for (const MapPoint point : arguments.from ? path : MapPoints()) {
        std::ignore = dem.locate(point);
    }
    return path;
}

} // namespace

void run_profile(const ParsedArguments& arguments) {
    if (!arguments.from && arguments.track.empty() && arguments.scene.tools.path.size() < 2) {
        throw UsageError(
            tr("A profile needs --from and --to, a --path of two points or more, or a --track."));
    }
    if (!arguments.output.empty()) {
        check_outputs(arguments, {arguments.output});
    }
    const LoadedScene loaded = load_heights_for(arguments);
    print_notes(loaded);
    const Terrain& terrain = loaded.terrain;
    const GroundMetric metric = metric_for(terrain, arguments.scene);
    Profile profile = profile_along(metric, path_of(arguments, *terrain.dem));
    if (terrain.pair.value) {
        add_after(profile, metric, *terrain.pair.value, arguments.scene.comparison.shift);
    }
    if (profile.elevations.empty()) {
        print_note(tr("The DEM has no data along this path"));
    }
    const std::string csv = to_csv(profile, metric, arguments.scene.look.units);
    if (arguments.output.empty()) {
        fmt::print("{}", csv);
        return;
    }
    write_whole(arguments.output, csv);
    constexpr std::size_t kMaxLegs = 50;
    const UnitFormatter formatter(metric, arguments.scene.look.units);
    fmt::print("{}{}", as_table(report_rows(profile, formatter)),
               as_table(leg_rows(profile.route, formatter, kMaxLegs)));
}

} // namespace relievo
