#include "cli/commands.hpp"
#include "cli/headless_scene.hpp"
#include "cli/progress_line.hpp"
#include "core/translation.hpp"
#include "export/data_export.hpp"
#include "export/exporter.hpp"
#include "export/save_export.hpp"
#include "layers/vector_paint.hpp"
#include "platform/process.hpp"
#include "scene/scene_inputs.hpp"
#include "workspace/web_ground.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

/// What a scene has stored for another kind of export gives way to the flags and to the output's name.
Scene scene_to_export(const ParsedArguments& arguments, ExportFormat format) {
    Scene scene = arguments.scene;
    ExportSettings& settings = scene.exporting;
    if (!arguments.flags.contains("max-error") && !arguments.flags.contains("max-triangles")) {
        if (!scene.meshing.automatic) {
            settings.max_error.reset();
            settings.max_triangles.reset();
        }
    } else if (!arguments.flags.contains("num") && (settings.max_error || settings.max_triangles)) {
        scene.meshing.automatic = true;
    }
    if (!arguments.flags.contains("engine") && !suits(settings.engine, format)) {
        settings.engine = Engine::None;
    }
    if (format >= ExportFormat::Png && !arguments.flags.contains("tiles") &&
        is_print(target_of(arguments.scene.exporting).format)) {
        settings.tiles = {1, 1};
    }
    return scene;
}

/// A scene's own gives way to the output's name.
Product product_for(const ParsedArguments& arguments) {
    const Product asked = arguments.scene.exporting.product;
    if (suits(asked, arguments.output)) {
        return asked;
    }
    if (arguments.flags.contains("product") && asked != Product::Terrain) {
        throw UsageError(tr("The name for --product {} must end in {}.",
                            kProducts.at(static_cast<std::size_t>(asked)).key,
                            fmt::join(split(target_of({.product = asked}).extensions, " "), tr(" or "))));
    }
    constexpr std::array kByName{Product::Terrain, Product::Contours, Product::Marks};
    return *std::ranges::find_if(kByName, [&](Product each) { return suits(each, arguments.output); });
}

void export_data(const ParsedArguments& arguments, Product product) {
    check_outputs(arguments, {arguments.output});
    ParsedArguments reading = arguments;
    reading.heights_only = true;
    LoadedScene loaded =
        with_progress_shown([&](const Progress& progress) { return load_for(reading, {}, progress); });
    print_notes(loaded);
    loaded.scene.exporting.product = product;
    const DataExport data(loaded.terrain.dem, loaded.scene,
                          Cut::of(CutRequest::of(loaded.terrain, loaded.scene)).get());
    std::ranges::for_each(data.notes(), print_note);
    const ReportRows rows = with_progress_shown([&](const Progress& progress) {
        data.write(arguments.output, progress);
        return data.report();
    });
    fmt::print("{}{}", as_table(rows), as_table({{tr("Wrote"), arguments.output.string()}}));
}

/// The lines of the vector layers, for a print.
std::vector<std::shared_ptr<const Polylines>> tracks_for(const Terrain& terrain, const Layers& layers,
                                                         ExportFormat format) {
    std::vector<std::shared_ptr<const Polylines>> tracks;
    if (is_print(format)) {
        require_vectors(terrain, layers);
    }
    for (const Layer& layer : layers) {
        if (layer.is_vector() && layer.visible && is_print(format)) {
            tracks.push_back(
                make_overlay(VectorPaint::of(layer, terrain, 0).value(), layer.style, *terrain.dem).lines);
        } else if (layer.is_vector() && layer.visible) {
            print_note(tr("{} is left out, apart from any fill: only a print has tracks",
                          short_name(layer.image.files)));
        }
    }
    return tracks;
}

void export_terrain(const ParsedArguments& arguments, const Terrain& terrain, const Scene& scene,
                    const ExportRequest& request, const WebGround& ground) {
    Paths files;
    const Export prepared = with_progress_shown([&](const Progress& progress) {
        Export result = prepare_export(request, progress.part(0, 0.6));
        files = export_files(result, arguments.output);
        check_outputs(arguments, files);
        save_export(result, terrain, scene, ground, arguments.output, progress.part(0.6, 1));
        return result;
    });
    std::ranges::for_each(prepared.notes, print_note);
    if (const std::string note = leftovers_note(files, arguments.output, inputs_of(scene)); !note.empty()) {
        print_note(note);
    }
    ReportRows rows = prepared.report;
    std::ranges::for_each(
        files, [&](const std::filesystem::path& file) { rows.emplace_back(tr("Wrote"), file.string()); });
    fmt::print("{}", as_table(rows));
}

/// A page's light is the screen's, so unlike any other export it needs OpenGL.
std::pair<LoadedScene, WebGround> load_and_light(const ParsedArguments& arguments) {
    HeadlessScene headless(arguments);
    headless.print_text_notes();
    WebGroundRenderer ground(headless.terrain, headless.scene, headless.tool_runner.overlays().placed());
    for (ProgressLine line; !ground.step(headless.terrain, true);) {
        line.show(ground.progress());
    }
    return {{.scene = headless.scene, .terrain = headless.terrain.terrain()}, ground.take()};
}

void export_page(const ParsedArguments& arguments) {
    const auto [loaded, ground] = load_and_light(arguments);
    release_free_memory(); // That of the renderer and its tiles.
    export_terrain(arguments, loaded.terrain, loaded.scene,
                   ExportRequest::of(loaded.terrain, loaded.scene, ExportFormat::Html, {}), ground);
}

} // namespace

void run_export(const ParsedArguments& arguments) {
    if (const Product product = product_for(arguments); product != Product::Terrain) {
        export_data(arguments, product);
        return;
    }
    const ExportFormat format = export_format(arguments.output).value();
    ParsedArguments settled = arguments;
    settled.scene = scene_to_export(arguments, format);
    check_export(settled.scene, format);
    check_outputs(settled, {settled.output});
    if (format == ExportFormat::Html) {
        export_page(settled);
        return;
    }

    // An adaptive mesh reads every cell anyway, and its colours are never far coarser.
    const bool cells_only = format < ExportFormat::Png && settled.scene.meshing.automatic;
    const LoadedScene loaded = with_progress_shown([&](const Progress& progress) {
        return load_for(settled, {.exact = true, .cells_only = cells_only}, progress);
    });
    print_notes(loaded);
    const auto& [roles, scene, terrain] = loaded;
    export_terrain(settled, terrain, scene,
                   ExportRequest::of(terrain, scene, format, tracks_for(terrain, scene.layers, format)), {});
}

} // namespace relievo
