#pragma once

#include "platform/paths.hpp"
#include "scene/named.hpp"
#include "scene/tools/tool_set.hpp"

namespace relievo {

/// What the ground is compared with.
enum class Reference : std::uint8_t {
    OtherDem,
    Level,
    Edge, ///< The surface through the outline's own edge, as under a stockpile.
};

inline constexpr auto kReferences = std::to_array<Named<Reference>>({
    {Reference::OtherDem, "dem", N_("A second DEM")},
    {Reference::Level, "level", N_("A level")},
    {Reference::Edge, "edge", N_("The outline's edge")},
});

/// Its other settings are the scene's second DEM and its Comparison.
struct CompareTool {
    MapPoints outline; ///< The corners of a polygon to measure within.
    Paths within;      ///< A file whose polygons take the place of that, or else nothing.
    Reference against = Reference::OtherDem;
    double reference_level = 0; ///< In the DEM's unit.

    static constexpr ToolInfo kInfo{N_("Compare"),
                                    "5",
                                    N_("Cut and fill, against a second DEM or a level"),
                                    N_("Click to draw an outline to measure within"),
                                    ToolInfo::Shape::Path,
                                    {236, 140, 255, 255}};
    static constexpr auto kPoints = &CompareTool::outline;
    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const CompareTool&) const = default;
};

} // namespace relievo
