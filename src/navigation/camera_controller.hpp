#pragma once

#include "navigation/camera_moves.hpp"
#include "navigation/steering.hpp"
#include "navigation/tour.hpp"
#include "scene/scene.hpp"
#include "scene/view_state.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace relievo {

/// The window's camera, with whatever is moving it: a drag, held keys, a gamepad, a flight or a tour. It
/// knows no key codes or buttons, only numbers by which to match a release to its press. Moves need a terrain
/// to have been attached.
class CameraController {
public:
    enum class Gesture : std::uint8_t { Orbit, Pan, Look };

    [[nodiscard]] const ViewState& view() const { return view_; }
    [[nodiscard]] const Camera& camera() const { return view_.camera; }
    [[nodiscard]] const TerrainCollider& collider() const { return collider_; }
    [[nodiscard]] ScreenPoint cursor() const { return cursor_; }
    [[nodiscard]] bool dragging() const { return drag_.has_value(); }
    /// Whether the camera will move with no further input.
    [[nodiscard]] bool moving() const { return flight_ || tour_ || steering(); }
    [[nodiscard]] bool walking() const { return walk_.has_value(); }
    /// How far the last flight through the viewpoints has got, from 0 to 1.
    [[nodiscard]] double tour_position() const { return tour_position_; }
    [[nodiscard]] Framing framing() const {
        return {view_.aspect(), projection_, right_margin_ / view_.size.x};
    }
    [[nodiscard]] Motion touring() const;

    /// The camera that shows a viewpoint in this picture.
    [[nodiscard]] Camera camera_for(const Viewpoint& viewpoint) const {
        return view_from(viewpoint, collider_, framing());
    }

    /// The camera for a picture of another shape. Home and Top are fitted to that, and any other view is as
    /// it is.
    [[nodiscard]] Camera refitted(const Framing& picture) const;

    /// Takes a terrain and a projection, and leaves the camera to the caller.
    void attach(TerrainCollider collider, const Projection& projection);
    /// The same for a change of height, size or projection, through which it keeps the view.
    void follow(TerrainCollider collider, const Projection& projection);
    /// The home view keeps clear of `right_margin`, which is measured like the size.
    void resize(glm::dvec2 size, double right_margin = 0);

    void jump_to(const Camera& camera);
    void fly_to(const Camera& camera);
    /// Flies there. If it is at eye height, a walk starts from it.
    void visit(const Viewpoint& viewpoint);
    /// To the ground in the middle of the picture, or to the middle of the terrain if there is none.
    void fly_to_centre();
    /// Part of the way to `target`, which comes to the middle of the picture, but not within `nearest` of it.
    void fly_closer(const glm::dvec3& target, double nearest = 0);
    void face(double heading);
    /// Comes down at `point`, to walk from there. With no heading, it turns as little as gives it a view. See
    /// eye_height() for `height`.
    void stand_at(const glm::dvec3& point, std::optional<double> heading = {},
                  std::optional<double> height = {});
    /// Ends a walk by rising to the cruising height.
    void take_off();
    /// Until it ends, or anything else moves the camera.
    void play(Tour tour);
    void seek(const Tour& tour, double fraction);
    /// Ends a flight or a tour where it is.
    void stop();

    void move_cursor(ScreenPoint position);
    /// The second of two quick presses for an orbit flies to the point instead.
    void press_button(int button, Gesture gesture, Clock::time_point time);
    void release_button(int button);
    /// Towards the point under the cursor.
    void zoom(double notches);

    void press_key(int key, const Steering& steering, Clock::time_point time);
    void release_key(int key, Clock::time_point time);
    /// It holds until the next call.
    void set_sticks(const Steering& sticks);
    void set_fast(bool fast) { fast_ = fast; }

    /// Moves on to the present.
    void advance();

private:
    struct Drag {
        Gesture gesture;
        int button;
        glm::dvec3 point; ///< What was under the cursor.
    };
    struct Flight {
        Camera from;
        Camera to;
        Clock::time_point start;
        Seconds duration;
    };
    struct Walk {
        std::optional<double> height;
    };
    struct Playing {
        Tour path;
        Clock::time_point start;
    };
    struct HeldKey {
        int key;
        Steering steering;
        Clock::time_point since;
        Clock::time_point until = Clock::time_point::max();
    };

    [[nodiscard]] bool steering() const {
        return !held_.empty() || sticks_ != Steering() || velocity_ != glm::dvec3(0);
    }
    void steer(Clock::time_point now);
    /// Ends every motion that goes on by itself, and a walk.
    void let_go();
    [[nodiscard]] Steering steering_between(Clock::time_point from, Clock::time_point to) const;

    /// Home or Top, if that is what the camera shows or is flying to.
    [[nodiscard]] std::optional<ViewPreset> preset() const;

    ViewState view_;
    TerrainCollider collider_;
    Projection projection_;
    double right_margin_ = 0;
    ScreenPoint cursor_;
    std::optional<Drag> drag_;
    std::optional<Flight> flight_;
    std::optional<Playing> tour_;
    double tour_position_ = 0;
    std::optional<Walk> walk_;
    std::vector<HeldKey> held_;
    Steering sticks_;
    glm::dvec3 velocity_{0.0}; ///< It follows Steering::move with a lag, which eases a flight in and out.
    bool fast_ = false;
    Clock::time_point advanced_to_;
    Clock::time_point last_click_;
    ScreenPoint last_click_at_;
};

} // namespace relievo
