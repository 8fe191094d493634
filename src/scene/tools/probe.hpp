#pragma once

#include "scene/tools/tool_set.hpp"

namespace relievo {

struct ProbeTool {
    MapPoints pins;

    static constexpr ToolInfo kInfo{"Probe",
                                    "1",
                                    "Read position, elevation, slope and aspect",
                                    "Click to pin a point",
                                    ToolInfo::Shape::Pins,
                                    {255, 255, 255, 255}};
    static constexpr auto kPoints = &ProbeTool::pins;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const ProbeTool&) const = default;
};

} // namespace relievo
