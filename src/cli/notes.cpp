#include "cli/commands.hpp"
#include "scene/options/overrides.hpp"
#include "terrain/light/real_sun.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

void describe_sun(std::vector<Remark>& remarks, const Dem& dem, const Scene& scene) {
    const auto sun = RealSun::over(dem, scene.look.time);
    if (sun && !scene.look.time->zone) {
        remarks.push_back({tr("The time has no zone, and is taken as UTC{} from the longitude",
                              zone_text(*sun->time.zone))});
    }
    if (sun && sun->position().altitude < 0 && scene.picture.motion != Motion::Day) {
        remarks.push_back({tr("The sun is down at that time. {}", daytime_text(*sun))});
    }
}

void describe_pair(std::vector<Remark>& remarks, const DemPair& pair, const Scene& scene) {
    for (const Note& note : pair.after().notes) {
        if (note.weight == kWarning || (note.weight == kNotable && note.topic == Topic::HeightUnit)) {
            remarks.push_back(
                {tr("The second DEM: {} (--compare-import)", note.text), note.weight == kWarning});
        }
    }
    std::ranges::for_each(pair.notes(),
                          [&](const Note& note) { remarks.push_back({note.text, note.weight == kWarning}); });
    if (const glm::dvec3 shift = scene.comparison.shift; shift != glm::dvec3(0)) {
        remarks.push_back(
            {tr("The second DEM is moved back by --shift {:.3f},{:.3f},{:.3f}", shift.x, shift.y, shift.z)});
    }
}

} // namespace

std::vector<Remark> describe_notes(const LoadedScene& loaded) {
    const auto& [roles, scene, terrain] = loaded;
    std::vector<Remark> remarks;
    if (!roles.images.empty()) {
        std::vector<std::string> names;
        std::ranges::transform(roles.images, std::back_inserter(names), short_name);
        remarks.push_back(
            {tr("Taken as the DEM: {}. As its {}: {}", terrain.dem->name,
                names.size() > 1 ? tr("layers, from the bottom") : tr("texture"), fmt::join(names, ", "))});
    }
    if (scene.tools.flood_from && !scene.look.water_level) {
        remarks.push_back({tr("--flood-from does nothing without --water")});
    }
    describe_sun(remarks, *terrain.dem, scene);
    std::optional<Topic> topic;
    for (const Note& note : terrain.notes()) {
        if (note.weight != kRoutine) {
            const bool first = std::exchange(topic, note.topic) != note.topic;
            remarks.push_back({first || note.cure ? with_flags(note) : note.text, note.weight == kWarning});
        }
    }
    if (terrain.pair.value) {
        describe_pair(remarks, *terrain.pair.value, scene);
    }
    if (const std::string credit = terrain.credit(scene.layers); !credit.empty()) {
        remarks.push_back({tr("Credit: {}", credit)});
    }
    return remarks;
}

void print_note(std::string_view note) {
    fmt::print(stderr, "relievo: {}\n", tr("note: {}", note));
}

void print_warning(std::string_view warning) {
    fmt::print(stderr, "relievo: {}\n", tr("warning: {}", warning));
}

void print_notes(const LoadedScene& loaded) {
    const auto& [roles, scene, terrain] = loaded;
    for (const Remark& remark : describe_notes(loaded)) {
        (remark.warning ? print_warning : print_note)(remark.text);
    }
    if (scene.relief.vertical.form == VerticalScale::Form::Exaggeration &&
        !place(*terrain.dem, scene.relief).true_scale) {
        print_note(tr("The true scale is unknown, so --exaggeration multiplies height {}", kDefaultHeight));
    }
    if (scene.meshing.automatic && scene.meshing.sampling == Sampling::Nearest) {
        print_note(tr("--sampling applies only to the fixed grid: add --num"));
    }
}

void print_coarseness(const CellMask& mask) {
    if (mask.level > 0) {
        print_note(tr("{}, to stay within --memory", coarseness_of(mask)));
    }
}

} // namespace relievo
