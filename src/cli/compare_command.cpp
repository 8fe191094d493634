#include "analysis/coregistration.hpp"
#include "analysis/cut_fill.hpp"
#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "core/translation.hpp"
#include "export/maps.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace relievo {
namespace {

void check_comparison(const ParsedArguments& arguments) {
    const CompareTool& tool = arguments.scene.tools;
    if (tool.against == Reference::OtherDem && arguments.scene.other_dem.files.empty()) {
        throw UsageError(tr("Name two DEMs, BEFORE and AFTER, or give one with --against LEVEL or --against "
                            "edge. Tiles of a DEM go in a folder."));
    }
    if (tool.against != Reference::OtherDem && arguments.align) {
        throw UsageError(tr("--align needs two DEMs."));
    }
    if (tool.against != Reference::OtherDem && arguments.files.size() == 2) {
        throw UsageError(tr("--against a level or an edge takes one DEM. Tiles of a DEM go in a folder."));
    }
    if (tool.within.size() + arguments.flags.count("outline") > 1) {
        throw UsageError(tr("Give one file with --within, or else an --outline."));
    }
    if (tool.within.empty() && tool.outline.size() < 3 &&
        (!tool.outline.empty() || tool.against == Reference::Edge)) {
        throw UsageError(
            tr("Give an --outline of three corners or more, or a file of polygons with --within."));
    }
    if (!arguments.output.empty()) {
        check_outputs(arguments, {arguments.output});
    }
}

DifferenceSetup setup_for(const ParsedArguments& arguments, const LoadedScene& loaded) {
    const auto& [roles, scene, terrain] = loaded;
    auto setup = DifferenceSetup::of(terrain, scene, metric_for(terrain, scene));
    if (!setup) {
        throw Error(terrain.vectors_of(scene.tools.within.back()).error);
    }
    if (arguments.align) {
        const auto found = coregister(*setup);
        setup->shift = found ? found->shift
                             : throw Error(tr("There is too little stable ground to measure a shift on."));
        print_note(
            tr("Removed --shift {:.3f},{:.3f},{:.3f}. The NMAD of stable ground goes from {:.3g} to {:.3g} m",
               setup->shift.x, setup->shift.y, setup->shift.z, found->nmad_before, found->nmad_after));
    }
    return std::move(*setup);
}

void print_comparison_json(const CutFill& result, const glm::dvec3& shift,
                           const std::vector<Remark>& remarks) {
    nlohmann::ordered_json report{{"cut_m3", result.cut},
                                  {"fill_m3", result.fill},
                                  {"net_m3", result.fill - result.cut},
                                  {"area_m2", result.area},
                                  {"cut_area_m2", result.cut_area},
                                  {"fill_area_m2", result.fill_area},
                                  {"min", result.range.low},
                                  {"max", result.range.high},
                                  {"mean", result.mean},
                                  {"median", result.spread.median},
                                  {"nmad", result.spread.nmad},
                                  {"shift_m", {shift.x, shift.y, shift.z}},
                                  {"warnings", nlohmann::json::array()}};
    for (const Remark& remark : remarks) {
        if (remark.warning) {
            report["warnings"].push_back(remark.text);
        }
    }
    fmt::print("{}\n", report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace

void run_compare(const ParsedArguments& arguments) {
    check_comparison(arguments);
    const LoadedScene loaded = load_heights_for(arguments);
    const Scene& scene = loaded.scene;
    print_notes(loaded);
    const DifferenceSetup setup = setup_for(arguments, loaded);
    const CutFill result = with_progress_shown([&](const Progress& progress) {
        const bool written = !arguments.output.empty();
        const CutFill sums =
            cut_and_fill(setup, scene.comparison.threshold, progress.part(0, written ? 0.4 : 1));
        if (written) {
            write_difference(arguments.output, setup, scene.exporting.unit_m, progress.part(0.4, 1));
        }
        return sums;
    });
    if (arguments.json) {
        print_comparison_json(result, setup.shift, describe_notes(loaded));
    } else {
        fmt::print("{}", as_table(report_rows(result, UnitFormatter(setup.metric, scene.look.units))));
    }
}

} // namespace relievo
