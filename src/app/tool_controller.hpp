#pragma once

#include "app/workspace.hpp"
#include "ui/interface.hpp"
#include "workspace/tool_runner.hpp"

namespace relievo {

/// The tools in the window. A click on the ground is theirs, and so is a drag that starts on one of their
/// points. Every other drag moves the camera. All but the accessors need a terrain.
class ToolController {
public:
    ToolController(Workspace& workspace, ui::Interface& interface, const WakeCallback& wake)
        : workspace_(&workspace), interface_(&interface), tool_runner_(wake), preview_(wake) {}

    /// Whether the camera should not see the event.
    [[nodiscard]] bool takes(const ButtonChanged& change);
    [[nodiscard]] bool takes(const CursorMoved& moved);
    /// Forgets the point in hand, and the one selected.
    void let_go();

    /// Keeps the findings, and the marks on the terrain, in step with the scene. Throws, once, the error of
    /// an overlay that is awaited.
    void advance(bool dragging);
    /// Only an overlay that has just been asked for is worth a message: not one that stays from another DEM.
    void await(const Paths& overlays);
    /// Until the next advance(), for a picture.
    void hide_crop() { workspace_->terrain().annotate(tool_runner_.annotations(false)); }
    void cancel();
    void fly_to(const ui::FlyTo& fly);

    [[nodiscard]] const ToolResults& results() const { return tool_runner_.results(); }
    [[nodiscard]] const QueryResult<Export>& preview() const { return preview_.result(); }
    [[nodiscard]] bool busy() const { return tool_runner_.busy() || preview().progress; }

    [[nodiscard]] ExportRequest export_request() const;
    /// The preview if it answers export_request(), or else null. It stops one that is on its way.
    [[nodiscard]] std::shared_ptr<const Export> take_preview();

    [[nodiscard]] Prospect prospect() const;
    [[nodiscard]] std::optional<glm::dvec2> cell_under_cursor() const;

private:
    /// The left button, while it is down on the terrain.
    struct Press {
        glm::dvec2 at;
        std::optional<PointHandle> grabbed;
        bool is_click = false; ///< So far, and for a tool.
        bool moved = false;
    };

    struct ExportQuery {
        ExportRequest request;
        bool quick = false;
        [[nodiscard]] Export run(const Progress& progress) const { return prepare_export(request, progress); }
        bool operator==(const ExportQuery&) const = default;
    };

    bool press(int modifiers);
    void click(Tool tool);
    [[nodiscard]] bool exporting() const { return interface_->tools().active == Tool::Export; }
    [[nodiscard]] std::optional<PointHandle> handle_under_cursor() const;

    Workspace* workspace_;
    ui::Interface* interface_;
    ToolRunner tool_runner_;
    AsyncQuery<ExportQuery, Export> preview_;
    std::optional<Press> press_;
    Paths awaited_;
};

} // namespace relievo
