#include "analysis/viewshed.hpp"
#include "cli/commands.hpp"
#include "io/encoders.hpp"
#include "io/sets/sidecars.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>

namespace relievo {

void run_viewshed(const ParsedArguments& arguments) {
    const ToolInputs& tools = arguments.scene.tools;
    if (arguments.at.empty() && tools.observers.empty()) {
        throw UsageError("A viewshed needs --at X,Y.");
    }
    check_outputs(arguments, {arguments.output});
    const LoadedScene loaded = load_for(arguments, {.cells_only = true});
    print_notes(loaded);
    const Terrain& terrain = loaded.terrain;
    const GroundMetric metric = metric_for(terrain, arguments.scene);
    const Viewshed viewshed =
        viewshed_from(metric, arguments.at.empty() ? tools.observers : arguments.at, tools.sight,
                      MemoryBudget::of(arguments.scene.memory_mib).spare());
    print_coarseness(viewshed.visible);
    write_raster_file(arguments.output, to_geotiff(viewshed, terrain.dem->georeference),
                      crs_sidecar(terrain.dem->georeference));
    const UnitFormatter formatter(metric, arguments.scene.look.units);
    fmt::print("{}: {} visible\n{}", arguments.output.string(), formatter.area(viewshed.area),
               viewshed.observers() > 1 ? as_table(report_rows(viewshed, formatter)) : "");
}

} // namespace relievo
