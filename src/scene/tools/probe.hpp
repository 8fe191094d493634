#pragma once

#include "core/translation.hpp"
#include "scene/tools/tool_set.hpp"
#include <map>
#include <string>

namespace relievo {

struct ProbeTool {
    MapPoints pins;
    std::map<std::size_t, std::string> pin_names; ///< By their place in `pins`. None is empty.

    /// Or else its number.
    [[nodiscard]] std::string pin_name(std::size_t index) const {
        return pin_names.contains(index) ? pin_names.at(index) : std::to_string(index + 1);
    }

    static constexpr ToolInfo kInfo{N_("Probe"),
                                    "1",
                                    N_("Read position, elevation, slope and aspect"),
                                    N_("Click to pin a point"),
                                    ToolInfo::Shape::Pins,
                                    {255, 255, 255, 255}};
    static constexpr auto kPoints = &ProbeTool::pins;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const ProbeTool&) const = default;
};

} // namespace relievo
