#pragma once

#include "workspace/tools/overlay_builder.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

/// Runs the task of every tool, and builds the overlays, for the window and the commands alike.
class ToolRunner {
public:
    explicit ToolRunner(const WakeCallback& wake = [] {}) : wake_(wake), overlays_(wake), probe_(wake) {}

    void follow(const Terrain& terrain, const Scene& scene, const ToolInteraction& use);
    /// Follows to the end with no tool in use, and throws the first error.
    void settle(const Terrain& terrain, const Scene& scene);
    void cancel();

    /// Empty while the DEM is a preview. There are no tasks then.
    [[nodiscard]] const std::optional<GroundMetric>& metric() const { return metric_; }
    [[nodiscard]] const ToolTask* task(Tool tool) const {
        return metric_ ? tasks_.at(static_cast<std::size_t>(tool)).get() : nullptr;
    }
    [[nodiscard]] const OverlayBuilder& overlays() const { return overlays_; }
    /// Null until a tool has been taken up and it has been set up, which reads the tables of coordinate
    /// systems.
    [[nodiscard]] const std::shared_ptr<const Probe>& probe() const { return probe_.result().value; }
    [[nodiscard]] bool busy() const;

    /// What the overlays and the tools put on the terrain.
    [[nodiscard]] Annotations annotations(std::optional<Tool> active = {}) const;

    /// Empty while the tool has nothing to save.
    [[nodiscard]] std::optional<ToolOutput> output(Tool tool) const {
        return metric_ ? task(tool)->output() : std::nullopt;
    }
    /// Only if it has an output().
    [[nodiscard]] ToolWriter writer(Tool tool, const Terrain& terrain, const Scene& scene,
                                    std::shared_ptr<const WebGround> ground = {});

private:
    struct ProbeSetup {
        Georeference place;
        bool quick = false;

        [[nodiscard]] Probe run(const Progress& /*progress*/) const { return Probe(place); }
        bool operator==(const ProbeSetup&) const = default;
    };

    WakeCallback wake_;
    std::optional<GroundMetric> metric_;
    std::vector<std::unique_ptr<ToolTask>> tasks_; ///< By Tool.
    OverlayBuilder overlays_;
    AsyncQuery<ProbeSetup, Probe> probe_;
};

} // namespace relievo
