#include "cli/commands.hpp"

#include "cli/online.hpp"
#include "cli/progress_line.hpp"
#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/dependencies.hpp"
#include "io/sets/roles.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/options/overrides.hpp"
#include "terrain/light/real_sun.hpp"
#include "workspace/pending_dem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

void require_from_scene(const Paths& files, std::string_view remedy) {
    try {
        std::ranges::for_each(files, require_readable);
    } catch (const Error& error) {
        throw Error(tr("{} If it has moved, {}.", error.what(), remedy));
    }
}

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

FileRoles roles_of(const ParsedArguments& arguments, const Progress& progress) {
    DemImport import = arguments.scene.dem.import;
    if (!arguments.online.place.empty()) {
        import.area = area_of_place(arguments.online.place);
    }
    if (arguments.files.empty() || !arguments.scene_file.empty() || arguments.flags.contains("texture")) {
        return {.dem = arguments.files, .import = {.area = import.area}};
    }
    return assign_roles(arguments.files, import, true, progress);
}

LoadedScene load_for(const ParsedArguments& arguments, LoadOptions options, const Progress& progress) {
    require_consent(arguments.online);
    if (arguments.stored) {
        require_from_scene(arguments.files, tr("name it after the scene"));
        for (const Layer& layer : arguments.scene.layers) {
            if (layer.is_image() && !arguments.flags.contains("texture") &&
                !arguments.flags.contains("layer")) {
                require_from_scene(layer.image.files,
                                   &layer == find_texture(arguments.scene.layers)
                                       ? tr("give it with --texture, or else --no-texture")
                                       : tr("open the scene in the window, or else add --no-texture"));
            }
        }
    }
    const Progress loading = fetch_files(arguments.files, progress);
    LoadedScene loaded{.roles = roles_of(arguments, loading.silent())};
    loaded.scene = PendingDem(loaded.roles).applied_to(arguments.scene);
    options.budget = MemoryBudget::of(loaded.scene.memory_mib);
    Sources sources = sources_of(loaded.scene);
    if (arguments.heights_only) {
        sources.images.clear();
        loaded.roles.images.clear();
    }
    print_estimate(sources);
    loaded.terrain = load_terrain(sources, options, loading);
    if (loaded.scene.look.time && !loaded.terrain.dem->site()) {
        throw Error(tr("{} If it has coordinates, name their system with --crs.", tr(kNoSite)));
    }
    return loaded;
}

LoadedScene load_heights_for(ParsedArguments arguments) {
    arguments.heights_only = true;
    return with_progress_shown(
        [&](const Progress& progress) { return load_for(arguments, {.cells_only = true}, progress); });
}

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

GroundMetric metric_for(const Terrain& terrain, const Scene& scene) {
    GroundMetric metric(terrain.dem, place(*terrain.dem, scene.relief));
    if (!metric.in_metres()) {
        print_note(terrain.dem->kind == HeightKind::Measured
                       ? tr("The true scale is unknown, so distances are in scene units (--cell-size)")
                       : tr("The true scale is unknown, so distances and elevations are in scene units "
                            "(--cell-size, --elevation-range)"));
    }
    return metric;
}

Flood flood_for(const GroundMetric& metric, double level, const Scene& scene) {
    Flood water = flood(metric, level, scene.tools.flood_from, MemoryBudget::of(scene.memory_mib).spare());
    print_coarseness(water.wet);
    if (water.area == 0 && scene.tools.flood_from) {
        print_note(tr("The point of --flood-from is above the water"));
    }
    return water;
}

void check_outputs(const ParsedArguments& arguments, const Paths& outputs) {
    Paths inputs = inputs_of(arguments.scene);
    std::ranges::copy(arguments.files, std::back_inserter(inputs));
    inputs.insert(inputs.end(), {arguments.scene_file, arguments.track});
    check_outputs(outputs, inputs);
}

} // namespace relievo
