#pragma once

#include "gl/program.hpp"
#include "render/passes/draw_settings.hpp"

namespace relievo {

/// The masks of some Annotations, on the GPU.
class MaskTextures {
public:
    /// Uploads those that are new.
    void follow(const Annotations& annotations);
    void bind() const;

    /// Sets the uniforms of masks.glsl, in a program that is in use.
    static void set_uniforms(const gl::Program& program, const DrawSettings& settings);

private:
    struct Slot {
        std::shared_ptr<const CellMask> mask;
        gl::Texture texture;

        void follow(const std::shared_ptr<const CellMask>& wanted, bool mipmaps);
    };

    Slot highlight_;
    Slot wet_;
};

} // namespace relievo
