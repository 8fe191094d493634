#include "raster/raster.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace relievo {
namespace {

std::optional<int> band_with(const std::vector<Band>& bands, Band::Role role) {
    const auto found = std::ranges::find(bands, role, &Band::role);
    return found != bands.end() ? std::optional(static_cast<int>(found - bands.begin())) : std::nullopt;
}

} // namespace

std::optional<std::array<int, 3>> RasterHeader::colour_bands() const {
    const auto red = band_with(bands, Band::Role::Red);
    const auto green = band_with(bands, Band::Role::Green);
    const auto blue = band_with(bands, Band::Role::Blue);
    if (red && green && blue) {
        return std::array{*red, *green, *blue};
    }
    const bool pixels = bands.size() >= 3 && bands[0].is_unsigned() && bands[0].unit.empty();
    return pixels ? std::optional(std::array{0, 1, 2}) : std::nullopt;
}

std::optional<int> RasterHeader::alpha_band() const {
    return band_with(bands, Band::Role::Alpha);
}

Grid<float> Raster::read(int band, int overview, const Window& window) const {
    const glm::ivec2 whole_size = size(overview);
    const Window stored{glm::mix(window.begin, whole_size - window.end, header.mirror),
                        glm::mix(window.end, whole_size - window.begin, header.mirror)};
    return mirrored(read_stored(band, overview, stored), header.mirror.x, header.mirror.y);
}

glm::ivec2 checked_size(const std::filesystem::path& file, glm::dvec2 size, std::size_t most_cells) {
    constexpr int kMostASide = 1 << 20;
    if (size.x < 1 || size.y < 1 || glm::floor(size) != size) {
        throw file_error("open", file, fmt::format("its header gives a size of {} x {}", size.x, size.y));
    }
    if (std::max(size.x, size.y) > kMostASide || size.x * size.y > static_cast<double>(most_cells)) {
        throw file_error(
            "open", file,
            fmt::format("it has {:.0f} x {:.0f} cells, and the limit for this format is {} a side "
                        "and {} in all",
                        size.x, size.y, with_thousands(kMostASide),
                        with_thousands(static_cast<std::int64_t>(most_cells))));
    }
    return size;
}

std::vector<Window> survey_windows(glm::ivec2 size, std::size_t most_cells) {
    if (area(size) <= most_cells) {
        return {whole(size)};
    }
    constexpr int kAcross = 4;
    const glm::ivec2 side =
        glm::clamp(size / kAcross, 1, static_cast<int>(std::sqrt(static_cast<double>(most_cells))) / kAcross);
    std::vector<Window> windows;
    for (int i = 0; i < kAcross * kAcross; ++i) {
        const glm::ivec2 begin =
            (size - side) * (2 * glm::ivec2(i % kAcross, i / kAcross) + 1) / (2 * kAcross);
        windows.push_back({begin, begin + side});
    }
    return windows;
}

} // namespace relievo
