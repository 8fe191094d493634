#include "app/commands.hpp"

#include "app/headless_scene.hpp"
#include "app/recorder.hpp"
#include "raster/picture_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace relievo {
namespace {

/// On standard error, once a job turns out to be long: in place on a terminal, and otherwise by tenths.
class ProgressLine {
public:
    ~ProgressLine() {
        if (terminal_ && shown_ >= 0) {
            std::fputs("\r\x1B[K", stderr);
        }
    }

    void show(double share) {
        const int percent = terminal_ ? static_cast<int>(100 * share) : 10 * static_cast<int>(10 * share);
        if (Clock::now() - start_ > Seconds(3) && std::exchange(shown_, percent) != percent) {
            fmt::print(stderr, "relievo: {}% done{}", percent, terminal_ ? "\r" : "\n");
        }
    }

private:
    bool terminal_ = isatty(STDERR_FILENO) != 0;
    Clock::time_point start_ = Clock::now();
    int shown_ = -1;
};

} // namespace

void run_render(const Call& call) {
    Recorder::check(call.scene, call.output);
    check_output(call);
    HeadlessScene stage(call);
    Scene& scene = stage.scene;
    if (picture_format(call.output) == PictureFormat::GeoTiff &&
        scene.viewpoint == Viewpoint(ViewPreset::Home)) {
        scene.viewpoint = ViewPreset::Top;
    }
    if (scene.picture.legend && !legend_of(stage.terrain.terrain(), scene.look)) {
        print_note("There is no legend, as these colours stand for no quantity");
    }

    Recorder recorder(stage.terrain, stage.inspector.findings(), scene,
                      stage.first_camera(scene.picture.resolution), call.output);
    for (ProgressLine line; !recorder.step(stage.terrain, true);) {
        line.show(recorder.progress());
    }
}

} // namespace relievo
