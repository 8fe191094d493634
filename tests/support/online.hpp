#pragma once

#include "support/answers.hpp"
#include "support/web.hpp"

#include <numbers>
#include <regex>

namespace relievo::test {

/// The made-up world that tile servers show: metres at a longitude and latitude. Its hills are about 20 km
/// apart.
inline double world_height(double longitude, double latitude) {
    return 1500 + (400 * std::sin(longitude * std::numbers::pi * 8)) +
           (300 * std::cos(latitude * std::numbers::pi * 10));
}

/// Red west of 8° E and blue east of it in the north of 46.5° N, and green south of that.
inline Rgba world_colour(double longitude, double latitude) {
    const Rgba north = longitude < 8 ? kRed : kBlue;
    return latitude > 46.5 ? north : kGreen;
}

/// Longitude and latitude of a position in tiles, by the formulas of the OpenStreetMap wiki.
inline glm::dvec2 degrees_at(int zoom, glm::dvec2 tiles) {
    const glm::dvec2 part = tiles / std::exp2(zoom);
    return {(part.x * 360) - 180,
            std::atan(std::sinh(std::numbers::pi * (1 - (2 * part.y)))) * 180 / std::numbers::pi};
}

inline Rgba terrarium_colour(double metres) {
    const auto code = static_cast<unsigned>(std::lround((metres + 32768) * 256));
    return {code >> 16U, (code >> 8U) & 255U, code & 255U, 255};
}

/// Serves that world as /heights/Z/X/Y.png up to zoom 10 and as /photo/Z/Y/X.png up to zoom 11, and a search
/// as /find.
inline WebReply world_reply(const WebRequest& request) {
    if (request.target.starts_with("/find")) {
        const bool known = request.target.ends_with("q=Testhorn");
        return {.body = !known ? R"({"features": []})" : R"({"features": [
            {"geometry": {"coordinates": [8, 46.5]},
             "properties": {"name": "Testhorn", "osm_value": "peak", "country": "Suisse", "extent": [7.9, 46.6, 8.1, 46.4]}},
            {"geometry": {"coordinates": [170, -43]}, "properties": {"name": "Little Testhorn %s##"}}]})"};
    }
    std::smatch parts;
    const bool is_tile =
        std::regex_search(request.target, parts, std::regex(R"(^/(heights|photo)/(\d+)/(\d+)/(\d+))"));
    const bool photo = is_tile && parts[1] == "photo";
    if (!is_tile || std::stoi(parts[2]) > (photo ? 11 : 10)) {
        return {404};
    }
    const int zoom = std::stoi(parts[2]);
    const glm::dvec2 corner(std::stoi(parts[photo ? 4 : 3]), std::stoi(parts[photo ? 3 : 4]));
    const Image tile = image_from({256, 256}, [&](int x, int y) {
        const glm::dvec2 at = degrees_at(zoom, corner + (glm::dvec2(x, y) + 0.5) / 256.0);
        return photo ? world_colour(at.x, at.y) : terrarium_colour(world_height(at.x, at.y));
    });
    const Folder scratch;
    return file_reply(request, read_file(write_image(scratch / "tile.png", tile,
                                                     {.driver = "PNG", .options = {"ZLEVEL=1"}})));
}

/// Runs the program with a cache and a list of sources of its own.
class Online : public testing::Test {
protected:
    [[nodiscard]] Words environment() const {
        return {"XDG_CACHE_HOME=" + home / "cache", "XDG_CONFIG_HOME=" + home / ""};
    }

    Outcome online(const Words& arguments, const Words& more = {}) const {
        return relievo(arguments, environment() + more);
    }

    nlohmann::json info(const Words& arguments, const Words& more = {}) const {
        const Outcome outcome = online(Words{"info", "--json"} + arguments, more);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.status == 0 ? nlohmann::json::parse(outcome.out) : nlohmann::json::object();
    }

    /// Expects a command to fail, and returns its message.
    std::string complaint(const Words& arguments, const Words& more = {}) const {
        const Outcome outcome = online(arguments, more);
        EXPECT_GT(outcome.status, 0) << testing::PrintToString(arguments);
        return outcome.err;
    }

    /// A small draft.
    Image picture(const Words& arguments) const {
        const Outcome outcome =
            online(Words{"render", "-o", home / "out.png", "--resolution", "240x160", "--quality", "draft"} +
                   arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return read_image(home / "out.png");
    }

    void write_sources(const std::string& text) const {
        std::filesystem::create_directory(home / "relievo");
        write_file(home / "relievo/sources.json", text);
    }

    /// Makes a server of world_reply() the usual source of each kind.
    void use_as_sources(const WebServer& server) const {
        write_sources(fmt::format(R"({{"sources": [
            {{"name": "hills", "kind": "elevation", "address": "{}", "encoding": "terrarium", "zooms": [0, 10], "credit": "Heights © Hills"}},
            {{"name": "photo", "kind": "imagery", "address": "{}", "zooms": [0, 11], "credit": "Photo \"by\" Air"}},
            {{"name": "finder", "kind": "places", "address": "{}"}}]}})",
                                  server / "heights/{z}/{x}/{y}.png", server / "photo/{z}/{y}/{x}.png",
                                  server / "find?q={query}"));
    }

    /// Too large to be read whole for a picture. `lift` is added to every height.
    std::string write_cog(const std::string& name, double lift = 0) const {
        const Grid<float> heights = heights_from({2304, 2304}, [&](int x, int y) {
            return lift + 900 + (300 * std::sin(x / 90.0)) + (200 * std::cos(y / 70.0)) +
                   (((x * 7) + (y * y)) % 5);
        });
        Format format = utm(10);
        format.type = "Int16";
        const Folder scratch;
        EXPECT_EQ(
            run({"gdal_translate", "-of", "COG", "-co", "COMPRESS=NONE", "-co", "BLOCKSIZE=256", "-co",
                 "RESAMPLING=AVERAGE", write_raster(scratch / "plain.tif", heights, format), folder / name})
                .status,
            0);
        return folder / name;
    }

    Folder home;
    Folder folder; ///< For files to serve.
};

} // namespace relievo::test
