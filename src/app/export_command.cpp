#include "app/commands.hpp"
#include "app/outputs.hpp"
#include "app/progress_line.hpp"
#include "export/exporter.hpp"
#include "terrain/overlay.hpp"

#include <fmt/format.h>

namespace relievo {

void run_export(const Call& call) {
    const Scene& scene = call.scene;
    const ExportFormat format = export_format(call.output).value();
    check_export(scene, format, !call.scene_file.empty());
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
