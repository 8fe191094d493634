#include "render/thumbnail_textures.hpp"

namespace relievo {

std::vector<GLuint> ThumbnailTextures::follow(std::span<const std::shared_ptr<const Image>> images) {
    std::erase_if(textures_, [&](const auto& entry) { return std::ranges::count(images, entry.first) == 0; });
    std::vector<GLuint> names;
    for (const auto& image : images) {
        if (image && !textures_.contains(image)) {
            glBindTexture(GL_TEXTURE_2D, textures_[image].name());
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->columns(), image->rows(), 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, image->cells().data());
        }
        names.push_back(image ? textures_.at(image).name() : 0);
    }
    return names;
}

} // namespace relievo
