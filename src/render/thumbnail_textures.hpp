#pragma once

#include "core/image.hpp"
#include "gl/object.hpp"

#include <map>

namespace relievo {

/// Small images on the GPU, for the panels to show.
class ThumbnailTextures {
public:
    /// Uploads those that are new, and frees the rest. Returns each one's texture, or 0 for a null image.
    [[nodiscard]] std::vector<GLuint> follow(std::span<const std::shared_ptr<const Image>> images);

private:
    std::map<std::shared_ptr<const Image>, gl::Texture> textures_;
};

} // namespace relievo
