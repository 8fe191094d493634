#include "workspace/tools/export.hpp"

#include "core/translation.hpp"
#include "export/save_export.hpp"
#include "io/sets/dependencies.hpp"
#include "scene/scene_inputs.hpp"
#include "terrain/cut_outline.hpp"

namespace relievo {
namespace {

ExportQuery query_for(const ToolContext& context) {
    std::vector<std::shared_ptr<const Polylines>> tracks;
    std::ranges::transform(context.overlays, std::back_inserter(tracks), &Overlay::lines);
    return {ExportRequest::of(context.terrain, context.scene, target_of(context.scene.exporting).format,
                              std::move(tracks))};
}

} // namespace

void Task<ExportTool>::follow(const ToolContext& context) {
    const ToolInteraction& use = context.use;
    target_ = &target_of(context.scene.exporting);
    drawing_ = context.active && use.drawing;
    follow_data(context);
    if (!context.active || target_->product != Product::Terrain) {
        query().follow({}, {});
    } else if (!use.dragging) { // Each step of a slider would start a mesh that nobody waits for.
        query().follow(query_for(context), use.timeout);
    }
    const auto& prepared = result().value;
    const Print* print =
        prepared && use.preview_pixels.x > 0 ? std::get_if<Print>(&prepared->content) : nullptr;
    preview_.follow(print != nullptr ? std::optional(PrintPreviewQuery{
                                           {prepared, print}, use.preview_turn, use.preview_pixels})
                                     : std::nullopt,
                    use.timeout);
    follow_outline(context);
}

void Task<ExportTool>::follow_data(const ToolContext& context) {
    data_ = {};
    try {
        if (context.active && target_->product != Product::Terrain) {
            if (const auto request = CutRequest::of(context.terrain, context.scene);
                request != cut_request_) {
                cut_ = Cut::of(request);
                cut_request_ = request;
            }
            data_.value = std::make_shared<DataExport>(context.terrain.dem, context.scene, cut_.get());
        }
    } catch (const Error& error) {
        data_.error = error.what();
    }
}

void Task<ExportTool>::follow_outline(const ToolContext& context) {
    const Georeference& place = context.metric.dem().georeference;
    const ExportTool& tool = context.scene.tools;
    Polygon rings = drawn_rings(tool.cut_corners, place);
    if (tool.crop.size() == 2) {
        const CellPoint from = place.cell_of(tool.crop[0]);
        const CellPoint to = place.cell_of(tool.crop[1]);
        rings.push_back({from, {to.x, from.y}, to, {from.x, to.y}});
    }
    for (CellPoints& ring : rings) {
        if (ring.size() > 2) {
            ring.push_back(ring.front());
        }
    }
    outline_.follow(rings, place.size);
}

void Task<ExportTool>::annotate(Annotations& annotations, bool active) const {
    if (active) {
        outline_.add_to(annotations);
        annotations.uncut = drawing_;
    }
}

std::optional<ToolOutput> Task<ExportTool>::output() const {
    if (!state().error.empty() || !data_.error.empty()) {
        return std::nullopt;
    }
    const auto files = [prepared = ready() ? result().value : nullptr,
                        asked = query().asked()](const std::filesystem::path& file) {
        if (prepared) {
            return export_files(*prepared, file);
        }
        return asked ? likely_files(asked->request, file) : Paths{file};
    };
    return ToolOutput{tr("Export"),
                      "-" + std::string(kProducts.at(static_cast<std::size_t>(target_->product)).key),
                      target_->extensions, files, target_->format == ExportFormat::Html};
}

ToolWriter Task<ExportTool>::writer(const ToolContext& context) {
    if (const auto data = data_.value) {
        return [data](const std::filesystem::path& file, const Progress& progress) {
            data->write(file, progress);
            return Paths{file};
        };
    }
    cancel();
    const ExportQuery wanted = query_for(context);
    return [wanted, done = query().result_for(wanted), terrain = context.terrain, scene = context.scene,
            ground = context.ground ? context.ground : std::make_shared<WebGround>()](
               const std::filesystem::path& file, const Progress& progress) {
        const auto prepared = done ? done : std::make_shared<Export>(wanted.run(progress.part(0, 0.5)));
        Paths files = export_files(*prepared, file);
        check_outputs(files, inputs_of(scene), progress.silent());
        save_export(*prepared, terrain, scene, *ground, file, progress.part(done ? 0 : 0.5, 1));
        return files;
    };
}

} // namespace relievo
