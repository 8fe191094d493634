#include "app/commands.hpp"
#include "app/outputs.hpp"
#include "app/progress_line.hpp"
#include "export/exporter.hpp"
#include "terrain/overlay.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

/// What a scene has stored for another kind of export gives way to the flags and to the output's name.
Scene scene_to_export(const Call& call, ExportFormat format) {
    Scene scene = call.scene;
    ExportSettings& settings = scene.exporting;
    if (!call.flags.contains("max-error") && !call.flags.contains("max-triangles")) {
        if (!scene.meshing.automatic) {
            settings.max_error.reset();
            settings.max_triangles.reset();
        }
    } else if (!call.flags.contains("num") && (settings.max_error || settings.max_triangles)) {
        scene.meshing.automatic = true;
    }
    if (!call.flags.contains("engine") && !suits(settings.engine, format)) {
        settings.engine = Engine::None;
    }
    return scene;
}

} // namespace

void run_export(const Call& call) {
    const ExportFormat format = export_format(call.output).value();
    const Scene scene = scene_to_export(call, format);
    check_export(scene, format);
    const Paths files = export_files(format, scene.exporting.engine, call.output);
    std::ranges::for_each(files, [&](const std::filesystem::path& file) { check_output(call, file); });

    // An adaptive mesh reads every cell anyway, and its colours are never far coarser.
    const bool cells_only = format < ExportFormat::Png && scene.meshing.automatic;
    const Terrain terrain = load_for(call, {.exact = true, .cells_only = cells_only});
    print_notes(terrain, scene);
    std::vector<std::shared_ptr<const Linework>> tracks;
    for (const auto& file : scene.inspection.overlays) {
        if (format == ExportFormat::Stl) {
            tracks.push_back(load_overlay(file, *terrain.dem, 0).lines);
        } else {
            print_note(fmt::format("{} is left out: only a print has tracks", file.filename().string()));
        }
    }

    const Export prepared = with_progress_shown([&](const Progress& progress) {
        Export result =
            prepare_export(ExportRequest::of(terrain, scene, format, tracks), progress.part(0, 0.6));
        save_export(result, terrain, scene, call.output, progress.part(0.6, 1));
        return result;
    });
    std::ranges::for_each(prepared.notes, print_note);
    Rows rows = prepared.report;
    std::ranges::for_each(files,
                          [&](const std::filesystem::path& file) { rows.emplace_back("Wrote", file); });
    fmt::print("{}", as_table(rows));
}

} // namespace relievo
