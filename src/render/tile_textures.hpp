#pragma once

#include "gl/object.hpp"
#include "terrain/texture_tiles.hpp"

#include <cstddef>

namespace relievo {

/// A tile's mipmaps on the GPU.
class TileTexture {
public:
    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] const TextureFrame& frame() const { return frame_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

protected:
    template <class Tile>
    TileTexture(const Tile& tile, GLint format, GLenum type) : frame_(tile.frame) {
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, kTileMipmaps - 1);
        for (int level = 0; level < kTileMipmaps; ++level) {
            const auto& texels = tile.mipmaps[level];
            glTexImage2D(GL_TEXTURE_2D, level, format, texels.columns(), texels.rows(), 0, GL_RGBA, type,
                         texels.cells().data());
            bytes_ += texels.bytes();
        }
    }

private:
    gl::Texture texture_;
    TextureFrame frame_;
    std::size_t bytes_ = 0;
};

struct ReliefTexture : TileTexture {
    explicit ReliefTexture(const ReliefTile& tile)
        : TileTexture(tile, GL_RGBA16_SNORM, GL_SHORT), decoding(tile.decoding) {}

    ReliefTile::Decoding decoding;
};

/// Stored as plain bytes and decoded in the shader: llvmpipe filters sRGB textures at a third of the speed.
struct DrapeTexture : TileTexture {
    explicit DrapeTexture(const DrapeTile& tile)
        : TileTexture(tile, GL_RGBA8, GL_UNSIGNED_BYTE), opaque(tile.opaque) {}

    bool opaque;
};

} // namespace relievo
