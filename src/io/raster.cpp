#include "io/raster.hpp"

#include "core/strings.hpp"
#include "core/tasks/parallel.hpp"
#include "io/remote/http_client.hpp"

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

Grid<float> Raster::read(int band, int overview, const CellRect& rect) const {
    const glm::ivec2 whole_size = size(overview);
    const CellRect stored{glm::mix(rect.begin, whole_size - rect.end, header.mirror),
                          glm::mix(rect.end, whole_size - rect.begin, header.mirror)};
    return mirrored(read_stored(band, overview, stored), header.mirror.x, header.mirror.y);
}

glm::ivec2 checked_size(const std::filesystem::path& file, glm::dvec2 size, std::size_t max_cells) {
    constexpr int kMaxSide = 1 << 20;
    if (size.x < 1 || size.y < 1 || glm::floor(size) != size) {
        throw file_error("open", file, tr("its header gives a size of {} x {}", size.x, size.y));
    }
    if (std::max(size.x, size.y) > kMaxSide || size.x * size.y > static_cast<double>(max_cells)) {
        throw file_error("open", file,
                         tr("it has {:.0f} x {:.0f} cells, and the limit for this format is {} a side "
                            "and {} in all",
                            size.x, size.y, with_thousands(kMaxSide),
                            with_thousands(static_cast<std::int64_t>(max_cells))));
    }
    return size;
}

std::vector<CellRect> survey_rects(glm::ivec2 size, std::size_t max_cells) {
    if (area(size) <= max_cells) {
        return {full_rect(size)};
    }
    constexpr int kAcross = 4;
    const glm::ivec2 side =
        glm::clamp(size / kAcross, 1, static_cast<int>(std::sqrt(static_cast<double>(max_cells))) / kAcross);
    std::vector<CellRect> rects;
    for (int i = 0; i < kAcross * kAcross; ++i) {
        const glm::ivec2 begin =
            (size - side) * (2 * glm::ivec2(i % kAcross, i / kAcross) + 1) / (2 * kAcross);
        rects.push_back({begin, begin + side});
    }
    return rects;
}

std::vector<CellRect> fetched_survey_rects(const Raster& raster, std::size_t max_cells) {
    std::vector<CellRect> rects = survey_rects(raster.header.size, max_cells);
    if (raster.header.remote) {
        concurrent_for(
            static_cast<int>(rects.size()),
            [&](int i) { std::ignore = raster.read(0, Raster::kFullSize, rects[i]); },
            HttpClient::kMaxConnections);
    }
    return rects;
}

} // namespace relievo
