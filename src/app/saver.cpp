#include "app/saver.hpp"

#include "io/sets/dependencies.hpp"
#include "io/sets/sidecars.hpp"
#include "scene/scene_inputs.hpp"

#include "export/save_export.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

template <class Value>
std::shared_ptr<const Value> value_to_save(const QueryResult<Value>& result,
                                           const std::filesystem::path& file) {
    return result.value ? result.value : throw file_error("write", file, "there is no result to save");
}

/// Home and Top fit a picture as they fit the window.
Camera refitted(const Camera& camera, const Arena& window, glm::ivec2 resolution) {
    Arena picture = window;
    picture.size = resolution;
    for (const ViewPreset preset : {ViewPreset::Home, ViewPreset::Top}) {
        if (camera == window.view(preset)) {
            return picture.view(preset);
        }
    }
    return camera;
}

} // namespace

void Saver::check(const std::filesystem::path& file) const {
    check_outputs({file}, inputs_of(workspace_->scene()));
}

void Saver::start(const std::filesystem::path& file, std::string summary,
                  std::function<void(const Progress&)> write) {
    check(file);
    name_ = file.filename();
    job_.start([write = std::move(write), summary = std::move(summary)](const Progress& progress) {
        write(progress);
        return summary;
    });
}

void Saver::start_picture(const std::filesystem::path& file, Quality quality) {
    name_ = file.filename();
    Scene scene = workspace_->scene();
    scene.quality = quality;
    check_outputs(Recorder::files_written(scene.picture, file), inputs_of(scene));
    workspace_->controls().stop();
    const Camera camera =
        refitted(workspace_->controls().camera(), workspace_->arena(), scene.picture.resolution);
    tool_controller_->hide_crop();
    recorder_.emplace(workspace_->terrain(), tool_controller_->results(), std::move(scene), camera, file,
                      wake_);
}

void Saver::start_export(const std::filesystem::path& file) {
    const ExportRequest request = tool_controller_->export_request();
    const Paths files = export_files(request.format, request.settings.engine, file);
    std::ranges::for_each(files, [&](const std::filesystem::path& each) { check(each); });
    start(file,
          file.string() + (files.size() > 1 ? fmt::format(" and {} more beside it", files.size() - 1) : ""),
          [request, file, ready = tool_controller_->take_preview(), terrain = workspace_->terrain().terrain(),
           scene = workspace_->scene()](const Progress& progress) {
              const auto prepared =
                  ready ? ready : std::make_shared<Export>(prepare_export(request, progress.part(0, 0.5)));
              save_export(*prepared, terrain, scene, file, progress.part(ready ? 0 : 0.5, 1));
          });
}

void Saver::start_profile(const std::filesystem::path& file) {
    const ToolResults& found = tool_controller_->results();
    start(file, file,
          [file, profile = value_to_save(found.profile, file), metric = found.metric,
           units = workspace_->scene().look.units](const Progress&) {
              write_whole(file, to_csv(*profile, metric.value(), units));
          });
}

void Saver::start_viewshed(const std::filesystem::path& file) {
    start(file, file,
          [file, viewshed = value_to_save(tool_controller_->results().viewshed, file),
           place = workspace_->dem().georeference](const Progress& progress) {
              write_raster_file(file, to_geotiff(*viewshed, place, progress));
          });
}

std::optional<std::string> Saver::advance() {
    if (!recorder_) {
        return job_.take();
    }
    try {
        if (!recorder_->step(workspace_->terrain(), false)) {
            return std::nullopt;
        }
    } catch (const std::exception&) {
        recorder_.reset();
        throw;
    }
    std::string summary = recorder_->summary();
    recorder_.reset();
    return summary;
}

void Saver::cancel() {
    job_.cancel();
    recorder_.reset();
}

std::optional<ui::TaskProgress> Saver::saving() const {
    if (!recorder_ && !job_.running()) {
        return std::nullopt;
    }
    return ui::TaskProgress{name_, recorder_ ? recorder_->progress() : job_.progress()};
}

} // namespace relievo
