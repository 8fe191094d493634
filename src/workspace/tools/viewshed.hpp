#pragma once

#include "core/translation.hpp"
#include "export/maps.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

struct ViewshedQuery {
    GroundMetric metric;
    MapPoints observers;
    ViewshedSettings sight;
    std::size_t samples;
    bool quick = false;

    [[nodiscard]] Viewshed run(const Progress& progress) const {
        return viewshed_from(metric, observers, sight, samples, progress);
    }
    bool operator==(const ViewshedQuery&) const = default;
};

template <>
class Task<ViewshedTool> final : public QueryTask<ViewshedQuery, Viewshed> {
public:
    using QueryTask::QueryTask;

    void follow(const ToolContext& context) override {
        const ViewshedTool& tool = context.scene.tools;
        std::optional<ViewshedQuery> wanted;
        if (!tool.observers.empty()) {
            wanted = {context.metric, tool.observers, tool.sight,
                      MemoryBudget::of(context.scene.memory_mib).mask};
        }
        follow_coarse_while_dragged(std::move(wanted), context.use);
    }

    void annotate(Annotations& annotations, bool /*active*/) const override {
        if (const auto& viewshed = result().value) {
            annotations.highlight = {viewshed, &viewshed->visible};
            annotations.observers = viewshed->observers();
        }
    }

    [[nodiscard]] std::optional<ToolOutput> output() const override {
        return ready() ? std::optional(ToolOutput{tr("Save Viewshed"), "-viewshed", kMapExtensions})
                       : std::nullopt;
    }

    [[nodiscard]] ToolWriter writer(const ToolContext& context) override {
        return [viewshed = result().value, place = context.metric.dem().georeference](
                   const std::filesystem::path& file, const Progress& progress) {
            write_viewshed(file, *viewshed, place, progress);
            return Paths{file};
        };
    }
};

} // namespace relievo
