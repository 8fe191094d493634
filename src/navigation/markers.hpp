#pragma once

#include "navigation/terrain_collider.hpp"
#include "scene/camera.hpp"
#include "scene/tools/tool_inputs.hpp"
#include "scene/view_state.hpp"
#include "terrain/overlay.hpp"

#include <functional>
#include <span>

namespace relievo {

/// A dot, a label or both, over a picture.
struct Marker {
    ScreenPoint at;
    std::optional<PointHandle> handle; ///< An overlay's place has none, and its dot is drawn on the ground.
    std::string label;

    [[nodiscard]] Rgba colour() const { return info_of(handle.value_or(PointHandle()).tool).colour; }
    [[nodiscard]] double radius() const {
        return handle && info_of(handle->tool).shape != ToolInfo::Shape::Path ? 6 : 4.5;
    }
    /// Where the left end of the label's middle goes.
    [[nodiscard]] glm::dvec2 label_at() const { return at + glm::dvec2(radius() + 7, 0); }
};

inline constexpr Rgba kLabelBacking{24, 27, 33, 205};

/// Where the ground at `uv` shows. Empty if that is out of the picture.
[[nodiscard]] std::optional<ScreenPoint> project_ground(UvPoint uv, const TerrainCollider& collider,
                                                        const ViewState& view);

/// The tools' points. They show through hills, so that they can always be grabbed.
[[nodiscard]] std::vector<Marker> tool_markers(const ToolInputs& tools, const Georeference& place,
                                               const TerrainCollider& collider, const ViewState& view,
                                               std::optional<Tool> active = {});

/// The names of the places in sight, nearest first, leaving out those that would overlap.
[[nodiscard]] std::vector<Marker> place_markers(std::span<const std::shared_ptr<const Overlay>> overlays,
                                                const TerrainCollider& collider, const ViewState& view,
                                                const std::function<glm::dvec2(std::string_view)>& size_of);

} // namespace relievo
