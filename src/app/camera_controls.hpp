#pragma once

#include "app/events.hpp"
#include "navigation/camera_moves.hpp"
#include "navigation/tour.hpp"
#include "scene/scene.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace relievo {

/// What the controls act on.
struct Arena {
    TerrainCollider collider;
    glm::dvec2 origin{0.0}; ///< Of the picture, in window coordinates.
    glm::dvec2 size{1.0};
    bool orthographic = false;

    [[nodiscard]] double aspect() const { return size.x / size.y; }
    [[nodiscard]] Camera view(const Viewpoint& viewpoint) const {
        return view_from(viewpoint, collider, aspect(), orthographic);
    }
};

/// Turns the mouse and the keys into camera moves.
class CameraControls {
public:
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] glm::dvec2 cursor() const { return cursor_; }
    /// The ray under the cursor.
    [[nodiscard]] Ray cursor_ray(const Arena& arena) const;
    [[nodiscard]] bool dragging() const { return drag_.has_value(); }
    /// Whether the camera will move with no further input.
    [[nodiscard]] bool moving() const { return flight_ || tour_ || !held_.empty(); }
    [[nodiscard]] Motion touring() const {
        if (!tour_) {
            return Motion::Still;
        }
        return tour_->path.loops() ? Motion::Turntable : Motion::Flight;
    }

    void jump_to(const Camera& camera);
    void fly_to(const Camera& camera);
    /// To the ground in the middle of the picture, or to the middle of the terrain if there is none.
    void fly_to_centre(const Arena& arena);
    /// Until it ends, or anything else moves the camera.
    void play(Tour tour, Seconds duration);
    /// Ends a flight or a tour where it is.
    void stop();
    void face_north(const Arena& arena);
    /// Keeps the view through a change of height, size or projection, and fits Home or Top again to a resized
    /// window.
    void follow(const Arena& before, const Arena& after);

    void on_cursor(const CursorMoved& moved, const Arena& arena);
    /// Pass releases always, and presses only if they are meant for the terrain.
    void on_button(const ButtonChanged& change, const Arena& arena);
    void on_scroll(const Scrolled& wheel, const Arena& arena);
    /// Likewise. Returns whether the key steers.
    bool on_key(const KeyChanged& change);

    /// Moves on to the present.
    void advance(const Arena& arena);

private:
    enum class Gesture : std::uint8_t { Orbit, Pan, Look };

    struct Drag {
        Gesture gesture;
        int button;
        glm::dvec3 point; ///< What was under the cursor.
    };
    struct Flight {
        Camera from;
        Camera to;
        Clock::time_point start;
    };
    struct Playing {
        Tour path;
        Seconds duration;
        Clock::time_point start;
    };
    struct HeldKey {
        int key;
        Steering steering;
        Clock::time_point since;
        Clock::time_point until = Clock::time_point::max();
    };

    [[nodiscard]] Steering steering_between(Clock::time_point from, Clock::time_point to) const;

    Camera camera_;
    glm::dvec2 cursor_{0.0};
    std::optional<Drag> drag_;
    std::optional<Flight> flight_;
    std::optional<Playing> tour_;
    std::vector<HeldKey> held_;
    bool shift_ = false;
    Clock::time_point advanced_to_;
    Clock::time_point last_click_;
    glm::dvec2 last_click_at_{0.0};
};

} // namespace relievo
