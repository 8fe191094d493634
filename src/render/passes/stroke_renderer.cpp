#include "render/passes/stroke_renderer.hpp"

#include "gl/vertices.hpp"

#include <glm/geometric.hpp>

#include <cstddef>

namespace relievo {
namespace {

constexpr float kCasingPx = 1;

struct StrokeVertex {
    glm::vec3 position; ///< Normalised device coordinates.
    glm::vec4 local;    ///< Pixels along the stroke and across it, its length, and half its width.
    Rgba colour;
};

/// Moved some pixels' worth towards the eye, so that the slope beside a line does not cut into its width.
glm::vec4 lifted_to_clip(const glm::vec3& point, const DrawSettings& settings) {
    const Camera& camera = settings.view.camera;
    const auto lift =
        static_cast<float>((6 + (6 * settings.line_px)) * camera.span_at(1) / settings.view.size.y);
    return settings.to_clip * glm::vec4(camera.orthographic() ? point - glm::vec3(camera.forward()) * lift
                                                              : point * (1 - std::min(lift, 0.08F)),
                                        1);
}

void add_quad(std::vector<StrokeVertex>& vertices, const Stroke& stroke, const DrawSettings& settings) {
    glm::vec4 from = lifted_to_clip(stroke.from, settings);
    glm::vec4 to = lifted_to_clip(stroke.to, settings);
    const float from_past_near = from.w - from.z;
    const float to_past_near = to.w - to.z;
    if (from_past_near <= 0 && to_past_near <= 0) {
        return;
    }
    if (from_past_near < 0 || to_past_near < 0) {
        (from_past_near < 0 ? from : to) =
            glm::mix(from, to, from_past_near / (from_past_near - to_past_near));
    }

    const ViewState& view = settings.view;
    const glm::vec2 half_size(glm::dvec2(view.aspect(), 1) * (view.size.y / 4.0) * view.part.size());
    const glm::vec2 way = (glm::vec2(to) / to.w - glm::vec2(from) / from.w) * half_size;
    const float length = glm::length(way);
    const glm::vec2 along = length > 1e-3F ? way / length : glm::vec2(1, 0);
    const auto scale = static_cast<float>(settings.line_px);
    const float half_width = stroke.width_px * scale / 2;
    const float reach = half_width + (kCasingPx * scale) + 1;
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        const glm::vec4& end = corner.x < 0 ? from : to;
        const glm::vec2 offset = (along * corner.x + glm::vec2(-along.y, along.x) * corner.y) * reach;
        vertices.push_back({glm::vec3(end) / end.w + glm::vec3(offset / half_size, 0),
                            {corner.x < 0 ? -reach : length + reach, corner.y * reach, length, half_width},
                            stroke.colour});
    }
}

} // namespace

StrokeRenderer::StrokeRenderer() {
    gl::lay_out<StrokeVertex>(layout_, vertices_,
                              {{3, offsetof(StrokeVertex, position)},
                               {4, offsetof(StrokeVertex, local)},
                               {4, offsetof(StrokeVertex, colour), GL_UNSIGNED_BYTE}});
}

void StrokeRenderer::upload(std::span<const Stroke> strokes, const DrawSettings& settings) {
    std::vector<StrokeVertex> vertices;
    vertices.reserve(6 * strokes.size());
    for (const Stroke& stroke : strokes) {
        add_quad(vertices, stroke, settings);
    }
    gl::upload(vertices_, GL_ARRAY_BUFFER, vertices);
    count_ = static_cast<GLsizei>(vertices.size());
}

void StrokeRenderer::draw(const DrawSettings& settings) {
    if (count_ == 0) {
        return;
    }
    const gl::Program& program = programs_.use();
    glBindVertexArray(layout_.name());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    for (const float casing : {kCasingPx * static_cast<float>(settings.line_px), 0.0F}) {
        program.set("casing", casing);
        glDrawArrays(GL_TRIANGLES, 0, count_);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

} // namespace relievo
