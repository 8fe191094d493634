#include "cli/commands.hpp"

#include "cli/online.hpp"
#include "cli/progress_line.hpp"
#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/dependencies.hpp"
#include "io/sets/roles.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/scene_inputs.hpp"
#include "terrain/light/real_sun.hpp"
#include "workspace/pending_dem.hpp"

namespace relievo {
namespace {

void require_from_scene(const Paths& files, std::string_view remedy) {
    try {
        std::ranges::for_each(files, require_readable);
    } catch (const Error& error) {
        throw Error(tr("{} If it has moved, {}.", error.what(), remedy));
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
    // These two go by the slopes of a coarse level, which picked cells would make rougher.
    options.cells_only &= loaded.scene.relief.vertical.form != VerticalScale::Form::Auto &&
                          std::ranges::count(loaded.scene.layers, LayerKind::Materials, &Layer::kind) == 0;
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
