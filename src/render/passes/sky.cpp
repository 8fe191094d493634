#include "render/passes/sky.hpp"

#include "render/passes/daylight.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

constexpr int kColumns = 16;
constexpr int kRows = 24;

} // namespace

Defines Sky::defines() {
    return {fmt::format("SKY_COLUMNS {}", kColumns), fmt::format("SKY_ROWS {}", kRows)};
}

void Sky::draw(const ViewState& view, const Look& look, bool transparent) const {
    glClearDepth(0); // Depth is reversed.
    if (look.background || transparent) {
        const glm::vec4 colour = transparent ? glm::vec4(0) : glm::vec4(*look.background, 1);
        glClearColor(colour.r, colour.g, colour.b, colour.a);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return;
    }
    glClear(GL_DEPTH_BUFFER_BIT);

    const Camera& camera = view.camera;
    const double reach =
        Camera{.fov = camera.fov}.span_at(1) / 2; // An orthographic view keeps the perspective sky.
    program_.use();
    program_.set("to_direction",
                 glm::mat3(camera.right() * reach * view.aspect(), camera.up() * reach, camera.forward()));
    program_.set("to_part", glm::mat4(view.to_part()));
    program_.set("first_pixel", glm::vec2(glm::round((view.part.low + 1.0) / 2.0 *
                                                     glm::dvec2(view.aspect(), 1) * view.size.y)));
    set_daylight(program_, look);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(no_attributes_.name());
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (kColumns + 1), kRows);
}

} // namespace relievo
