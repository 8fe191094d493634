#pragma once

#include "analysis/probe.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

struct ProbeQuery {
    std::shared_ptr<const Probe> probe;
    GroundMetric metric;
    CellPoints cells;
    bool quick = true;

    [[nodiscard]] std::vector<ProbeResult> run(const Progress& progress) const {
        std::vector<ProbeResult> readings;
        for (const CellPoint cell : cells) {
            progress.throw_if_cancelled();
            readings.push_back(probe->read(metric, cell));
        }
        return readings;
    }

    bool operator==(const ProbeQuery&) const = default;
};

/// Its result is a reading for each pin.
template <>
class Task<ProbeTool> final : public QueryTask<ProbeQuery, std::vector<ProbeResult>> {
public:
    explicit Task(const WakeCallback& wake) : QueryTask(wake), under_cursor_(wake) {}

    /// Of the cell under the cursor, or else of the middle of the DEM.
    [[nodiscard]] const QueryResult<std::vector<ProbeResult>>& under_cursor() const {
        return under_cursor_.result();
    }

    void follow(const ToolContext& context) override {
        if (!context.active || !context.probe) {
            query().follow({}, {});
            under_cursor_.follow({}, {});
            return;
        }
        const Georeference& place = context.metric.dem().georeference;
        query().follow(ProbeQuery{context.probe, context.metric, cells_of(context.scene.tools.pins, place)},
                       context.use.timeout);
        const CellPoint cell = context.use.hovered.value_or(CellPoint(glm::dvec2(place.size) / 2.0));
        under_cursor_.follow(ProbeQuery{context.probe, context.metric, {cell}}, context.use.timeout);
    }

private:
    AsyncQuery<ProbeQuery, std::vector<ProbeResult>> under_cursor_;
};

} // namespace relievo
