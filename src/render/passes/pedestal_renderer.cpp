#include "render/passes/pedestal_renderer.hpp"

#include "gl/context.hpp"
#include "gl/vertices.hpp"
#include "render/passes/daylight.hpp"
#include "render/passes/mask_textures.hpp"
#include "terrain/light/floor_shadow.hpp"

#include <cstddef>

namespace relievo {

PedestalRenderer::PedestalRenderer() {
    gl::lay_out<WallVertex>(layout_, vertices_,
                            {{3, offsetof(WallVertex, position)},
                             {2, offsetof(WallVertex, outward)},
                             {1, offsetof(WallVertex, water)}});
    glBindTexture(GL_TEXTURE_2D, darkness_.name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void PedestalRenderer::upload(std::span<const WallVertex> walls) {
    gl::upload(vertices_, GL_ARRAY_BUFFER, walls);
    count_ = static_cast<GLsizei>(walls.size());
}

void PedestalRenderer::draw(const Grid<float>& coarse, std::uint64_t generation,
                            const DrawSettings& settings) {
    const ViewState& view = settings.view;
    if (!settings.floor) {
        return;
    }
    draw_walls(settings);
    // A map stands on no floor.
    if (settings.floor_shadow && !view.camera.is_map()) {
        const Look& look = settings.look;
        const glm::dvec3 sun = settings.detail.shadows && look.sun_altitude >= 0
                                   ? direction(look.sun_azimuth, look.sun_altitude)
                                   : glm::dvec3(0);
        draw_floor(coarse, {generation, settings.placement, *settings.floor, sun}, settings);
    }
}

void PedestalRenderer::draw_walls(const DrawSettings& settings) {
    if (count_ == 0) {
        return;
    }
    const bool wet_mask = settings.annotations.wet != nullptr;
    const gl::Program& program = wall_programs_.use(wet_mask ? Defines{"WET_MASK"} : Defines());
    set_view_uniforms(program, settings);
    MaskTextures::set_uniforms(program, settings);

    program.set("wall_colour",
                settings.pale_walls ? glm::vec3(0.72F, 0.65F, 0.56F) : glm::vec3(0.23F, 0.185F, 0.15F));

    const Placement& placement = settings.placement;
    const double eye = settings.view.camera.position.y;
    const double water = settings.water.value_or(placement.bounds().high.y);
    const double depth = std::max(water - placement.bounds().low.y, 1e-6 * placement.size());
    program.set("levels",
                glm::vec4(*settings.floor - eye, 50 / placement.piece_size(), water - eye, 1 / depth));
    glBindVertexArray(layout_.name());
    glDrawArrays(GL_TRIANGLES, 0, count_);
}

void PedestalRenderer::draw_floor(const Grid<float>& coarse, const Caster& caster,
                                  const DrawSettings& settings) {
    glBindTexture(GL_TEXTURE_2D, darkness_.name());
    // While a slider moves, it is cast anew for every frame.
    const int side = settings.fine_filtering || settings.cache_light ? 256 : 128;
    if (caster != caster_ || side > shadow_side_) {
        shadow_side_ = side;
        const FloorShadow shadow =
            cast_floor_shadow(coarse, caster.placement, caster.floor, caster.sun, side);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, shadow.darkness.columns(), shadow.darkness.rows(), 0, GL_RED,
                     GL_UNSIGNED_BYTE, shadow.darkness.cells().data());
        gl::check_errors();
        caster_ = caster;
        shadow_place_ = shadow.place;
    }
    const glm::dvec3& eye = settings.view.camera.position;
    const gl::Program& program = floor_programs_.use();
    program.set("to_clip", settings.to_clip);
    program.set("corners",
                glm::vec4(shadow_place_.low - horizontal(eye), shadow_place_.high - horizontal(eye)));
    program.set("level", static_cast<float>(caster.floor - eye.y));

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // A base of no thickness has its lowest ground in the floor's plane. Depth is reversed.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
    glBindVertexArray(no_attributes_.name());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
}

} // namespace relievo
