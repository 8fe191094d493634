#include "cli/online.hpp"

#include "cli/commands.hpp"
#include "geo/area.hpp"
#include "io/remote/estimate.hpp"
#include "io/remote/geocoder.hpp"
#include "io/remote/http_client.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/options/parse.hpp"
#include "scene/scene_inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

OnlineSource source_for(std::string_view flag, OnlineSource::Kind kind, std::string_view text) {
    try {
        return Catalogue::load().choose(kind, text);
    } catch (const UsageError& error) {
        throw UsageError(tr("{}: {}.", flag, error.what()));
    }
}

/// Imagery comes unasked only with a source that does too.
void take_imagery(ParsedArguments& arguments, bool usual_source) {
    const std::string& imagery = arguments.online.imagery;
    const bool has_own = arguments.flags.contains("texture") || arguments.flags.contains("no-texture");
    if (says(imagery, "none") || (imagery.empty() && (!usual_source || has_own))) {
        return;
    }
    if (arguments.files.empty() || has_own) {
        throw UsageError(has_own
                             ? tr("--imagery takes the place of --texture. Add other images with --layer.")
                             : tr("--imagery needs a DEM, or --place or --area."));
    }
    set_texture(arguments.scene.layers,
                {source_for("--imagery", OnlineSource::Kind::Imagery, imagery).file()});
}

/// Whoever has given an area in degrees has no use for Web Mercator's metres. Those are this small only in
/// the open sea.
void project_degrees(ParsedArguments& arguments) {
    constexpr Bounds kDegrees{{-360, -90}, {360, 90}};
    const double middle = arguments.scene.dem.import.area.value_or(kDegrees).centre().x;
    const auto project = [&](MapPoint& point) {
        if (kDegrees.contains(point)) {
            point = to_web_mercator({middle + std::remainder(point.x - middle, 360), point.y});
        }
    };
    std::ranges::for_each(arguments.at, project);
    std::ranges::for_each(arguments.scene.text.labels, project, &MapText::Label::at);
    if (arguments.from && arguments.to) {
        project(*arguments.from);
        project(*arguments.to);
    }
    for (const Tool tool : all_tools()) {
        edit_points(arguments.scene.tools, tool,
                    [&](MapPoints& points) { std::ranges::for_each(points, project); });
    }
}

} // namespace

void take_online_flags(ParsedArguments& arguments, bool shown) {
    OnlineArguments& online = arguments.online;
    Scene& scene = arguments.scene;
    const bool located = !online.place.empty() || scene.dem.import.area;
    if (!online.place.empty() && arguments.flags.contains("area")) {
        throw UsageError(tr("Give --place or --area, not both."));
    }
    if (!online.place.empty() && arguments.stored) {
        throw UsageError(tr("A scene has its own ground. To move that, give --area in place of --place."));
    }
    if (!online.source.empty() && (!located || (!arguments.stored && !arguments.files.empty()))) {
        throw UsageError(located ? tr("--source takes the place of a DEM's file.")
                                 : tr("--source needs --place or --area."));
    }
    const bool usual_source = located && arguments.files.empty() && online.source.empty();
    if (usual_source || !online.source.empty()) {
        scene.dem.files = arguments.files = {
            source_for("--source", OnlineSource::Kind::Elevation, online.source).file(online.place)};
    }
    take_imagery(arguments, usual_source && shown);
    if (is_place(scene.dem) && is_zoom_template(scene.dem.files.front())) {
        project_degrees(arguments);
    }
    if (!arguments.stored && is_place(scene.dem) && !arguments.flags.contains("exaggeration") &&
        !arguments.flags.contains("height")) {
        scene.relief.vertical = {};
    }

    const Paths stored = arguments.stored ? addresses_of(*arguments.stored) : Paths();
    std::ranges::copy_if(
        addresses_of(scene), std::back_inserter(online.from_scene),
        [&](const std::filesystem::path& address) { return std::ranges::count(stored, address) > 0; });
}

void require_consent(const OnlineArguments& online) {
    if (!online.from_scene.empty() && !online.consent && !online.offline) {
        throw Error(tr(
            "The scene fetches from {}. Add --online to allow that, or --offline to use only the disk cache.",
            fmt::join(hosts_of(online.from_scene), ", ")));
    }
}

Bounds area_of_place(const std::string& name) {
    const OnlineSource geocoder = Catalogue::load().choose(OnlineSource::Kind::Places, "");
    const std::vector<PlaceMatch> matches = find_places(name, geocoder);
    const PlaceMatch& best = matches.front();
    print_note(tr(
        "The place is {}{}, as --area {}", best.detail.empty() ? best.name : best.name + ", " + best.detail,
        matches.size() > 1 ? tr(" (the first of {} matches)", matches.size()) : "", area_text(best.area)));
    return best.area;
}

void print_estimate(const Sources& sources) {
    const DemInput& dem = sources.dem;
    if (!is_place(dem) || !dem.import.area || HttpClient::shared().offline()) {
        return;
    }
    const Catalogue catalogue = Catalogue::load();
    std::optional<OnlineSource> imagery;
    for (const ImageInput& image : sources.images) {
        imagery = is_zoom_template(image.files.front()) ? catalogue.source_of(image.files.front()) : imagery;
    }
    const PlaceEstimate estimate =
        EstimateQuery{*dem.import.area, catalogue.source_of(dem.files.front(), dem.import), dem.import.zoom,
                      imagery}
            .run({});
    print_note(
        tr("{}. The download is {}, less what is in the cache", estimate.resolution(), estimate.download()));
}

} // namespace relievo
