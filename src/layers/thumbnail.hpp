#pragma once

#include "layers/layer_stack.hpp"

namespace relievo {

/// A small picture of one layer alone, over the whole terrain.
struct ThumbnailQuery {
    static constexpr int kLongerSide = 64;

    LayerStack stack;  ///< Of that layer.
    bool quick = true; ///< See AsyncQuery.

    /// Empty for a layer that has no colours for the ground. `shown` is one of the scene's.
    [[nodiscard]] static std::optional<ThumbnailQuery> of(const Terrain& terrain, const Scene& scene,
                                                          const Layer& shown, const Placement& placement);

    [[nodiscard]] Image run(const Progress& progress) const;

    bool operator==(const ThumbnailQuery&) const = default;
};

} // namespace relievo
