#include "raster/picture.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "raster/gdal_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <cstdint>
#include <fstream>
#include <limits>
#include <string>

namespace relievo {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG";
constexpr std::string_view kJpegSignature = "\xFF\xD8\xFF";
constexpr std::string_view kBmpSignature = "BM";
constexpr std::size_t kMostPixels = std::size_t{1} << 28U;
constexpr std::size_t kMostBytes = std::numeric_limits<int>::max();

std::string read_bytes(const std::filesystem::path& file, std::size_t most) {
    std::string bytes(std::min<std::size_t>(most, std::filesystem::file_size(file)), '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
        throw file_error("open", file, "reading failed");
    }
    return bytes;
}

/// Hands bytes to stb_image and notices when it wants more than there are: left to itself, it pads a
/// truncated JPEG, BMP or TGA with zeros and reports success.
struct Feed {
    std::string_view rest;
    bool starved = false;

    static int read(void* user, char* to, int count) {
        auto& feed = *static_cast<Feed*>(user);
        const std::size_t copied = feed.rest.copy(to, count);
        feed.rest.remove_prefix(copied);
        // stb_image refills its own buffer 128 bytes at a time. Any other request is for bytes it needs.
        constexpr int kRefill = 128;
        feed.starved |= count > 0 && (count == kRefill ? copied == 0 : std::cmp_less(copied, count));
        return static_cast<int>(copied);
    }
    static void skip(void* user, int count) {
        auto& feed = *static_cast<Feed*>(user);
        feed.rest.remove_prefix(std::min<std::size_t>(count, feed.rest.size()));
    }
    static int at_end(void* user) { return static_cast<int>(static_cast<Feed*>(user)->rest.empty()); }
};

/// Undoes the way the camera was held.
template <class T>
Grid<T> upright(Grid<T> grid, int exif_orientation) {
    const int turn = (exif_orientation - 1) % 4;
    const bool sideways = exif_orientation > 4;
    return mirrored(sideways ? transposed(grid) : std::move(grid), turn == 1 || turn == 2, turn >= 2);
}

} // namespace

bool is_picture(const std::filesystem::path& file) {
    const std::string start = read_bytes(file, 4);
    const std::string extension = lower_case(file.extension());
    // The first height of an SRTM tile could spell a signature, except PNG's.
    return start.starts_with(kPngSignature) || extension == ".tga" ||
           (extension != ".hgt" && (start.starts_with(kJpegSignature) || start.starts_with(kBmpSignature)));
}

RasterTraits picture_traits(const std::filesystem::path& file, const Progress& progress) {
    glm::ivec2 size;
    int channels = 0;
    if (stbi_info(file.c_str(), &size.x, &size.y, &channels) != 0 && channels <= 2) {
        return {.colour = false, .bits = stbi_is_16_bit(file.c_str()) != 0 ? 16 : 8};
    }
    return Picture::load(file, progress).traits();
}

Picture Picture::load(const std::filesystem::path& file, const Progress& progress) {
    if (std::filesystem::file_size(file) > kMostBytes) {
        throw file_error("open", file, "a picture may be 2 GiB at most; save it as a GeoTIFF");
    }
    const std::string bytes = read_bytes(file, kMostBytes);
    progress.report(0.2);
    Picture picture = decode(bytes, file);
    progress.report(0.8);
    if (bytes.starts_with(kJpegSignature)) {
        picture.orientation_ = exif_orientation(file);
    }
    return picture;
}

Picture Picture::decode(std::string_view bytes, const std::filesystem::path& name) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    Picture picture;
    glm::ivec2& size = picture.size_;
    if (stbi_info_from_memory(data, length, &size.x, &size.y, &picture.channels_) == 0) {
        throw file_error("open", name, "the picture's header is damaged, or claims a size that is too large");
    }
    size = glm::abs(size); // A top-down BMP has a negative height.
    if (area(size) > kMostPixels) {
        throw file_error("open", name,
                         fmt::format("it has {} x {} pixels, and a picture may have {}; save it as a GeoTIFF",
                                     size.x, size.y, with_thousands(kMostPixels)));
    }

    picture.deep_ = stbi_is_16_bit_from_memory(data, length) != 0;
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
    Feed feed{.rest = bytes};
    const auto load = [&](auto* function) -> void* {
        return function(&callbacks, &feed, &size.x, &size.y, &picture.channels_, 0);
    };
    picture.samples_ = {picture.deep_ ? load(stbi_load_16_from_callbacks) : load(stbi_load_from_callbacks),
                        stbi_image_free};
    if (feed.starved) {
        throw file_error("open", name, "the file is cut short");
    }
    if (!picture.samples_) {
        const char* reason = stbi_failure_reason();
        throw file_error(
            "open", name,
            fmt::format("the picture cannot be decoded ({})", reason != nullptr ? reason : "damaged"));
    }
    return picture;
}

template <class Visit>
void Picture::for_each_pixel(Visit visit) const {
    const auto walk = [&](const auto* sample, int scale) {
        const bool has_alpha = channels_ % 2 == 0;
        const int green = channels_ >= 3 ? 1 : 0;
        const int blue = 2 * green;
        for (std::size_t i = 0; i < area(size_); ++i, sample += channels_) {
            visit(i, glm::ivec4(sample[0] * scale, sample[green] * scale, sample[blue] * scale,
                                has_alpha ? sample[channels_ - 1] * scale : 65535));
        }
    };
    if (deep_) {
        walk(static_cast<const std::uint16_t*>(samples_.get()), 1);
    } else {
        walk(static_cast<const std::uint8_t*>(samples_.get()), 257);
    }
}

RasterTraits Picture::traits() const {
    // JPEG noise tints grey a little, and a heightmap may carry a small coloured caption.
    constexpr int kTint = 6 * 257;
    constexpr std::size_t kTintedOneIn = 50;
    std::size_t tinted = 0;
    if (channels_ >= 3) {
        for_each_pixel([&](std::size_t, glm::ivec4 c) {
            tinted += std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}) > kTint ? 1 : 0;
        });
    }
    return {.colour = tinted * kTintedOneIn > area(size_), .bits = deep_ ? 16 : 8};
}

Grid<float> Picture::grey() const {
    Grid<float> result(size_);
    for_each_pixel([cells = result.cells()](std::size_t i, glm::ivec4 c) {
        cells[i] = brightness(c.r, c.g, c.b) / 65535;
    });
    return upright(std::move(result), orientation_);
}

Image Picture::rgba() const {
    Image result(size_);
    for_each_pixel([cells = result.cells()](std::size_t i, glm::ivec4 c) { cells[i] = (c + 128) / 257; });
    return upright(std::move(result), orientation_);
}

} // namespace relievo
