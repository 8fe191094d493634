#pragma once

#include "scene/tools/tool_set.hpp"

namespace relievo {

struct MeasureTool {
    MapPoints path;

    static constexpr ToolInfo kInfo{"Measure",
                                    "2",
                                    "Distances and a profile along a path",
                                    "Click to add a point, or drag one",
                                    ToolInfo::Shape::Path,
                                    {255, 214, 64, 255}};
    static constexpr auto kPoints = &MeasureTool::path;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const MeasureTool&) const = default;
};

} // namespace relievo
