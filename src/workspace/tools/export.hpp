#pragma once

#include "export/data_export.hpp"
#include "export/exporter.hpp"
#include "export/save_export.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

struct ExportQuery {
    ExportRequest request;
    bool quick = false;

    [[nodiscard]] Export run(const Progress& progress) const { return prepare_export(request, progress); }
    bool operator==(const ExportQuery&) const = default;
};

/// Its result is the export, worked out ahead so that its card can report on it.
template <>
class Task<ExportTool> final : public QueryTask<ExportQuery, Export> {
public:
    using QueryTask::QueryTask;

    /// In place of result(), for a product that is data.
    [[nodiscard]] const QueryResult<DataExport>& data() const { return data_; }

    void follow(const ToolContext& context) override {
        target_ = &target_of(context.scene.exporting);
        follow_data(context);
        if (!context.active || target_->product != Product::Terrain) {
            query().follow({}, {});
        } else if (!context.use.dragging) { // Each step of a slider would start a mesh that nobody waits for.
            query().follow(query_for(context), context.use.timeout);
        }
        const Georeference& place = context.metric.dem().georeference;
        CellPoints outline;
        if (const MapPoints& crop = context.scene.tools.crop; crop.size() == 2) {
            const CellPoint from = place.cell_of(crop[0]);
            const CellPoint to = place.cell_of(crop[1]);
            outline = {from, {to.x, from.y}, to, {from.x, to.y}, from};
        }
        outline_.follow({outline}, place.size);
    }

    void annotate(Annotations& annotations, bool active) const override {
        if (active) {
            outline_.add_to(annotations);
        }
    }

    [[nodiscard]] std::optional<ToolOutput> output() const override {
        const auto files = [target = target_](const std::filesystem::path& file) {
            return export_files(target->format, target->engine, file);
        };
        return state().error.empty() && data_.error.empty()
                   ? std::optional(ToolOutput{
                         "Export",
                         "-" + std::string(kProducts.at(static_cast<std::size_t>(target_->product)).key),
                         target_->extensions, files})
                   : std::nullopt;
    }

    /// It stops a result that is on its way, and works the export out itself.
    [[nodiscard]] ToolWriter writer(const ToolContext& context) override {
        if (const auto data = data_.value) {
            return [data](const std::filesystem::path& file, const Progress& progress) {
                data->write(file, progress);
            };
        }
        cancel();
        const ExportQuery wanted = query_for(context);
        return [wanted, done = query().result_for(wanted), terrain = context.terrain,
                scene = context.scene](const std::filesystem::path& file, const Progress& progress) {
            const auto prepared = done ? done : std::make_shared<Export>(wanted.run(progress.part(0, 0.5)));
            save_export(*prepared, terrain, scene, file, progress.part(done ? 0 : 0.5, 1));
        };
    }

private:
    void follow_data(const ToolContext& context) {
        data_ = {};
        try {
            if (context.active && target_->product != Product::Terrain) {
                data_.value = std::make_shared<DataExport>(context.terrain.dem, context.scene);
            }
        } catch (const Error& error) {
            data_.error = error.what();
        }
    }

    [[nodiscard]] static ExportQuery query_for(const ToolContext& context) {
        std::vector<std::shared_ptr<const Polylines>> tracks;
        std::ranges::transform(context.overlays, std::back_inserter(tracks), &Overlay::lines);
        return {ExportRequest::of(context.terrain, context.scene, target_of(context.scene.exporting).format,
                                  std::move(tracks))};
    }

    const ExportTarget* target_ = &kExportTargets.front();
    QueryResult<DataExport> data_;
    GroundLine outline_{ExportTool::kInfo.colour, 2};
};

} // namespace relievo
