#include "app/commands.hpp"

#include "app/headless_scene.hpp"
#include "app/progress_line.hpp"
#include "app/recorder.hpp"
#include "raster/picture_file.hpp"

namespace relievo {

void run_render(const Call& call) {
    Recorder::check(call.scene, call.output);
    check_output(call, call.output);
    HeadlessScene stage(call);
    Scene& scene = stage.scene;
    const auto* camera = std::get_if<Camera>(&scene.viewpoint);
    if (picture_format(call.output) == PictureFormat::GeoTiff &&
        (camera == nullptr || (!camera->is_map() && !call.flags.contains("camera")))) {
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
