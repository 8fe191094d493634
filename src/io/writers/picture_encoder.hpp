#pragma once

#include "core/image.hpp"
#include "core/tasks/progress.hpp"
#include "geo/georeference.hpp"
#include "platform/paths.hpp"

#include <filesystem>
#include <functional>
#include <memory>

namespace relievo {

enum class PictureFormat : std::uint8_t { Png, Jpeg, GeoTiff, Pdf };

/// By the extension, in any case.
[[nodiscard]] inline std::optional<PictureFormat> picture_format(const std::filesystem::path& file) {
    if (has_extension(file, ".jpg .jpeg")) {
        return PictureFormat::Jpeg;
    }
    if (has_extension(file, ".tif .tiff")) {
        return PictureFormat::GeoTiff;
    }
    if (has_extension(file, ".pdf")) {
        return PictureFormat::Pdf;
    }
    return has_extension(file, ".png") ? std::optional(PictureFormat::Png) : std::nullopt;
}

struct PictureHeader {
    glm::ivec2 size{1};
    bool alpha = false; ///< A JPEG has none.
    std::string credit;
    std::optional<int> dpi;
    int jpeg_quality = 93;
};

using ByteSink = std::function<void(std::string_view)>;

/// Takes a picture in bands from the top, so that it never has to be in memory whole. It throws what its sink
/// does.
class PictureEncoder {
public:
    PictureEncoder() = default;
    virtual ~PictureEncoder() = default;
    PictureEncoder(const PictureEncoder&) = delete;
    PictureEncoder& operator=(const PictureEncoder&) = delete;

    virtual void add(const Image& band, const Progress& progress) = 0;
    virtual void finish() = 0;
};

[[nodiscard]] std::unique_ptr<PictureEncoder> png_encoder(const PictureHeader& header, ByteSink sink);
[[nodiscard]] std::unique_ptr<PictureEncoder> jpeg_encoder(const PictureHeader& header, ByteSink sink);

/// It writes to `draft`, and its errors name `file`.
[[nodiscard]] std::unique_ptr<PictureEncoder> geotiff_encoder(const PictureHeader& header,
                                                              const Georeference& place,
                                                              const std::filesystem::path& draft,
                                                              const std::filesystem::path& file);

/// A whole picture in one go, by one of the first two. The header takes its size.
[[nodiscard]] inline std::string encode_picture(const Image& image, decltype(&png_encoder) start,
                                                PictureHeader header, const Progress& progress) {
    std::string bytes;
    header.size = image.size();
    const auto encoder = start(header, [&](std::string_view more) { bytes += more; });
    encoder->add(image, progress);
    encoder->finish();
    return bytes;
}

} // namespace relievo
