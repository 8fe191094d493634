#pragma once

#include "core/image.hpp"
#include "terrain/terrain.hpp"

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace relievo::test {

Grid<float> heights_from(glm::ivec2 size, const std::function<double(int column, int row)>& height);
Image image_from(glm::ivec2 size, const std::function<Rgba(int column, int row)>& colour);

/// Hills at every scale from 0 to 1, with a few one-cell spikes.
Grid<float> rough_heights(glm::ivec2 size, unsigned seed);

/// Cuts ragged holes and a collar.
Grid<float> with_voids(Grid<float> heights, unsigned seed);

inline constexpr Rgba kRed{220, 30, 30, 255};
inline constexpr Rgba kGreen{30, 200, 30, 255};
inline constexpr Rgba kBlue{30, 30, 220, 255};
inline constexpr Rgba kYellow{220, 220, 30, 255};

/// Red in the top left, green top right, blue bottom left and yellow bottom right.
Image quadrants(glm::ivec2 size);

/// Whether `seen` could be `paint` under some light.
bool same_hue(Rgba seen, Rgba paint);

std::shared_ptr<const Pyramid> pyramid_of(Grid<float> heights, const PyramidOptions& options = {});

/// How GDAL is to write a raster.
struct Format {
    std::string driver = "GTiff";
    std::string type = "Float32";
    std::optional<std::array<double, 6>> transform;
    std::string crs;
    std::optional<double> nodata; ///< Also replaces NaN.
    double scale = 1;
    std::vector<std::string> options;
    bool overviews = false;
};

/// A GeoTIFF in UTM.
Format utm(double cell_m);

std::string write_raster(const std::string& file, const Grid<float>& values, const Format& format);
/// 16-bit PNG, from greys of 0 to 1.
std::string write_heightmap(const std::string& file, Grid<float> greys);
std::string write_image(const std::string& file, const Image& image, Format format = {.driver = "PNG"});
Image read_image(const std::string& file);

/// The mean over pixels and colour channels.
double mean_difference(const Image& a, const Image& b);

} // namespace relievo::test
