#include "io/formats/picture.hpp"

#include "core/translation.hpp"
#include "io/formats/gdal_raster.hpp"
#include "platform/paths.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <cstdint>
#include <cstring>
#include <limits>
#include <string>

namespace relievo {
namespace {

/// Enough to get past the thumbnails and colour profiles in front of a JPEG's size.
constexpr std::size_t kHeaderBytes = 8 << 20;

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

/// Empty if `start` is not that of a picture. TGA has no signature.
std::string_view format_of(std::string_view start, const std::filesystem::path& file) {
    if (start.starts_with("\x89PNG")) {
        return "PNG";
    }
    // The first heights of a headerless file could spell a short signature.
    if (start.starts_with("\xFF\xD8\xFF") && start.size() > 4 && start[3] >= '\xC0' && start[3] < '\xFF') {
        return "JPEG";
    }
    if (start.starts_with("BM") && start.size() > 18 && start[14] >= 12 &&
        start.substr(15, 3) == std::string(3, '\0')) {
        return "BMP";
    }
    return has_extension(file, ".tga") ? "TGA" : "";
}

class Picture final : public Raster {
public:
    /// `start` holds the header at least. If it is the whole picture and outlives this, say it is `embedded`.
    Picture(const std::filesystem::path& file, std::string_view start, bool embedded, const PictureTags& tags)
        : embedded_(embedded ? start : "") {
        const auto* data = reinterpret_cast<const stbi_uc*>(start.data());
        const auto length = static_cast<int>(start.size());
        glm::ivec2 size;
        if (stbi_info_from_memory(data, length, &size.x, &size.y, &channels_) == 0) {
            throw file_error("open", file,
                             tr("the picture's header is damaged, or claims a size that is too large"));
        }
        // stb_image counts a PNG's transparent colour only once it has decoded the pixels.
        const std::string_view format = format_of(start, file);
        channels_ += format == "PNG" && start.find("tRNS") < start.find("IDAT") ? channels_ % 2 : 0;
        deep_ = stbi_is_16_bit_from_memory(data, length) != 0;

        size = checked_size(file, glm::abs(size), kMaxDecodedCells); // A top-down BMP has a negative height.
        const int orientation = tags.frame ? 1 : tags.orientation;
        const int turn = (orientation - 1) % 4;
        stride_ = glm::ivec2(1, size.x) * channels_;
        if (orientation > 4) {
            std::swap(size.x, size.y);
            std::swap(stride_.x, stride_.y);
        }
        header = {.file = file,
                  .format = fmt::format("{}-bit {}", deep_ ? 16 : 8, format),
                  .size = size,
                  .bands = bands(),
                  .frame = tags.frame,
                  .mirror = {turn == 1 || turn == 2, turn >= 2}};
        if (tags.grey && tags.grey->palette.empty() && channels_ < 3) {
            Band& grey = header.bands.front();
            grey.scale = tags.grey->scale;
            grey.offset = tags.grey->offset;
            grey.unit = tags.grey->unit;
            grey.nodata = tags.frame ? tags.grey->nodata : std::nullopt; // A heightmap's alpha is ignored.
        }
    }

    void load(const Progress& progress) override {
        const std::string bytes =
            embedded_.empty() ? InputFile(header.file).start(std::numeric_limits<int>::max()) : "";
        progress.report(0.2);
        const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
        Feed feed{.rest = embedded_.empty() ? std::string_view(bytes) : embedded_};
        glm::ivec2 size;
        const auto decode = [&](auto* function) -> void* {
            return function(&callbacks, &feed, &size.x, &size.y, nullptr, channels_);
        };
        samples_ = {deep_ ? decode(stbi_load_16_from_callbacks) : decode(stbi_load_from_callbacks),
                    stbi_image_free};
        if (feed.starved) {
            throw file_error("open", header.file, kCutShort);
        }
        if (!samples_ || area(size) != area(header.size)) {
            const char* reason = stbi_failure_reason();
            throw file_error(
                "open", header.file,
                tr("the picture cannot be decoded ({})", reason != nullptr ? reason : tr("damaged")));
        }
        progress.report(1);
    }

private:
    [[nodiscard]] std::vector<Band> bands() const {
        using Role = Band::Role;
        const SampleType type = deep_ ? SampleType::UInt16 : SampleType::UInt8;
        std::vector<Band> result{{type, Role::Other, "grey"}};
        if (channels_ >= 3) {
            result = {{type, Role::Red, "red"}, {type, Role::Green, "green"}, {type, Role::Blue, "blue"}};
        }
        if (channels_ % 2 == 0) {
            result.push_back({type, Role::Alpha, "alpha"});
        }
        return result;
    }

    [[nodiscard]] Grid<float> read_stored(int band, int /*overview*/, const CellRect& rect) const override {
        Grid<float> values(rect.size());
        const auto copy = [&](const auto* samples) {
            for (int y = 0; y < values.rows(); ++y) {
                const auto* sample =
                    samples + ((rect.begin.y + y) * stride_.y) + (rect.begin.x * stride_.x) + band;
                const auto row = values.row(y);
                for (std::size_t x = 0; x < row.size(); ++x) {
                    row[x] = sample[x * stride_.x];
                }
            }
        };
        if (deep_) {
            copy(static_cast<const std::uint16_t*>(samples_.get()));
        } else {
            copy(static_cast<const std::uint8_t*>(samples_.get()));
        }
        return values;
    }

    std::string_view embedded_;
    int channels_ = 0;
    bool deep_ = false;                     ///< 16 bits a sample.
    glm::vec<2, std::ptrdiff_t> stride_{0}; ///< Samples from one column, and one row, to the next.
    std::shared_ptr<void> samples_;
};

} // namespace

std::unique_ptr<Raster> open_picture(const InputFile& file) {
    const std::string start = file.start(34);
    const std::string_view format = format_of(start, file.path());
    if (format.empty()) {
        return nullptr;
    }
    if (format == "BMP" && start.size() == 34 && start[14] >= 40 && (start[30] == 1 || start[30] == 2)) {
        // Run-length coding is left to GDAL, which would pad a file that is shorter than it says.
        std::uint32_t length = 0;
        std::memcpy(&length, &start[2], sizeof(length));
        return file.size() < length ? throw file_error("open", file.path(), kCutShort) : nullptr;
    }
    if (file.size() > std::numeric_limits<int>::max()) {
        throw file_error("open", file.path(), tr("a picture may be 2 GiB at most; save it as a GeoTIFF"));
    }
    return std::make_unique<Picture>(file.path(), file.start(kHeaderBytes), false,
                                     read_picture_tags(file.path()));
}

std::unique_ptr<Raster> open_embedded_picture(std::string_view bytes, std::string_view name) {
    return std::make_unique<Picture>(name, bytes, true, PictureTags());
}

} // namespace relievo
