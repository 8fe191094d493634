#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "export/exporter.hpp"
#include "export/save_export.hpp"
#include "terrain/overlay.hpp"

#include <fmt/format.h>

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
    return scene;
}

} // namespace

void run_export(const ParsedArguments& arguments) {
    const ExportFormat format = export_format(arguments.output).value();
    Scene scene = scene_to_export(arguments, format);
    check_export(scene, format);
    const Paths files = export_files(format, scene.exporting.engine, arguments.output);
    check_outputs(arguments, files);

    // An adaptive mesh reads every cell anyway, and its colours are never far coarser.
    const bool cells_only = format < ExportFormat::Png && scene.meshing.automatic;
    LoadedScene loaded = load_for(arguments, {.exact = true, .cells_only = cells_only});
    scene.layers = loaded.scene.layers;
    loaded.scene = scene;
    print_notes(loaded);
    const Terrain& terrain = loaded.terrain;
    std::vector<std::shared_ptr<const Polylines>> tracks;
    for (const auto& file : scene.overlays) {
        if (format == ExportFormat::Stl) {
            tracks.push_back(load_overlay(file, *terrain.dem, 0).lines);
        } else {
            print_note(fmt::format("{} is left out: only a print has tracks", file.filename().string()));
        }
    }

    const Export prepared = with_progress_shown([&](const Progress& progress) {
        Export result =
            prepare_export(ExportRequest::of(terrain, scene, format, tracks), progress.part(0, 0.6));
        save_export(result, terrain, scene, arguments.output, progress.part(0.6, 1));
        return result;
    });
    std::ranges::for_each(prepared.notes, print_note);
    ReportRows rows = prepared.report;
    std::ranges::for_each(files,
                          [&](const std::filesystem::path& file) { rows.emplace_back("Wrote", file); });
    fmt::print("{}", as_table(rows));
}

} // namespace relievo
