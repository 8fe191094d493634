#pragma once

#include "gl/program.hpp"
#include "render/passes/draw_settings.hpp"

namespace relievo {

/// What a frame lays over the whole terrain, on the GPU: the tools' masks, the cut and the bounced light.
class MaskTextures {
public:
    /// Uploads those that are new.
    void follow(const DrawSettings& settings);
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
    std::shared_ptr<const Cut> cut_;
    gl::Texture cut_field_;
    std::shared_ptr<const BounceLight> bounce_;
    gl::Texture bounce_light_;
};

} // namespace relievo
