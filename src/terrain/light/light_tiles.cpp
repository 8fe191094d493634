#include "terrain/light/light_tiles.hpp"

#include "scene/camera.hpp"
#include "terrain/light/horizon.hpp"

namespace relievo {
namespace {

constexpr float kLargestTexel = 65535;

/// Voids take after the ground beside them, so that filtering leaves no bright rim.
Grid<float> without_voids(Grid<float> slopes) {
    slopes = with_voids_filled(std::move(slopes));
    std::ranges::replace_if(slopes.cells(), is_void, 0.0F);
    return slopes;
}

} // namespace

SunTile::SunTile(const Pyramid& pyramid, const TileKey& key, glm::dvec2 cell, double azimuth, const Cut* cut,
                 const std::stop_token& stop) {
    constexpr int kReach = 96;
    const ReliefLayout layout(pyramid.size(), key);
    const glm::dvec2 sun = horizontal(direction(azimuth, 0));
    Horizons horizons(pyramid, layout.level, layout.present, cell, kReach, sun, stop);
    horizons.keep_within(cut);
    const Grid<float> slopes = without_voids(horizons.towards(sun));
    scale = std::max(scale, range_of(slopes.cells()).high);
    Grid<std::uint16_t> texels(slopes.size());
    std::ranges::transform(slopes.cells(), texels.cells().begin(), [&](float slope) {
        return static_cast<std::uint16_t>(slope / scale * kLargestTexel);
    });
    mipmaps = layout.mipmaps<int>(texels);
    frame = layout.frame();
}

SkyTile::SkyTile(const Pyramid& pyramid, const TileKey& key, glm::dvec2 cell, const Cut* cut,
                 const std::stop_token& stop) {
    const ReliefLayout layout(pyramid.size(), key);
    Horizons horizons(pyramid, layout.level, layout.present, cell, kSkyReach, {}, stop);
    horizons.keep_within(cut);

    // An insertion sort of whole planes, which vectorises.
    std::vector<Grid<float>> sorted;
    for (int i = 0; i < kSkyDirections; ++i) {
        Grid<float> next = horizons.towards(sky_direction(i));
        const auto rest = next.cells();
        for (Grid<float>& plane : sorted) {
            const auto kept = plane.cells();
            for (std::size_t j = 0; j < kept.size(); ++j) {
                const float lower = valid_min(kept[j], rest[j]);
                rest[j] = valid_max(rest[j], kept[j]);
                kept[j] = lower;
            }
        }
        sorted.push_back(std::move(next));
    }

    std::array<Grid<float>, 4> quarters;
    for (int quarter = 0; quarter < 4; ++quarter) {
        Grid<float>& sum = sorted[4 * static_cast<std::size_t>(quarter)];
        for (int i = 1; i < 4; ++i) {
            std::ranges::transform(sum.cells(), sorted[(4 * quarter) + i].cells(), sum.cells().begin(),
                                   std::plus());
        }
        quarters.at(quarter) = without_voids(std::move(sum));
        scale = std::max(scale, range_of(quarters.at(quarter).cells()).high / 4);
    }
    Grid<glm::u16vec4> texels(layout.present.size());
    for (std::size_t i = 0; i < texels.cells().size(); ++i) {
        const glm::vec4 sums(quarters[0].cells()[i], quarters[1].cells()[i], quarters[2].cells()[i],
                             quarters[3].cells()[i]);
        texels.cells()[i] = sums / (4 * scale) * kLargestTexel;
    }
    mipmaps = layout.mipmaps<glm::ivec4>(texels);
    frame = layout.frame();
}

} // namespace relievo
