#include "layers/ramps.hpp"

#include "terrain/terrain.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace relievo {
namespace {

/// Evenly spaced, as 0xRRGGBB.
using Stops = std::vector<unsigned>;

glm::vec4 colour_at(const Stops& stops, double fraction) {
    const auto unpack = [&](std::size_t index) {
        const unsigned rgb = stops[std::min(index, stops.size() - 1)];
        return glm::vec4(rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U, 255);
    };
    const double position = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const auto before = static_cast<std::size_t>(position);
    return glm::mix(unpack(before), unpack(before + 1), static_cast<float>(glm::fract(position)));
}

ColourTable make_table(const Stops& land, const Stops& sea = {}) {
    constexpr double kHalf = ColourTable::kSize / 2.0;
    constexpr double kBlend = ColourTable::kHingeBlend;
    ColourTable table{.hinged = !sea.empty()};
    for (int i = 0; i < ColourTable::kSize; ++i) {
        const double from_middle = i + 0.5 - kHalf;
        glm::vec4 colour = colour_at(land, i / (ColourTable::kSize - 1.0));
        if (table.hinged) {
            colour = glm::mix(colour_at(sea, (i + 0.5) / (kHalf - kBlend)),
                              colour_at(land, (from_middle - kBlend) / (kHalf - kBlend)),
                              static_cast<float>(glm::smoothstep(-kBlend, kBlend, from_middle)));
        }
        table.colours.emplace_back(colour + 0.5F);
    }
    return table;
}

std::map<std::pair<Ramp, bool>, ColourTable> make_tables() {
    // Lightness rises all the way through these, so that the order reads without colour vision too.
    const Stops terrain{0x587853, 0x788F5C, 0x9CA369, 0xBBAF78, 0xC9B188, 0xCDB59C, 0xDACDC1, 0xF3F2F1};
    const Stops desert{0x7A4330, 0x9E5B3C, 0xBF7B4E, 0xD69F6B, 0xE5C294, 0xF1E2C4};
    const Stops sea{0x16294A, 0x1D3B64, 0x28517E, 0x376996, 0x4C82A8};
    // The tints of a school atlas: green, yellow, brown.
    const Stops atlas{0x8FBF8A, 0xBCD69A, 0xE9E7AC, 0xF0D393, 0xE0B07C, 0xC99272, 0xC9A9A0, 0xF5F0EE};
    const Stops atlas_sea{0x5E93C4, 0x7FB0D8, 0xA3CBE6, 0xC6E3F2};
    // Points along viridis and magma (Smith and van der Walt) and cividis (Nuñez, Anderton and Renslow).
    const Stops viridis{0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C,
                        0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725};
    const Stops magma{0x000004, 0x1C1044, 0x4F127B, 0x812581, 0xB5367A,
                      0xE55064, 0xFB8761, 0xFEC287, 0xFCFDBF};
    const Stops cividis{0x00204D, 0x00336F, 0x39486B, 0x575D6D, 0x707173,
                        0x8A8779, 0xA69D75, 0xC4B56C, 0xE4CF5B, 0xFFEA46};
    // Loss is red and gain is blue. Most change is small, so both leave the white quickly.
    const Stops red_blue{0x6E1023, 0x981E2B, 0xBC3635, 0xD55A47, 0xE78363, 0xF5B597, 0xF4F2EE,
                         0xA9CDE5, 0x74ADD4, 0x4A8CC2, 0x2E6DAE, 0x1E5292, 0x12376C};
    return {{{Ramp::Terrain, false}, make_table(terrain)},
            {{Ramp::LandAndSea, false}, make_table(terrain, sea)},
            {{Ramp::Atlas, false}, make_table(atlas)},
            {{Ramp::Atlas, true}, make_table(atlas, atlas_sea)},
            {{Ramp::Desert, false}, make_table(desert)},
            {{Ramp::Viridis, false}, make_table(viridis)},
            {{Ramp::Cividis, false}, make_table(cividis)},
            {{Ramp::Magma, false}, make_table(magma)},
            {{Ramp::RedBlue, false}, make_table(red_blue)},
            {{Ramp::Grey, false}, make_table({0x000000, 0xFFFFFF})}};
}

} // namespace

const ColourTable& colour_table(Ramp ramp, bool sea) {
    static const auto tables = make_tables();
    return tables.at({ramp, sea && tables.contains({ramp, true})});
}

const ColourTable& steepness_table() {
    static const ColourTable table =
        make_table({0xFBF9E8, 0xFBE39A, 0xF9B264, 0xEE7450, 0xC43F62, 0x832772, 0x38165A});
    return table;
}

const ColourTable& compass_table() {
    // Lightest in the north-west, so that it reads as relief too.
    static const ColourTable table = make_table(
        {0xA5D6A0, 0x54B0B8, 0x4775B8, 0x5B4694, 0x9B4D8C, 0xDB7566, 0xF2B566, 0xF0E68F, 0xA5D6A0});
    return table;
}

} // namespace relievo
