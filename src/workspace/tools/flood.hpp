#pragma once

#include "core/translation.hpp"
#include "export/maps.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

struct FloodQuery {
    GroundMetric metric;
    double level;
    std::optional<MapPoint> from;
    std::size_t samples;
    bool quick = false;

    [[nodiscard]] Flood run(const Progress& progress) const {
        return flood(metric, level, from, samples, progress);
    }
    bool operator==(const FloodQuery&) const = default;
};

template <>
class Task<FloodTool> final : public QueryTask<FloodQuery, Flood> {
public:
    using QueryTask::QueryTask;

    /// Water that connects to no point is drawn from the heights alone, so then only the tool's card needs
    /// this.
    void follow(const ToolContext& context) override {
        const Scene& scene = context.scene;
        connected_ = scene.tools.flood_from.has_value();
        std::optional<FloodQuery> wanted;
        if (scene.look.water_level && (connected_ || context.active)) {
            wanted = {context.metric, *scene.look.water_level, scene.tools.flood_from,
                      MemoryBudget::of(scene.memory_mib).mask};
        }
        follow_coarse_while_dragged(std::move(wanted), context.use);
    }

    void annotate(Annotations& annotations, bool /*active*/) const override {
        if (const auto& flooded = result().value; flooded && connected_) {
            annotations.wet = {flooded, &flooded->wet};
        }
    }

    /// A click on dry ground would otherwise seem to do nothing.
    void after_click(Scene& scene, const Dem& dem, double height) const override {
        if (auto& level = scene.look.water_level; height > level.value_or(height - 1)) {
            level = height + (dem.summary.usual.span() / 50);
        }
    }

    [[nodiscard]] std::optional<ToolOutput> output() const override {
        return ready() ? std::optional(ToolOutput{tr("Save Flood"), "-flood", kMapExtensions}) : std::nullopt;
    }

    [[nodiscard]] ToolWriter writer(const ToolContext& context) override {
        return [water = result().value, dem = context.terrain.dem,
                level = context.scene.look.water_level.value(), unit_m = context.scene.exporting.unit_m](
                   const std::filesystem::path& file, const Progress& progress) {
            write_flood(file, *water, *dem, level, unit_m, progress);
            return Paths{file};
        };
    }

private:
    bool connected_ = false;
};

} // namespace relievo
