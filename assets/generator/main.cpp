// Generates the terrain that the viewer shows when it is started with no file.

#include "landscape.hpp"
#include "paint.hpp"

#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <vector>

namespace sample {
namespace {

/// Writes a square image from interleaved samples of one or two bytes.
template <typename Sample>
void write_image(const std::filesystem::path& path, const char* format, const char* option, int size,
                 std::vector<Sample> samples) {
    constexpr GDALDataType kType = sizeof(Sample) == 1 ? GDT_Byte : GDT_UInt16;
    const int bands = static_cast<int>(samples.size()) / (size * size);
    GDALDriverManager& drivers = *GetGDALDriverManager();
    const GDALDatasetUniquePtr image(
        drivers.GetDriverByName("MEM")->Create("", size, size, bands, kType, nullptr));
    const std::array<const char*, 2> options{option, nullptr};
    if (!image ||
        image->RasterIO(GF_Write, 0, 0, size, size, samples.data(), size, size, kType, bands, nullptr,
                        bands * sizeof(Sample), 0, sizeof(Sample)) != CE_None ||
        !GDALDatasetUniquePtr(drivers.GetDriverByName(format)->CreateCopy(
            path.string().c_str(), image.get(), TRUE, options.data(), nullptr, nullptr))) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

void write_heightmap(const std::filesystem::path& path, const Field& landscape) {
    constexpr int kSize = 1025;
    constexpr float kWhiteHeight = 20; // the height at which the viewer draws white
    const Field terrain(kSize, kTerrainWidth, landscape);
    std::vector<std::uint16_t> greys(terrain.count());
    for (int node = 0; node < terrain.count(); ++node) {
        // Clamping at zero replaces the lake's bed with its surface.
        const float grey = std::clamp(terrain[node] / kWhiteHeight, 0.0F, 1.0F);
        greys[node] = static_cast<std::uint16_t>(std::lround(grey * UINT16_MAX));
    }
    write_image(path, "PNG", "ZLEVEL=9", kSize, std::move(greys));
}

void write_texture(const std::filesystem::path& path, const Field& landscape) {
    constexpr int kSize = 2048;
    const Painter painter(landscape);
    std::vector<std::uint8_t> channels;
    for (int y = 0; y < kSize; ++y) {
        for (int x = 0; x < kSize; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / float{kSize};
            const glm::vec3 colour = painter.colour_at((uv - 0.5F) * kTerrainWidth);
            const glm::u8vec3 bytes(glm::round(glm::clamp(colour, 0.0F, 255.0F)));
            channels.insert(channels.end(), {bytes.r, bytes.g, bytes.b});
        }
    }
    write_image(path, "JPEG", "QUALITY=87", kSize, std::move(channels));
}

} // namespace
} // namespace sample

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: make-sample FOLDER\n";
        return 2;
    }
    try {
        const std::filesystem::path folder = argv[1];
        std::filesystem::create_directories(folder);
        GDALAllRegister();
        CPLSetConfigOption("GDAL_PAM_ENABLED", "NO"); // no .aux.xml files
        const sample::Field landscape = sample::build_landscape();
        sample::write_heightmap(folder / "sample-height.png", landscape);
        sample::write_texture(folder / "sample-texture.jpg", landscape);
    } catch (const std::exception& error) {
        std::cerr << "make-sample: " << error.what() << '\n';
        return 1;
    }
    return 0;
}
