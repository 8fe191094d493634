#pragma once

#include "navigation/framing.hpp"

namespace relievo {

/// A smooth path of the camera that stays above the ground.
class Tour {
public:
    /// Once round what is in the middle of the picture, at a steady pace. From the home view, it first backs
    /// off until the terrain fits from every side.
    [[nodiscard]] static Tour turntable(const Camera& start, const TerrainCollider& collider,
                                        const Framing& framing, double seconds);

    /// Through two viewpoints or more. The legs that have no time of their own share what is left of
    /// `seconds`, so that the picture changes equally fast on all of them.
    [[nodiscard]] static Tour flight(const std::vector<NamedView>& views, const TerrainCollider& collider,
                                     const Framing& framing, double seconds);

    /// `fraction` of the time runs from 0 to 1.
    [[nodiscard]] Camera at(double fraction, const TerrainCollider& collider) const;

    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] const std::vector<Camera>& stops() const { return stops_; }
    /// Whether it ends where it starts.
    [[nodiscard]] bool loops() const { return pivot_.has_value(); }

private:
    static constexpr int kProbesALeg = 200;

    /// From one stop to the next.
    struct Leg {
        double lift = 0; ///< How much higher its middle is flown.
        /// How far the picture has moved by each probe, in radians or the like.
        std::vector<double> lengths;
        double start = 0; ///< Fractions of the tour's time.
        double end = 1;
        double speeding_up = 0; ///< Fractions of the leg's time.
        double slowing_down = 0;

        [[nodiscard]] double cruising() const { return 1 - ((speeding_up + slowing_down) / 2); }
        /// Where on its curve, from 0 to 1, the camera is at `fraction` of the tour.
        [[nodiscard]] double place_at(double fraction) const;
    };

    [[nodiscard]] Camera on_leg(std::size_t leg, double t) const;
    void clear_the_ground(std::size_t leg, const TerrainCollider& collider);
    void measure(std::size_t leg, const TerrainCollider& collider);
    void schedule(const std::vector<NamedView>& views);

    std::vector<Camera> stops_;
    std::vector<Leg> legs_;
    std::optional<glm::dvec3> pivot_; ///< Of a turntable.
    double seconds_ = 1;
};

/// The tour that `scene` asks for, from where `camera` is. Throws a UsageError if it has too few viewpoints.
[[nodiscard]] Tour tour_of(const Scene& scene, const Camera& camera, const TerrainCollider& collider,
                           const Framing& framing);

} // namespace relievo
