#pragma once

#include "navigation/terrain_collider.hpp"
#include "scene/camera.hpp"
#include "scene/tools.hpp"
#include "terrain/overlay.hpp"

#include <functional>
#include <span>

namespace relievo {

/// A dot, a label or both, over a picture.
struct Marker {
    glm::dvec2 at;                     ///< From the top left.
    std::optional<PointHandle> handle; ///< An overlay's place has none, and its dot is drawn on the ground.
    std::string label;

    [[nodiscard]] Rgba colour() const;
    [[nodiscard]] double radius() const { return handle && handle->tool != Tool::Measure ? 6 : 4.5; }
    /// Where the left end of the label's middle goes.
    [[nodiscard]] glm::dvec2 label_at() const { return at + glm::dvec2(radius() + 7, 0); }
};

inline constexpr Rgba kPathColour{255, 214, 64, 255};
inline constexpr Rgba kCropColour{112, 240, 208, 255};
inline constexpr Rgba kLabelBacking{24, 27, 33, 205};

/// A view of the terrain in a picture of `size`, in whatever unit its labels are measured.
struct Prospect {
    TerrainCollider collider;
    Camera camera;
    glm::dvec2 size;

    /// Where the ground at `uv` shows. Empty if that is out of the picture.
    [[nodiscard]] std::optional<glm::dvec2> show(glm::dvec2 uv) const;
};

/// The tools' points. They show through hills, so that they can always be grabbed.
[[nodiscard]] std::vector<Marker> tool_markers(const ToolInputs& tools, const Georeference& place,
                                               const Prospect& prospect, bool cropping = false);

/// The names of the places in sight, nearest first, leaving out those that would overlap.
[[nodiscard]] std::vector<Marker> place_markers(std::span<const std::shared_ptr<const Overlay>> overlays,
                                                const Prospect& prospect,
                                                const std::function<glm::dvec2(std::string_view)>& size_of);

} // namespace relievo
