#include "app/commands.hpp"

#include "analysis/findings.hpp"
#include "app/outputs.hpp"
#include "core/error.hpp"
#include "raster/input_file.hpp"
#include "raster/roles.hpp"
#include "scene/overrides.hpp"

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

Sources sources_of(const Call& call, const Progress& progress) {
    Sources sources = call.scene.sources;
    if (call.files.empty() || !call.scene_file.empty() || !sources.texture.empty()) {
        sources.dem = call.files;
        return sources;
    }
    Sources sorted = assign_roles(call.files, sources.dem_import, true, progress);
    sources.dem = std::move(sorted.dem);
    sources.texture = std::move(sorted.texture);
    return sources;
}

Terrain load_for(const Call& call, LoadOptions options) {
    if (call.stored) {
        require_from_scene(call.files, "name it after the scene");
        if (!call.flags.contains("texture")) {
            require_from_scene(call.scene.sources.texture, "give it with --texture, or else --no-texture");
        }
    }
    options.budget = MemoryBudget::of(call.scene.memory_mib);
    return load_terrain(sources_of(call), options);
}

std::vector<std::string> notes_in_words(const Terrain& terrain, const Scene& scene) {
    std::vector<std::string> notes;
    if (scene.sources.texture.empty() && !terrain.sources.texture.empty()) {
        notes.push_back(fmt::format("Taken as the DEM: {}. As its texture: {}",
                                    short_name(terrain.sources.dem), short_name(terrain.sources.texture)));
    }
    if (scene.inspection.flood_from && !scene.look.water_level) {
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
    std::vector<std::string> notes = notes_in_words(terrain, scene);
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

Ruler ruler_for(const Terrain& terrain, const Scene& scene) {
    Ruler ruler(terrain.dem, place(*terrain.dem, scene.relief));
    if (!ruler.in_metres()) {
        print_note(
            fmt::format("The true scale is unknown, so {} are in scene units (--cell-size{})",
                        terrain.dem->kind == HeightKind::Measured ? "distances" : "distances and elevations",
                        terrain.dem->kind == HeightKind::Measured ? "" : ", --elevation-range"));
    }
    return ruler;
}

void check_output(const Call& call, const std::filesystem::path& output) {
    check_output(output, call.files, call.scene.sources.texture);
}

} // namespace relievo
