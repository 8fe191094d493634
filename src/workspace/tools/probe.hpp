#pragma once

#include "core/translation.hpp"
#include "export/data_export.hpp"
#include "layers/readings.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

struct ProbeQuery {
    std::shared_ptr<const Probe> probe;
    GroundMetric metric;
    LayerSources layers;
    CellPoints cells;
    bool quick = true;

    [[nodiscard]] std::vector<ProbeResult> run(const Progress& progress) const {
        std::vector<ProbeResult> readings;
        for (const CellPoint cell : cells) {
            progress.throw_if_cancelled();
            readings.emplace_back(probe->read(metric, cell)).layers = read_layers(layers, metric, cell);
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

    /// The words in its readings that come from files.
    [[nodiscard]] std::string users_text() const {
        std::string all;
        for (const auto& readings : {result().value, under_cursor().value}) {
            for (const ProbeResult& reading :
                 readings ? std::span(*readings) : std::span<const ProbeResult>()) {
                std::ranges::for_each(reading.layers, [&](const LayerReading& layer) { all += layer.text; });
            }
        }
        return all;
    }

    void follow(const ToolContext& context) override {
        if (!context.active || !context.probe) {
            query().follow({}, {});
            under_cursor_.follow({}, {});
            return;
        }
        const Georeference& place = context.metric.dem().georeference;
        const auto layers = LayerSources::of(context.terrain, context.scene);
        query().follow(
            ProbeQuery{context.probe, context.metric, layers, cells_of(context.scene.tools.pins, place)},
            context.use.timeout);
        const CellPoint cell = context.use.hovered.value_or(CellPoint(glm::dvec2(place.size) / 2.0));
        under_cursor_.follow(ProbeQuery{context.probe, context.metric, layers, {cell}}, context.use.timeout);
    }

    [[nodiscard]] std::optional<ToolOutput> output() const override {
        const bool pinned = result().value && !result().value->empty();
        return pinned ? std::optional(ToolOutput{tr("Save Marks"), "-marks",
                                                 target_of({.product = Product::Marks}).extensions})
                      : std::nullopt;
    }

    [[nodiscard]] ToolWriter writer(const ToolContext& context) override {
        Scene scene = context.scene;
        scene.exporting.product = Product::Marks;
        return [marks = DataExport(context.terrain.dem, scene, nullptr)](const std::filesystem::path& file,
                                                                         const Progress& progress) {
            marks.write(file, progress);
            return Paths{file};
        };
    }

private:
    AsyncQuery<ProbeQuery, std::vector<ProbeResult>> under_cursor_;
};

} // namespace relievo
