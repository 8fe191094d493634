#pragma once

#include "analysis/coregistration.hpp"
#include "analysis/cut_fill.hpp"
#include "core/translation.hpp"
#include "export/maps.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

struct CutFillQuery {
    DifferenceSetup setup;
    double threshold;
    bool quick; ///< On a small DEM, it keeps up with a drag.

    [[nodiscard]] CutFill run(const Progress& progress) const {
        return cut_and_fill(setup, threshold, progress);
    }
    bool operator==(const CutFillQuery&) const = default;
};

template <>
class Task<CompareTool> final : public QueryTask<CutFillQuery, CutFill> {
public:
    explicit Task(const WakeCallback& wake) : QueryTask(wake), shift_(wake) {}

    /// What would bring the two DEMs into line, once that has been measured.
    [[nodiscard]] std::optional<Coregistration> measured_shift() const {
        return shift_.result().value && !shift_.result().progress ? *shift_.result().value : std::nullopt;
    }

    void follow(const ToolContext& context) override {
        constexpr std::size_t kSmallCells = 2'000'000;
        const Scene& scene = context.scene;
        const Dem& dem = context.metric.dem();
        auto setup =
            context.active ? DifferenceSetup::of(context.terrain, scene, context.metric) : std::nullopt;
        if (setup && setup->against == Reference::Edge && !setup->within && setup->outline.size() < 3) {
            setup.reset(); // The outline is still to be drawn.
        }
        query().follow(setup ? std::optional(CutFillQuery{*setup, scene.comparison.threshold,
                                                          area(dem.size) <= kSmallCells})
                             : std::nullopt,
                       context.use.timeout);
        if (!context.use.dragging) {
            shift_.follow(setup && setup->pair && context.metric.in_metres()
                              ? std::optional(ShiftQuery{*setup})
                              : std::nullopt,
                          {});
        }

        MapPoints corners = scene.tools.outline;
        std::erase(corners, kPathBreak);
        CellPoints ring = cells_of(corners, dem.georeference);
        if (ring.size() > 2) {
            ring.push_back(ring.front());
        }
        outline_.follow({ring}, dem.size);
        const double swipe = scene.comparison.swipe;
        const double seam = std::ceil(swipe * dem.size.x) - 0.5;
        seam_.follow({context.terrain.pair.value && swipe > 0 && swipe < 1
                          ? CellPoints{{seam, 0}, {seam, dem.size.y - 1.0}}
                          : CellPoints()},
                     dem.size);
    }

    void annotate(Annotations& annotations, bool /*active*/) const override {
        outline_.add_to(annotations);
        seam_.add_to(annotations);
    }

    /// An outline that is drawn takes the place of a file's.
    void after_click(Scene& scene, const Dem& /*dem*/, double /*height*/) const override {
        scene.tools.within.clear();
    }

    [[nodiscard]] std::optional<ToolOutput> output() const override {
        return ready() ? std::optional(ToolOutput{tr("Save Difference"), "-difference", ".tif .tiff"})
                       : std::nullopt;
    }

    [[nodiscard]] ToolWriter writer(const ToolContext& context) override {
        return [setup = DifferenceSetup::of(context.terrain, context.scene, context.metric).value(),
                unit_m = context.scene.exporting.unit_m](const std::filesystem::path& file,
                                                         const Progress& progress) {
            write_difference(file, setup, unit_m, progress);
            return Paths{file};
        };
    }

private:
    struct ShiftQuery {
        DifferenceSetup setup;
        bool quick = false;

        [[nodiscard]] std::optional<Coregistration> run(const Progress& progress) const {
            return coregister(setup, progress);
        }
        bool operator==(const ShiftQuery&) const = default;
    };

    AsyncQuery<ShiftQuery, std::optional<Coregistration>> shift_;
    GroundLine outline_{CompareTool::kInfo.colour, 2.6F};
    GroundLine seam_{Rgba(255), 1.6F};
};

} // namespace relievo
