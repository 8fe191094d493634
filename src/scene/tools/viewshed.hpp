#pragma once

#include "core/translation.hpp"
#include "scene/limits.hpp"
#include "scene/tools/tool_set.hpp"

#include <optional>

namespace relievo {

inline constexpr Limits kSightLimits{.low = 0, .high = 1e6};
inline constexpr Limits kRadiusLimits{.low = 1e-6, .high = 1e9};

/// Lengths are metres, or scene units if the DEM's true scale is unknown.
struct ViewshedSettings {
    double observer_height = 2;
    double target_height = 0;
    std::optional<double> radius;
    bool curvature = true;
    double refraction = 1.0 / 7; ///< The fraction of the planet's curve that light follows.

    bool operator==(const ViewshedSettings&) const = default;
};

struct ViewshedTool {
    MapPoints observers;
    ViewshedSettings sight;

    static constexpr ToolInfo kInfo{N_("Viewshed"),
                                    "3",
                                    N_("What can be seen from one point or several"),
                                    N_("Click to add an observer, or drag one"),
                                    ToolInfo::Shape::Pins,
                                    {255, 112, 88, 255}};
    static constexpr auto kPoints = &ViewshedTool::observers;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const ViewshedTool&) const = default;
};

} // namespace relievo
