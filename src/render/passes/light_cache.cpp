#include "render/passes/light_cache.hpp"

#include <algorithm>

namespace relievo {

LightCache::Key LightCache::key_of(const GroundTextures& textures) {
    const auto identity = [](const TileTexture* tile) {
        return tile != nullptr ? tile->identity() : nullptr;
    };
    return {identity(textures.relief), identity(textures.drape), identity(textures.sun),
            identity(textures.sky)};
}

const TileTexture& LightCache::model_of(const GroundTextures& textures) {
    return textures.drape->texel() < textures.relief->texel() ? *textures.drape : *textures.relief;
}

const TileTexture* LightCache::find(const GroundTextures& textures) const {
    const auto found = tiles_.find(key_of(textures));
    return found != tiles_.end() ? &found->second.texture : nullptr;
}

void LightCache::update(std::span<const GroundTextures> wanted, const DrawSettings& settings) {
    constexpr int kMaxNewAFrame = 2;
    constexpr std::size_t kMaxSpare = 24;
    if (settings.look != look_ || settings.placement != placement_) {
        tiles_.clear();
        look_ = settings.look;
        placement_ = settings.placement;
    }
    ++frame_;
    int made = 0;
    for (const GroundTextures& textures : wanted) {
        if (const auto found = tiles_.find(key_of(textures)); found != tiles_.end()) {
            found->second.last_wanted = frame_;
        } else if (made++ < kMaxNewAFrame) {
            tiles_.emplace(key_of(textures), Entry{bake(textures, settings), frame_});
        }
    }
    // Those whose own tiles have gone can never be wanted again.
    std::erase_if(tiles_, [](const auto& tile) {
        return std::ranges::any_of(tile.first, [](const auto& source) { return source.use_count() == 1; });
    });
    const auto last_wanted = [](const auto& tile) { return tile.second.last_wanted; };
    const std::size_t most = std::ranges::count(tiles_, frame_, last_wanted) + kMaxSpare;
    while (!wanted.empty() && tiles_.size() > most) {
        tiles_.erase(std::ranges::min_element(tiles_, {}, last_wanted));
    }
}

LitTexture LightCache::bake(const GroundTextures& textures, const DrawSettings& settings) {
    LitTexture tile(model_of(textures));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, tile.name(), 0);
    glViewport(0, 0, tile.size().x, tile.size().y);
    {
        const TileSampler::InUse sampling(sampler_);
        const gl::Program& program = programs_.use(textures.variant(settings.look).defines());
        set_ground_uniforms(program, settings);
        textures.bind(program, settings);
        program.set("tile_frame", frame_from_eye(tile, settings));
        glBindVertexArray(no_attributes_.name());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    glBindTexture(GL_TEXTURE_2D, tile.name());
    glGenerateMipmap(GL_TEXTURE_2D);
    return tile;
}

} // namespace relievo
