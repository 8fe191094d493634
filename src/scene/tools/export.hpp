#pragma once

#include "platform/paths.hpp"
#include "scene/named.hpp"
#include "scene/tools/tool_set.hpp"

namespace relievo {

/// The terrain's outline. A circle or a hexagon is the largest that fits the crop.
enum class CutShape : std::uint8_t { None, Circle, Hexagon, Drawn, File };

inline constexpr auto kCutShapes = std::to_array<Named<CutShape>>({
    {CutShape::None, "none", N_("None")},
    {CutShape::Circle, "circle", N_("Circle")},
    {CutShape::Hexagon, "hexagon", N_("Hexagon")},
});

/// Whether this value of --cut names a file.
[[nodiscard]] bool is_cut_file(std::string_view text);

/// The N of a scale that is written as 1:N or as N, with or without marks between its thousands.
[[nodiscard]] std::optional<double> map_scale_in(std::string_view text);

/// Its other settings are the scene's ExportSettings.
struct ExportTool {
    MapPoints crop; ///< Two opposite corners of what to export.
    CutShape cut = CutShape::None;
    MapPoints cut_corners; ///< Of a drawn cut, with a kPathBreak between its rings.
    Paths cut_file;        ///< One file for CutShape::File, and otherwise none.

    static constexpr ToolInfo kInfo{
        N_("Export"),
        "Ctrl+E",
        N_("Cut to shape. Save a mesh, a 3D print, a web page, a heightmap or data"),
        N_("Drag to crop, and drag inside the crop to move it"),
        ToolInfo::Shape::Rectangle,
        {112, 240, 208, 255}};
    static constexpr auto kPoints = &ExportTool::crop;
    /// Forgets any corners and any file.
    void set_cut(CutShape shape) {
        cut = shape;
        cut_corners.clear();
        cut_file.clear();
    }

    [[nodiscard]] static std::vector<Option> options();

    bool operator==(const ExportTool&) const = default;
};

} // namespace relievo
