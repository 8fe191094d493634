#pragma once

#include "gl/program.hpp"
#include "render/shaders.hpp"
#include "scene/scene.hpp"
#include "terrain/detail/selection.hpp"

namespace relievo {

/// The backdrop.
class Sky {
public:
    [[nodiscard]] static Defines defines();

    /// Starts a picture: fills its colour, and clears its depth.
    void draw(const View& view, const Look& look, bool transparent) const;

private:
    gl::Program program_ = make_program("sky", defines());
    gl::VertexArray no_attributes_;
};

} // namespace relievo
