#include "io/formats/lidar/geokeys.hpp"

#include "geo/crs.hpp"
#include "geo/gdal_setup.hpp"
#include "io/formats/lidar/las_header.hpp"
#include "io/memory_file.hpp"

#include <gdal_priv.h>

namespace relievo {
namespace {

constexpr std::size_t kKeyBytes = 8;

void append_number(std::string& bytes, auto number) {
    const auto own = std::bit_cast<std::array<char, sizeof number>>(number);
    bytes.append(own.begin(), own.end());
}

/// Many writers pad the directory with keys of 0, for which GDAL would discard all of it.
std::string without_padding(std::string_view directory) {
    std::string keys;
    for (std::size_t at = kKeyBytes; at + kKeyBytes <= directory.size(); at += kKeyBytes) {
        keys += las_field<std::uint16_t>(directory, at) != 0 ? directory.substr(at, kKeyBytes) : "";
    }
    std::string whole(directory.substr(0, 6));
    append_number(whole, static_cast<std::uint16_t>(keys.size() / kKeyBytes));
    return whole + keys;
}

/// GDAL reads these keys only from a TIFF, so this is one of a single pixel.
std::string tiff_around(const GeoKeys& keys) {
    enum Type : std::uint8_t { Text = 2, Short = 3, Double = 12 };
    struct Tag {
        std::uint16_t number;
        std::uint16_t type;
        std::size_t count;
        std::size_t value; ///< Or where the values are.
    };
    // Width, height, bits, photometric, and the place and length of the strip.
    std::vector<Tag> tags{{256, Short, 1, 1}, {257, Short, 1, 1}, {258, Short, 1, 8},
                          {262, Short, 1, 1}, {273, Short, 1, 8}, {279, Short, 1, 1}};
    std::string values;
    const auto add = [&](std::uint16_t number, Type type, std::size_t size, const std::string& bytes) {
        if (bytes.size() > 4) {
            tags.push_back({number, type, bytes.size() / size, 8 + values.size()});
            values.append(bytes).append(bytes.size() % 2, '\0');
        }
    };
    add(34735, Short, 2, without_padding(keys.directory));
    add(34736, Double, 8, keys.doubles);
    add(34737, Text, 1, keys.texts + std::string(5, '\0'));

    std::string tiff("II*\0", 4);
    append_number(tiff, static_cast<std::uint32_t>(8 + values.size()));
    tiff += values;
    append_number(tiff, static_cast<std::uint16_t>(tags.size()));
    for (const Tag& tag : tags) {
        append_number(tiff, tag.number);
        append_number(tiff, tag.type);
        append_number(tiff, static_cast<std::uint32_t>(tag.count));
        append_number(tiff, static_cast<std::uint32_t>(tag.value));
    }
    return tiff.append(4, '\0');
}

} // namespace

std::string GeoKeys::crs() const {
    if (directory.size() < 2 * kKeyBytes) {
        return "";
    }
    start_gdal();
    std::string tiff = tiff_around(*this);
    const MemoryFile file(tiff);
    const CPLConfigOptionSetter with_vertical("GTIFF_REPORT_COMPD_CS", "YES", false);
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.name().c_str(), GDAL_OF_RASTER));
    const OGRSpatialReference* found = dataset ? dataset->GetSpatialRef() : nullptr;
    return found != nullptr && (found->IsProjected() != 0 || found->IsGeographic() != 0) ? wkt_of(*found)
                                                                                         : "";
}

std::string GeoKeys::height_unit() const {
    constexpr int kVerticalUnitsKey = 4099;
    constexpr int kMetreCode = 9001; // EPSG's. The two feet follow it.
    constexpr std::array kUnits{"m", "ft", "US survey foot"};
    for (std::size_t at = kKeyBytes; at + kKeyBytes <= directory.size(); at += kKeyBytes) {
        const int unit = las_field<std::uint16_t>(directory, at + 6) - kMetreCode;
        if (las_field<std::uint16_t>(directory, at) == kVerticalUnitsKey && unit >= 0 &&
            unit < std::ssize(kUnits)) {
            return kUnits.at(unit);
        }
    }
    return "";
}

} // namespace relievo
