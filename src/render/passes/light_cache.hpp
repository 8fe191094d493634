#pragma once

#include "render/passes/ground_shading.hpp"
#include "render/program_cache.hpp"

#include <map>

namespace relievo {

/// Tiles of matte ground with its light, shadows and occlusion applied. None of those depends on the view, so
/// while only the camera moves, a pixel costs one 8-bit texture read. A tile has the texels of the finer of
/// its relief and its drape.
class LightCache {
public:
    /// Before a frame, since it draws into framebuffers of its own. It forgets what `settings` outdate, and
    /// makes the first few of the tiles that `wanted` lacks.
    void update(std::span<const GroundTextures> wanted, const DrawSettings& settings);

    /// Null until it has been made.
    [[nodiscard]] const TileTexture* find(const GroundTextures& textures) const;

    /// The texture whose texels a tile has.
    [[nodiscard]] static const TileTexture& model_of(const GroundTextures& textures);

private:
    using Key = std::array<std::shared_ptr<const void>, 4>;
    struct Entry {
        LitTexture texture;
        std::uint64_t last_wanted = 0;
    };

    [[nodiscard]] static Key key_of(const GroundTextures& textures);
    [[nodiscard]] LitTexture bake(const GroundTextures& textures, const DrawSettings& settings);

    std::map<Key, Entry> tiles_;
    Look look_; ///< What the tiles were lit with.
    Placement placement_;
    std::uint64_t frame_ = 0;

    gl::Framebuffer framebuffer_;
    gl::VertexArray no_attributes_;
    TileSampler sampler_{GL_LINEAR_MIPMAP_NEAREST};
    ProgramCache programs_{"lit_tile"};
};

} // namespace relievo
