#include "cli/commands.hpp"

#include "io/sets/dependencies.hpp"
#include "scene/scene_inputs.hpp"

#include "analysis/tool_results.hpp"
#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/sets/roles.hpp"
#include "scene/options/overrides.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

void require_from_scene(const Paths& files, std::string_view remedy) {
    try {
        std::ranges::for_each(files, require_readable);
    } catch (const Error& error) {
        throw Error(fmt::format("{} If it has moved, {}.", error.what(), remedy));
    }
}

} // namespace

Sources sources_of(const ParsedArguments& arguments, const Progress& progress) {
    Sources sources = arguments.scene.sources;
    if (arguments.files.empty() || !arguments.scene_file.empty() || !sources.texture.empty()) {
        sources.dem = arguments.files;
        return sources;
    }
    Sources sorted = assign_roles(arguments.files, sources.dem_import, true, progress);
    sources.dem = std::move(sorted.dem);
    sources.texture = std::move(sorted.texture);
    return sources;
}

Terrain load_for(const ParsedArguments& arguments, LoadOptions options) {
    if (arguments.stored) {
        require_from_scene(arguments.files, "name it after the scene");
        if (!arguments.flags.contains("texture")) {
            require_from_scene(arguments.scene.sources.texture,
                               "give it with --texture, or else --no-texture");
        }
    }
    options.budget = MemoryBudget::of(arguments.scene.memory_mib);
    return load_terrain(sources_of(arguments), options);
}

std::vector<std::string> describe_notes(const Terrain& terrain, const Scene& scene) {
    std::vector<std::string> notes;
    if (scene.sources.texture.empty() && !terrain.sources.texture.empty()) {
        notes.push_back(fmt::format("Taken as the DEM: {}. As its texture: {}",
                                    short_name(terrain.sources.dem), short_name(terrain.sources.texture)));
    }
    if (scene.tools.flood_from && !scene.look.water_level) {
        notes.emplace_back("--flood-from does nothing without --water");
    }
    std::optional<Topic> topic;
    for (const Note& note : terrain.notes()) {
        if (note.weight != kRoutine) {
            notes.push_back(std::exchange(topic, note.topic) != note.topic ? with_flags(note) : note.text);
        }
    }
    return notes;
}

void print_note(std::string_view note) {
    fmt::print(stderr, "relievo: note: {}\n", note);
}

void print_notes(const Terrain& terrain, const Scene& scene) {
    std::vector<std::string> notes = describe_notes(terrain, scene);
    if (scene.relief.vertical.form == VerticalScale::Form::Exaggeration &&
        !place(*terrain.dem, scene.relief).true_scale) {
        notes.push_back(
            fmt::format("The true scale is unknown, so --exaggeration multiplies height {}", kDefaultHeight));
    }
    if (scene.meshing.automatic && scene.meshing.sampling == Sampling::Nearest) {
        notes.emplace_back("--sampling applies only to the fixed grid: add --num");
    }
    std::ranges::for_each(notes, print_note);
}

void print_coarseness(const CellMask& mask) {
    if (mask.level > 0) {
        print_note(coarseness_of(mask) + ", to stay within --memory");
    }
}

GroundMetric metric_for(const Terrain& terrain, const Scene& scene) {
    GroundMetric metric(terrain.dem, place(*terrain.dem, scene.relief));
    if (!metric.in_metres()) {
        print_note(
            fmt::format("The true scale is unknown, so {} are in scene units (--cell-size{})",
                        terrain.dem->kind == HeightKind::Measured ? "distances" : "distances and elevations",
                        terrain.dem->kind == HeightKind::Measured ? "" : ", --elevation-range"));
    }
    return metric;
}

void check_outputs(const ParsedArguments& arguments, const Paths& outputs) {
    Paths inputs = inputs_of(arguments.scene);
    std::ranges::copy(arguments.files, std::back_inserter(inputs));
    inputs.insert(inputs.end(), {arguments.scene_file, arguments.track});
    check_outputs(outputs, inputs);
}

} // namespace relievo
