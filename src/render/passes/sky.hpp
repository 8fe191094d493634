#pragma once

#include "gl/program.hpp"
#include "render/shaders.hpp"
#include "scene/look.hpp"
#include "terrain/lod/selection.hpp"

namespace relievo {

/// The backdrop.
class Sky {
public:
    [[nodiscard]] static Defines defines();

    /// Starts a picture: fills its colour, and clears its depth.
    void draw(const ViewState& view, const Look& look, bool transparent) const;

private:
    gl::Program program_ = make_program("sky", defines());
    gl::VertexArray no_attributes_;
};

} // namespace relievo
