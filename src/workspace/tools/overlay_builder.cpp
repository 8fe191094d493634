#include "workspace/tools/overlay_builder.hpp"

namespace relievo {

void OverlayBuilder::follow(const Terrain& terrain, const Layers& layers, Milliseconds timeout) {
    if (std::exchange(dem_, terrain.dem) != terrain.dem) {
        builds_.clear(); // What lay on another DEM is no stand-in.
    }
    auto build = builds_.begin();
    for (const Layer& layer : layers) {
        if (!layer.is_vector() || dem_->preview()) {
            continue;
        }
        if (build == builds_.end()) {
            build = builds_.emplace(build, wake_);
        }
        const auto paint =
            layer.visible ? VectorPaint::of(layer, terrain, vectors_under(layer, layers)) : std::nullopt;
        (build++)->follow(paint ? std::optional(Query{dem_, *paint, layer.style}) : std::nullopt, timeout);
    }
    builds_.erase(build, builds_.end());
}

bool OverlayBuilder::busy() const {
    return std::ranges::any_of(builds_,
                               [](const auto& build) { return build.result().progress.has_value(); });
}

void OverlayBuilder::check() const {
    for (const auto& build : builds_) {
        if (!build.result().error.empty()) {
            throw Error(build.result().error);
        }
    }
}

std::vector<std::shared_ptr<const Overlay>> OverlayBuilder::placed() const {
    std::vector<std::shared_ptr<const Overlay>> overlays;
    for (const auto& build : builds_) {
        if (build.result().value) {
            overlays.push_back(build.result().value);
        }
    }
    return overlays;
}

} // namespace relievo
