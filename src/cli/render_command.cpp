#include "cli/commands.hpp"
#include "cli/headless_scene.hpp"
#include "cli/progress_line.hpp"
#include "core/translation.hpp"
#include "io/writers/picture_encoder.hpp"
#include "picture/recorder.hpp"
#include "terrain/light/real_sun.hpp"

namespace relievo {

void run_render(const ParsedArguments& arguments) {
    Recorder::check(arguments.scene, arguments.output);
    check_outputs(arguments, Recorder::files_written(arguments.scene, arguments.output));
    HeadlessScene headless(arguments);
    Scene& scene = headless.scene;
    const auto* camera = std::get_if<Camera>(&scene.viewpoint);
    if (picture_format(arguments.output) == PictureFormat::GeoTiff &&
        (camera == nullptr || (!camera->is_map() && !arguments.flags.contains("camera")))) {
        scene.viewpoint = ViewPreset::Top;
    }
    if (scene.picture.effective().legend &&
        legend_of(headless.terrain.terrain(), scene, headless.terrain.annotations()).empty()) {
        print_note(tr("There is no legend, as these colours stand for no quantity"));
    }

    if (const std::string caveat = shadow_caveat(headless.terrain.placement().exaggeration());
        !caveat.empty() && scene.look.time && scene.look.shadows) {
        print_warning(caveat);
    }

    headless.print_text_notes();
    if (scene.picture.contour_labels && !scene.look.contours) {
        print_note(tr("--contour-labels does nothing without --contours"));
    }
    Recorder recorder(headless.terrain, headless.tool_runner.overlays().placed(), scene,
                      headless.first_camera(), arguments.output);
    for (ProgressLine line; !recorder.step(headless.terrain, true);) {
        line.show(recorder.progress());
    }
}

} // namespace relievo
