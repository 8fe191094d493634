#include "app/commands.hpp"

#include "core/error.hpp"
#include "raster/open.hpp"

#include <fmt/core.h>

namespace relievo {

Sources sources_of(const Call& call, const Progress& progress) {
    if (call.files.size() > 1) {
        return assign_roles(call.files, progress);
    }
    return {.dem = call.files.empty() ? std::filesystem::path() : call.files.front(),
            .texture = call.scene.sources.texture};
}

Terrain load_for(const Call& call, bool exact) {
    return load_terrain(sources_of(call),
                        {.budget = MemoryBudget::of(call.scene.memory_mib), .exact = exact});
}

void print_note(std::string_view note) {
    fmt::print(stderr, "relievo: note: {}\n", note);
}

void print_notes(const Terrain& terrain, const Scene& scene) {
    std::vector<std::string> notes = terrain.notes();
    if (scene.sources.texture.empty() && !terrain.sources.texture.empty()) {
        notes.push_back(fmt::format("{} is taken as the DEM, and {} as its texture",
                                    terrain.sources.dem.filename().string(),
                                    terrain.sources.texture.filename().string()));
    }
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

void check_output(const Call& call) {
    std::vector<std::filesystem::path> inputs = call.files;
    inputs.push_back(call.scene.sources.texture);
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code missing; std::filesystem::equivalent(input, call.output, missing)) {
            throw file_error("write", call.output, "it is also an input");
        }
    }
    if (!std::filesystem::is_directory(std::filesystem::absolute(call.output).parent_path())) {
        throw file_error("write", call.output, "its folder does not exist");
    }
}

} // namespace relievo
