#include "analysis/findings.hpp"
#include "app/commands.hpp"
#include "core/output_file.hpp"

#include <fmt/format.h>

namespace relievo {

void run_viewshed(const Call& call) {
    const Inspection& inspection = call.scene.inspection;
    if (!call.at && !inspection.observer) {
        throw UsageError("A viewshed needs --at X,Y.");
    }
    check_output(call, call.output);
    const Terrain terrain = load_for(call, {.cells_only = true});
    print_notes(terrain, call.scene);
    const Ruler ruler = ruler_for(terrain, call.scene);
    const Viewshed viewshed =
        viewshed_from(ruler, call.at ? *call.at : *inspection.observer, inspection.sight,
                      MemoryBudget::of(call.scene.memory_mib).spare());
    print_coarseness(viewshed.visible);
    write_whole(call.output, to_geotiff(viewshed, terrain.dem->georeference));
    fmt::print("{}: {} visible\n", call.output.string(),
               Wording(ruler, call.scene.look.units).area(viewshed.area));
}

} // namespace relievo
