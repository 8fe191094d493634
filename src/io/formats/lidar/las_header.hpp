// The header of a LAS or LAZ file, by ASPRS's LAS Specification 1.4, which covers the earlier versions too.
#pragma once

#include "core/geometry.hpp"
#include "io/input_file.hpp"

#include <bit>
#include <cstring>
#include <optional>

namespace relievo {

struct LasHeader {
    std::filesystem::path file;
    bool compressed = false;
    int point_format = 0; ///< From 0 to 10.
    int record_bytes = 0;
    std::uint64_t points_offset = 0;
    std::uint64_t points = 0;
    std::uint64_t pulses = 0; ///< First returns.
    glm::dvec3 scale{1};      ///< From a record's whole numbers to map units.
    glm::dvec3 offset{0};
    Bounds bounds;           ///< As the header claims, which may be out of date.
    std::string crs;         ///< As WKT, or empty.
    std::string height_unit; ///< Empty unless the file names one apart from its CRS.

    /// Whether records have the wider fields that came with version 1.4.
    [[nodiscard]] bool extended() const { return point_format >= 6; }
    /// Where red, green and blue lie in a record, if it has them.
    [[nodiscard]] std::optional<int> colour_offset() const;
};

/// Empty for any other kind of file. Throws if the header is damaged, or the points are cut short.
[[nodiscard]] std::optional<LasHeader> read_las_header(const InputFile& file);

/// A field of a header or a record, all of which are little-endian. It lies within `bytes`.
template <class Number>
[[nodiscard]] Number las_field(std::string_view bytes, std::size_t offset) {
    static_assert(std::endian::native == std::endian::little);
    Number value{};
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

} // namespace relievo
