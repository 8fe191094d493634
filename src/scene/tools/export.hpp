#pragma once

#include "scene/tools/tool_set.hpp"

namespace relievo {

/// Its other settings are the scene's ExportSettings.
struct ExportTool {
    MapPoints crop; ///< Two opposite corners of what to export.

    static constexpr ToolInfo kInfo{"Export",
                                    "Ctrl+E",
                                    "A mesh, a 3D print, a heightmap, or data such as slope and contours",
                                    "Drag to crop",
                                    ToolInfo::Shape::Rectangle,
                                    {112, 240, 208, 255}};
    static constexpr auto kPoints = &ExportTool::crop;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const ExportTool&) const = default;
};

} // namespace relievo
