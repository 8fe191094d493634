#pragma once

#include "gl/context.hpp"
#include "gl/object.hpp"
#include "layers/drape_tile.hpp"
#include "terrain/light/light_tiles.hpp"

#include <cstddef>
#include <memory>

namespace relievo {

/// A tile's mipmaps on the GPU.
class TileTexture {
public:
    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] const TextureFrame& frame() const { return frame_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] glm::ivec2 size() const { return *size_; }
    /// The longer side of a texel, in cells.
    [[nodiscard]] double texel() const {
        return std::max(frame_.size.x / size_->x, frame_.size.y / size_->y);
    }
    /// While a copy is kept, no other texture has the same, although GL reuses names.
    [[nodiscard]] std::shared_ptr<const void> identity() const { return size_; }

protected:
    /// Blank, and to be drawn into.
    TileTexture(const TextureFrame& frame, glm::ivec2 size)
        : frame_(frame), size_(std::make_shared<glm::ivec2>(size)) {
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, kTileMipmaps - 1);
    }

    template <class Tile>
    TileTexture(const Tile& tile, GLint format, GLenum type, GLenum channels = GL_RGBA)
        : TileTexture(tile.frame, tile.mipmaps.front().size()) {
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        for (int level = 0; level < kTileMipmaps; ++level) {
            const auto& texels = tile.mipmaps[level];
            glTexImage2D(GL_TEXTURE_2D, level, format, texels.columns(), texels.rows(), 0, channels, type,
                         texels.cells().data());
            bytes_ += texels.bytes();
        }
        gl::check_errors();
    }

private:
    gl::Texture texture_;
    TextureFrame frame_;
    std::shared_ptr<const glm::ivec2> size_;
    std::size_t bytes_ = 0;
};

struct ReliefTexture : TileTexture {
    explicit ReliefTexture(const ReliefTile& tile)
        : TileTexture(tile, GL_RGBA16_SNORM, GL_SHORT), decoding(tile.decoding), outline(tile.outline) {}

    ReliefTile::Decoding decoding;
    std::vector<Edge> outline;
};

struct HorizonTexture : TileTexture {
    explicit HorizonTexture(const SunTile& tile)
        : TileTexture(tile, GL_R16, GL_UNSIGNED_SHORT, GL_RED), scale(tile.scale) {}
    explicit HorizonTexture(const SkyTile& tile)
        : TileTexture(tile, GL_RGBA16, GL_UNSIGNED_SHORT), scale(tile.scale) {}

    float scale;
};

/// Stored as plain bytes and decoded in the shader, so that llvmpipe can filter it in fixed point.
struct DrapeTexture : TileTexture {
    explicit DrapeTexture(const DrapeTile& tile) : TileTexture(tile, GL_RGBA8, GL_UNSIGNED_BYTE) {}
};

/// See LightCache. It has the texels of `model`.
struct LitTexture : TileTexture {
    explicit LitTexture(const TileTexture& model) : TileTexture(model.frame(), model.size()) {
        for (int level = 0; level < kTileMipmaps; ++level) {
            glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, size().x >> level, size().y >> level, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, nullptr);
        }
        gl::check_errors();
    }
};

} // namespace relievo
