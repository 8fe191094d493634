#pragma once

#include "core/image.hpp"
#include "core/progress.hpp"
#include "raster/traits.hpp"

#include <filesystem>
#include <memory>
#include <string_view>

namespace relievo {

/// Whether the file starts like a PNG, JPEG or BMP, or is named like a TGA, which has no signature.
[[nodiscard]] bool is_picture(const std::filesystem::path& file);

/// Decodes the picture only if its header leaves the answer open.
[[nodiscard]] RasterTraits picture_traits(const std::filesystem::path& file, const Progress& progress);

/// A picture decoded by stb_image, with the channels and depth that it was stored with.
class Picture {
public:
    [[nodiscard]] static Picture load(const std::filesystem::path& file, const Progress& progress);
    /// `name` is for messages.
    [[nodiscard]] static Picture decode(std::string_view bytes, const std::filesystem::path& name);

    [[nodiscard]] RasterTraits traits() const;

    // Both are the right way up, as an image viewer would show them.

    /// 0.299 R + 0.587 G + 0.114 B of the stored values, from 0 to 1.
    [[nodiscard]] Grid<float> grey() const;
    [[nodiscard]] Image rgba() const;

private:
    /// Calls `visit(index, rgba)` for every pixel, with channels from 0 to 65535.
    template <class Visit>
    void for_each_pixel(Visit visit) const;

    glm::ivec2 size_{0};
    int channels_ = 0;
    bool deep_ = false;   ///< 16 bits a sample.
    int orientation_ = 1; ///< As in EXIF.
    std::shared_ptr<void> samples_;
};

} // namespace relievo
