#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "core/translation.hpp"
#include "export/maps.hpp"

#include <fmt/format.h>

namespace relievo {

void run_flood(const ParsedArguments& arguments) {
    const Scene& scene = arguments.scene;
    if (!scene.look.water_level) {
        throw UsageError(tr("A flood needs --water LEVEL."));
    }
    check_outputs(arguments, {arguments.output});
    const LoadedScene loaded = load_heights_for(arguments);
    print_notes(loaded);
    const GroundMetric metric = metric_for(loaded.terrain, scene);
    const ReportRows rows = with_progress_shown([&](const Progress& progress) {
        const Flood water = flood_for(metric, *scene.look.water_level, scene);
        write_flood(arguments.output, water, metric.dem(), *scene.look.water_level, scene.exporting.unit_m,
                    progress);
        return report_rows(water, UnitFormatter(metric, scene.look.units));
    });
    fmt::print("{}{}", as_table(rows), as_table({{tr("Wrote"), arguments.output.string()}}));
}

} // namespace relievo
