#include "render/thumbnail_textures.hpp"

#include "gl/upload.hpp"

namespace relievo {

std::vector<GLuint> ThumbnailTextures::follow(std::span<const std::shared_ptr<const Image>> images) {
    std::erase_if(textures_, [&](const auto& entry) { return std::ranges::count(images, entry.first) == 0; });
    std::vector<GLuint> names;
    for (const auto& image : images) {
        if (image && !textures_.contains(image)) {
            gl::upload_smooth(textures_[image], *image, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
        }
        names.push_back(image ? textures_.at(image).name() : 0);
    }
    return names;
}

} // namespace relievo
