#include "workspace/saver.hpp"

#include "core/translation.hpp"
#include "export/save_export.hpp"
#include "io/sets/dependencies.hpp"
#include "scene/scene_inputs.hpp"

namespace relievo {

void Saver::start_picture(const std::filesystem::path& file, Quality quality) {
    Scene scene = workspace_->scene();
    scene.quality = quality;
    Recorder::check(scene, file);
    workspace_->play(Motion::Still);
    job_.start([outputs = Recorder::files_written(scene, file),
                inputs = inputs_of(scene)](const Progress& progress) {
        check_outputs(outputs, inputs, progress);
        return std::string();
    });
    file_ = file;
    const Camera camera = workspace_->controller().refitted(picture_framing(scene));
    picture_ = {std::move(scene), camera};
}

void Saver::start_tool_output(Tool tool, const std::filesystem::path& file) {
    const std::optional<ToolOutput> output = tools_->output(tool);
    if (!output) {
        throw file_error("write", file, tr("there is no result to save"));
    }
    file_ = file;
    if (!output->needs_ground) {
        start_writing(tool, nullptr);
        return;
    }
    check_writable(file);
    TerrainModule& terrain = workspace_->terrain();
    terrain.annotate(tools_->annotations());
    ground_.emplace(terrain, workspace_->scene(), tools_->overlays().placed());
}

void Saver::start_writing(Tool tool, std::shared_ptr<const WebGround> ground) {
    const Scene& scene = workspace_->scene();
    job_.start([tool, file = file_, inputs = inputs_of(scene),
                write = tools_->writer(tool, workspace_->terrain().terrain(), scene, std::move(ground))](
                   const Progress& progress) {
        check_outputs({file}, inputs, progress.silent()); // An export checks the rest once it knows them.
        const Paths written = write(file, progress);
        const std::string leftovers =
            tool == tool_of<ExportTool>() ? leftovers_note(written, file, inputs) : "";
        return written.front().string() +
               (written.size() > 1 ? tr(" and {} more beside it", written.size() - 1) : "") +
               (leftovers.empty() ? "" : "  ·  " + leftovers);
    });
}

std::optional<std::string> Saver::advance() {
    try {
        return step();
    } catch (const std::exception&) {
        cancel();
        throw;
    }
}

std::optional<std::string> Saver::step() {
    if (!recording()) {
        return job_.take();
    }
    TerrainModule& terrain = workspace_->terrain();
    if (ground_) {
        if (ground_->step(terrain, false)) {
            start_writing(tool_of<ExportTool>(), std::make_shared<WebGround>(ground_->take()));
            ground_.reset();
        }
        return std::nullopt;
    }
    if (picture_) {
        if (job_.take(Milliseconds(20))) {
            terrain.update(picture_->scene, {});
            terrain.annotate(tools_->annotations()); // Without the aids of the tool in use.
            recorder_.emplace(terrain, tools_->overlays().placed(), picture_->scene, picture_->camera, file_,
                              wake_);
            picture_.reset();
        }
        return std::nullopt;
    }
    if (!recorder_->step(terrain, false)) {
        return std::nullopt;
    }
    std::string summary = recorder_->summary();
    recorder_.reset();
    return summary;
}

void Saver::cancel() {
    job_.cancel();
    picture_.reset();
    recorder_.reset();
    ground_.reset();
}

std::optional<TaskProgress> Saver::saving() const {
    if (ground_) {
        return TaskProgress{file_.filename().string(), ground_->progress()};
    }
    if (!recorder_ && !job_.running()) {
        return std::nullopt;
    }
    return TaskProgress{file_.filename().string(), recorder_ ? recorder_->progress() : job_.progress()};
}

} // namespace relievo
