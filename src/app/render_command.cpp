#include "app/commands.hpp"

#include "app/headless_scene.hpp"
#include "core/error.hpp"
#include "core/output_file.hpp"
#include "raster/png.hpp"

namespace relievo {

void run_render(const Call& call) {
    const bool supersample = call.scene.quality == Quality::Best;
    if (supersample && std::max(call.resolution.x, call.resolution.y) > 4096) {
        throw UsageError("--quality best draws twice the size, so --resolution may be 4096 a side at most.");
    }
    check_output(call);

    HeadlessScene stage(call);
    const glm::ivec2 pixels = call.resolution * (supersample ? 2 : 1);
    stage.viewport.finish(stage.terrain, stage.content(stage.first_camera(pixels), pixels));
    const Image picture = supersample ? halved(stage.viewport.read()) : stage.viewport.read();

    const std::string png = encode_png(picture);
    OutputFile file(call.output);
    file.write(png);
    file.commit();
}

} // namespace relievo
