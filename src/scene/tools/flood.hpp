#pragma once

#include "core/translation.hpp"
#include "scene/tools/tool_set.hpp"

#include <optional>

namespace relievo {

/// Its level is the look's water level.
struct FloodTool {
    std::optional<MapPoint> flood_from; ///< Water then stands only where it connects to this.

    static constexpr ToolInfo kInfo{N_("Flood"),
                                    "4",
                                    N_("The area and volume under water"),
                                    N_("Click to flood from a point"),
                                    ToolInfo::Shape::Point,
                                    {96, 196, 255, 255}};
    static constexpr auto kPoints = &FloodTool::flood_from;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const FloodTool&) const = default;
};

} // namespace relievo
