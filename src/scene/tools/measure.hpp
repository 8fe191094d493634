#pragma once

#include "core/translation.hpp"
#include "scene/tools/tool_set.hpp"

namespace relievo {

struct MeasureTool {
    MapPoints path;

    static constexpr ToolInfo kInfo{N_("Measure"),
                                    "2",
                                    N_("Distances and a profile along a path"),
                                    N_("Click to add a point, or drag one"),
                                    ToolInfo::Shape::Path,
                                    {255, 214, 64, 255}};
    static constexpr auto kPoints = &MeasureTool::path;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const MeasureTool&) const = default;
};

} // namespace relievo
