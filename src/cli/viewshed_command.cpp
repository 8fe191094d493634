#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "core/translation.hpp"
#include "export/maps.hpp"

#include <fmt/format.h>

namespace relievo {

void run_viewshed(const ParsedArguments& arguments) {
    const ToolInputs& tools = arguments.scene.tools;
    if (arguments.at.empty() && tools.observers.empty()) {
        throw UsageError(tr("A viewshed needs --at X,Y."));
    }
    check_outputs(arguments, {arguments.output});
    const LoadedScene loaded = load_heights_for(arguments);
    print_notes(loaded);
    const Terrain& terrain = loaded.terrain;
    const GroundMetric metric = metric_for(terrain, arguments.scene);
    const Viewshed viewshed = with_progress_shown([&](const Progress& progress) {
        Viewshed result =
            viewshed_from(metric, arguments.at.empty() ? tools.observers : arguments.at, tools.sight,
                          MemoryBudget::of(arguments.scene.memory_mib).spare(), progress.part(0, 0.8));
        write_viewshed(arguments.output, result, terrain.dem->georeference, progress.part(0.8, 1));
        return result;
    });
    print_coarseness(viewshed.visible);
    const UnitFormatter formatter(metric, arguments.scene.look.units);
    fmt::print("{}\n{}", tr("{}: {} visible", arguments.output.string(), formatter.area(viewshed.area)),
               viewshed.observers() > 1 ? as_table(report_rows(viewshed, formatter)) : "");
}

} // namespace relievo
