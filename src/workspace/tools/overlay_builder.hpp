#pragma once

#include "layers/vector_paint.hpp"
#include "workspace/async_query.hpp"

#include <list>

namespace relievo {

/// Makes the lines, dots and labels of a scene's vector layers, in the background, as their styles change.
class OverlayBuilder {
public:
    explicit OverlayBuilder(WakeCallback wake) : wake_(std::move(wake)) {}

    void follow(const Terrain& terrain, const Layers& layers, Milliseconds timeout);
    [[nodiscard]] bool busy() const;
    /// Throws the first error.
    void check() const;

    /// Those that are ready, from the bottom.
    [[nodiscard]] std::vector<std::shared_ptr<const Overlay>> placed() const;

private:
    struct Query {
        std::shared_ptr<const Dem> dem;
        VectorPaint paint;
        LayerStyle style;
        bool quick = true;

        [[nodiscard]] Overlay run(const Progress& progress) const {
            return make_overlay(paint, style, *dem, progress);
        }
        bool operator==(const Query&) const = default;
    };

    WakeCallback wake_;
    std::shared_ptr<const Dem> dem_;
    std::list<AsyncQuery<Query, Overlay>> builds_;
};

} // namespace relievo
