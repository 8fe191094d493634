#include "io/formats/lidar/las_header.hpp"

#include "core/error.hpp"
#include "geo/crs.hpp"
#include "io/formats/lidar/geokeys.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace relievo {
namespace {

constexpr std::array kRecordBytes{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
constexpr std::size_t kOldestHeaderBytes = 227;
constexpr std::size_t kNewestHeaderBytes = 375;

using ProjectionRecords = std::map<int, std::string>; ///< By their record ID.

/// A list of variable-length records, which before the points have 16-bit lengths and after them 64-bit.
template <class Length>
void read_projection(const InputFile& file, std::uint64_t offset, std::uint32_t count,
                     ProjectionRecords& found) {
    constexpr std::uint32_t kMaxRecords = 1000;
    constexpr std::uint64_t kMaxBytes = 1 << 16;
    std::string head(52 + sizeof(Length), '\0');
    for (std::uint32_t i = 0; i < std::min(count, kMaxRecords) && offset < file.size() - head.size(); ++i) {
        file.read(offset, head);
        offset += head.size();
        const auto length = las_field<Length>(head, 20);
        if (length > file.size() - offset) {
            return;
        }
        if (head.substr(2).starts_with("LASF_Projection") && length <= kMaxBytes) {
            std::string& data = found[las_field<std::uint16_t>(head, 18)] = std::string(length, '\0');
            file.read(offset, data);
        }
        offset += length;
    }
}

void read_crs(const InputFile& file, std::string_view bytes, bool newest, LasHeader& header) {
    ProjectionRecords records;
    read_projection<std::uint16_t>(file, las_field<std::uint16_t>(bytes, 94),
                                   las_field<std::uint32_t>(bytes, 100), records);
    if (newest) {
        read_projection<std::uint64_t>(file, las_field<std::uint64_t>(bytes, 235),
                                       las_field<std::uint32_t>(bytes, 243), records);
    }
    const GeoKeys keys{records[34735], records[34736], records[34737]};
    OGRSpatialReference written;
    header.crs = written.importFromWkt(records[2112].c_str()) == OGRERR_NONE ? wkt_of(written) : keys.crs();
    header.height_unit = keys.height_unit();
}

} // namespace

std::optional<int> LasHeader::colour_offset() const {
    constexpr std::array kOffsets{0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
    return kOffsets.at(point_format) > 0 ? std::optional(kOffsets.at(point_format)) : std::nullopt;
}

std::optional<LasHeader> read_las_header(const InputFile& file) {
    const std::string bytes = file.start(kNewestHeaderBytes);
    if (!bytes.starts_with("LASF")) {
        return std::nullopt;
    }
    const bool newest = bytes.size() > 25 && bytes[25] >= 4;
    if (bytes.size() < (newest ? kNewestHeaderBytes : kOldestHeaderBytes)) {
        throw file_error("open", file.path(), kCutShort);
    }
    const auto real = [&](std::size_t offset) { return las_field<double>(bytes, offset); };
    const auto format = las_field<std::uint8_t>(bytes, 104); // LASzip sets its highest bits.
    LasHeader header{.file = file.path(),
                     .compressed = format >= 64,
                     .point_format = format % 64,
                     .record_bytes = las_field<std::uint16_t>(bytes, 105),
                     .points_offset = las_field<std::uint32_t>(bytes, 96),
                     .points = las_field<std::uint32_t>(bytes, 107),
                     .pulses = las_field<std::uint32_t>(bytes, 111),
                     .scale = {real(131), real(139), real(147)},
                     .offset = {real(155), real(163), real(171)},
                     .bounds = {{real(187), real(203)}, {real(179), real(195)}}};
    if (newest) {
        header.points = std::max(header.points, las_field<std::uint64_t>(bytes, 247));
        header.pulses = std::max(header.pulses, las_field<std::uint64_t>(bytes, 255));
    }
    if (header.pulses == 0 || header.pulses > header.points) {
        header.pulses = header.points;
    }

    constexpr double kLargest = 1e12;
    if (header.point_format >= std::ssize(kRecordBytes) ||
        header.record_bytes < kRecordBytes.at(header.point_format) ||
        !std::isnormal(header.scale.x * header.scale.y * header.scale.z) ||
        !std::islessequal(glm::length(header.scale) + glm::length(header.offset) +
                              glm::length(header.bounds.low) + glm::length(header.bounds.high),
                          kLargest)) {
        throw file_error("open", file.path(), tr("its LAS header is damaged"));
    }
    if (header.points == 0) {
        throw file_error("open", file.path(), tr("it holds no points"));
    }
    constexpr std::uint64_t kMaxPointsAByte = 64; // Real clouds compress to a few bytes a point.
    const std::uint64_t room = file.size() - std::min(header.points_offset, file.size());
    if (header.points > (header.compressed ? room * kMaxPointsAByte : room / header.record_bytes)) {
        throw file_error("open", file.path(), kCutShort);
    }
    read_crs(file, bytes, newest, header);
    return header;
}

} // namespace relievo
