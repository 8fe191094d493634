#include "scene/view_state.hpp"

namespace relievo {

glm::dmat4 ViewState::to_part() const {
    const glm::dvec2 scale = 2.0 / part.size();
    return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 1, 0}, {-part.centre() * scale, 0, 1}};
}

Ray ViewState::ray(ScreenPoint position) const {
    const glm::dvec2 fraction = position / size;
    return camera.ray({(2 * fraction.x) - 1, 1 - (2 * fraction.y)}, aspect());
}

std::optional<ScreenPoint> ViewState::project(const glm::dvec3& point) const {
    const glm::dvec4 clip = camera.to_clip(aspect(), 1, 2) * glm::dvec4(point - camera.position, 1);
    const glm::dvec2 position = (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size;
    const bool inside = clip.w > 0 && Bounds{glm::dvec2(0), size}.grown(glm::dvec2(1)).contains(position);
    return inside ? std::optional(ScreenPoint(position)) : std::nullopt;
}

} // namespace relievo
