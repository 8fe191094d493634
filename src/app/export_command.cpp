#include "app/commands.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "export/obj.hpp"
#include "terrain/fixed_grid.hpp"

#include <fmt/core.h>

namespace relievo {

void run_export(const Call& call) {
    check_output(call);
    const Terrain terrain = load_for(call, {.exact = true});
    const Dem& dem = *terrain.dem;

    // With no --num, a vertex a cell, up to a mesh that other programs still open with ease.
    Scene scene = call.scene;
    if (std::exchange(scene.meshing.automatic, false)) {
        scene.meshing.num = std::min(std::max(dem.size.x, dem.size.y) / 2, 256);
    }
    print_notes(terrain, scene);
    if (terrain.texture.pixels) {
        print_note("The mesh has coordinates for the texture, but no material that names it");
    }

    const Mesh mesh =
        displace(sample_fixed_grid(dem, scene.meshing.num, scene.meshing.sampling), place(dem, scene.relief));
    if (mesh.indices.empty()) {
        throw file_error("write", call.output,
                         "every triangle of this grid touches a void; try a larger --num");
    }
    write_obj(mesh, call.output);
    fmt::print("{}: num {}, {} vertices, {} triangles\n", call.output.string(), scene.meshing.num,
               with_thousands(std::ssize(mesh.vertices)), with_thousands(std::ssize(mesh.indices) / 3));
}

} // namespace relievo
