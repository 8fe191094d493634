#include "workspace/flight_preview.hpp"

namespace relievo {

const Tour* FlightPreview::follow(const Scene& scene, const CameraController& controller) {
    constexpr int kPoints = 240;
    const TerrainCollider& collider = controller.collider();
    if (Inputs inputs{scene.viewpoints, collider.placement, controller.framing(), scene.picture.seconds};
        inputs != inputs_) {
        inputs_ = std::move(inputs);
        tour_.reset();
        path_.clear();
        if (scene.viewpoints.size() > 1) {
            Scene flying = scene;
            flying.picture.motion = Motion::Flight;
            tour_ = tour_of(flying, controller.camera(), collider, inputs_.framing);
        }
        for (int i = 0; tour_ && i <= kPoints; ++i) {
            path_.push_back(tour_->at(static_cast<double>(i) / kPoints, collider).position);
        }
    }
    return tour_ ? &*tour_ : nullptr;
}

} // namespace relievo
