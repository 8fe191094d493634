#pragma once

#include "app/events.hpp"
#include "ui/interface.hpp"
#include "workspace/workspace.hpp"

namespace relievo {

/// The mouse, for the tools. A click on the ground is theirs, and so is a drag that starts on one of their
/// points. Every other drag moves the camera. It needs a terrain.
class ToolController {
public:
    ToolController(Workspace& workspace, const ToolRunner& runner, ui::ToolPanel& panel)
        : workspace_(&workspace), runner_(&runner), panel_(&panel) {}

    // These two return whether the camera should not see the event.
    [[nodiscard]] bool takes(const ButtonChanged& change);
    [[nodiscard]] bool takes_cursor(ScreenPoint position);

    /// Forgets the point in hand, and the one selected.
    void let_go();
    /// The selected one, or else the last of the tool in use.
    void remove_point();

    [[nodiscard]] std::optional<CellPoint> cell_under_cursor() const;

private:
    /// The left button, while it is down on the terrain.
    struct Press {
        ScreenPoint at;
        std::optional<PointHandle> grabbed;
        bool is_click = false; ///< So far, and for a tool.
        bool moved = false;
        /// Of a drag for the crop: the point in hand, and whether it moves the crop or starts a new one.
        std::optional<glm::dvec3> ground;
        bool carries = false;
    };

    bool press(int modifiers);
    /// Whether the press is on the ground, where a drag crops or moves the crop.
    bool press_for_crop();
    void drag_crop();
    void click(Tool tool);
    /// Ground that is cut away counts too.
    [[nodiscard]] std::optional<glm::dvec3> whole_ground_under_cursor() const;
    /// The nearest point of the DEM to it.
    [[nodiscard]] MapPoint map_at(const glm::dvec3& point) const;
    [[nodiscard]] std::optional<PointHandle> handle_under_cursor() const;

    Workspace* workspace_;
    const ToolRunner* runner_;
    ui::ToolPanel* panel_;
    std::optional<Press> press_;
};

} // namespace relievo
