// Writes LAS files by the ASPRS specification, apart from the reader.
#pragma once

#include "support/system.hpp"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstring>

namespace relievo::test {

struct LasPoint {
    glm::dvec3 at;
    int kind = 2; ///< 1 is unclassified, 2 ground, 5 trees, and 7 and 18 noise.
    std::array<std::uint16_t, 3> colour{};
};

struct LasFile {
    std::vector<LasPoint> points;
    bool newest = false;                ///< Version 1.4 with point format 7, or else 1.2 with format 2.
    std::vector<std::uint16_t> geokeys; ///< Pairs of key and value.
    std::string wkt;
    double stale_margin = 0; ///< By which the header's bounds fall short.

    [[nodiscard]] std::string bytes() const {
        std::string out(newest ? 375 : 227, '\0');
        out.replace(0, 4, "LASF");
        put<std::uint8_t>(out, 24, 1);
        put<std::uint8_t>(out, 25, newest ? 4 : 2);
        put<std::uint16_t>(out, 94, out.size());
        if (const std::string crs = projection(); !crs.empty()) {
            std::string head(54, '\0');
            head.replace(2, 15, "LASF_Projection");
            put<std::uint16_t>(head, 18, wkt.empty() ? 34735 : 2112);
            put<std::uint16_t>(head, 20, crs.size());
            put<std::uint32_t>(out, 100, 1);
            out += head + crs;
        }
        put<std::uint32_t>(out, 96, out.size());
        put<std::uint8_t>(out, 104, newest ? 7 : 2);
        put<std::uint16_t>(out, 105, newest ? 36 : 26);
        put<std::uint32_t>(out, newest ? 247 : 107, points.size());
        glm::dvec3 low(1e30);
        glm::dvec3 high(-1e30);
        for (const LasPoint& point : points) {
            low = glm::min(low, point.at);
            high = glm::max(high, point.at);
            out += record(point);
        }
        for (int axis = 0; axis < 3; ++axis) {
            put<double>(out, 131 + (8 * axis), 0.01);
            put<double>(out, 179 + (16 * axis), high[axis] - stale_margin);
            put<double>(out, 187 + (16 * axis), low[axis]);
        }
        return out;
    }

private:
    template <class T>
    static void put(std::string& bytes, int offset, T value) {
        std::memcpy(&bytes.at(offset), &value, sizeof value);
    }

    [[nodiscard]] std::string projection() const {
        if (geokeys.empty()) {
            return wkt;
        }
        std::vector<std::uint16_t> words{1, 1, 0, static_cast<std::uint16_t>(geokeys.size() / 2)};
        for (std::size_t i = 0; i < geokeys.size(); i += 2) {
            words.insert(words.end(), {geokeys[i], 0, 1, geokeys[i + 1]});
        }
        std::string directory(2 * words.size(), '\0');
        std::memcpy(directory.data(), words.data(), directory.size());
        return directory;
    }

    [[nodiscard]] std::string record(const LasPoint& point) const {
        std::string bytes(newest ? 36 : 26, '\0');
        for (int axis = 0; axis < 3; ++axis) {
            put<std::int32_t>(bytes, 4 * axis, std::lround(100 * point.at[axis]));
        }
        put<std::uint8_t>(bytes, 14, newest ? 0x11 : 0x09); // The first return of one.
        put<std::uint8_t>(bytes, newest ? 16 : 15, point.kind);
        put(bytes, newest ? 30 : 20, point.colour);
        return bytes;
    }
};

} // namespace relievo::test
