#pragma once

#include "ui/view_model.hpp"
#include "ui/widgets/widgets.hpp"

namespace relievo::ui {

/// A small map with an area on it. A drag moves the area, one of its edges or corners, or the map, and the
/// wheel zooms.
class AreaMap {
public:
    /// Shows all of `area`, with room round it.
    void frame(const Bounds& area) { to_frame_ = area; }

    /// Takes `size` of the window. True if the user has changed `area`.
    bool draw(Bounds& area, ImVec2 size, const ViewModel& model);

    /// The part of the web map that is on show, as it was when the last drag ended.
    [[nodiscard]] const Bounds& settled_part() const { return settled_part_; }
    [[nodiscard]] glm::ivec2 pixels() const { return size_; }
    [[nodiscard]] bool dragging() const { return dragging_; }
    /// Whether it has ever been dragged.
    [[nodiscard]] bool touched() const { return !gripped_.empty(); }

private:
    /// Which of the area's edges follow the mouse. With none, the map does.
    struct Grip {
        glm::bvec2 low{false};
        glm::bvec2 high{false};
    };

    [[nodiscard]] Bounds part() const;
    [[nodiscard]] ImVec2 on_screen(glm::dvec2 position) const;
    [[nodiscard]] glm::dvec2 mouse() const;
    [[nodiscard]] Grip grip_on(const Bounds& box) const;
    /// Returns the box as the mouse leaves it.
    [[nodiscard]] Bounds follow_mouse(Bounds box);
    void keep_on_earth();
    void paint(const Bounds& box, const ViewModel& model) const;

    std::optional<Bounds> to_frame_;
    glm::dvec2 corner_{0.0}; ///< In the window.
    glm::dvec2 size_{0.0};
    glm::dvec2 centre_{0.5}; ///< On the web map.
    double scale_ = 1;       ///< Pixels to its side.
    Bounds settled_part_;
    bool dragging_ = false;
    Grip grip_;
    Bounds gripped_;          ///< The box when the drag began,
    glm::dvec2 grip_at_{0.0}; ///< and the mouse.
};

} // namespace relievo::ui
