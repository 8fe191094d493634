#include "workspace/saver.hpp"

#include "io/sets/dependencies.hpp"
#include "scene/layers/layer_edits.hpp"

#include <fmt/format.h>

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
        throw file_error("write", file, "there is no result to save");
    }
    const Scene& scene = workspace_->scene();
    job_.start(
        [file, outputs = output->files(file), inputs = inputs_of(scene),
         write = tools_->writer(tool, workspace_->terrain().terrain(), scene)](const Progress& progress) {
            check_outputs(outputs, inputs, progress.silent());
            write(file, progress);
            return file.string() +
                   (outputs.size() > 1 ? fmt::format(" and {} more beside it", outputs.size() - 1) : "");
        });
    file_ = file;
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
    if (picture_) {
        if (job_.take(Milliseconds(20))) {
            terrain.update(picture_->scene, {});
            terrain.annotate(tools_->annotations()); // Without the aids of the tool in use.
            recorder_.emplace(terrain, tools_->overlays().placed(), std::move(picture_->scene),
                              picture_->camera, file_, wake_);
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
}

std::optional<TaskProgress> Saver::saving() const {
    if (!recorder_ && !job_.running()) {
        return std::nullopt;
    }
    return TaskProgress{file_.filename(), recorder_ ? recorder_->progress() : job_.progress()};
}

} // namespace relievo
