#pragma once

#include "export/data_export.hpp"
#include "export/exporter.hpp"
#include "export/print/preview.hpp"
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
    explicit Task(const WakeCallback& wake) : QueryTask(wake), preview_(wake) {}

    /// In place of result(), for a product that is data.
    [[nodiscard]] const QueryResult<DataExport>& data() const { return data_; }

    /// Null unless the result is a print.
    [[nodiscard]] const std::shared_ptr<const Image>& preview() const { return preview_.result().value; }

    void follow(const ToolContext& context) override;
    [[nodiscard]] bool busy() const override { return preview_.result().progress.has_value(); }
    void annotate(Annotations& annotations, bool active) const override;
    [[nodiscard]] std::optional<ToolOutput> output() const override;

    /// It stops a result that is on its way, and works the export out itself.
    [[nodiscard]] ToolWriter writer(const ToolContext& context) override;

private:
    void follow_data(const ToolContext& context);
    void follow_outline(const ToolContext& context);

    const ExportTarget* target_ = &kExportTargets.front();
    QueryResult<DataExport> data_;
    std::optional<CutRequest> cut_request_; ///< That of `data_`'s cut.
    std::shared_ptr<const Cut> cut_;
    AsyncQuery<PrintPreviewQuery, Image> preview_;
    GroundLine outline_{ExportTool::kInfo.colour, 2, true};
    bool drawing_ = false;
};

} // namespace relievo
