#pragma once

#include "support/fixtures.hpp"
#include "support/system.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <glm/trigonometric.hpp>
#include <numbers>
#include <regex>
#include <sstream>

namespace relievo::test {

/// In cells of 20 m, 2 km by 1 km: from 500 m in the south-west, rising 100 m eastwards and 300 m northwards,
/// with a hill in the north-east.
inline double lopsided(double column, double row) {
    return 500 + column + (6 * (50 - row)) + std::max(0.0, 80 - (8 * std::hypot(column - 75, row - 15)));
}

inline double figure_in(const std::string& text, const std::string& label) {
    std::smatch found;
    EXPECT_TRUE(std::regex_search(text, found, std::regex(label + R"(\s*[:=]?\s+(-?[0-9.e+-]+))")))
        << label << " in " << text;
    return found.empty() ? kVoid : std::stod(found[1]);
}

struct Model {
    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec2> uvs;
    std::vector<glm::dvec3> normals;
    std::vector<glm::ivec3> faces;

    /// NaN off the mesh.
    [[nodiscard]] double y_at(glm::dvec2 ground) const {
        for (const glm::ivec3 face : faces) {
            const glm::dvec3 a = positions[face.x];
            const glm::dvec3 b = positions[face.y] - a;
            const glm::dvec3 c = positions[face.z] - a;
            const glm::dvec2 part =
                glm::inverse(glm::dmat2(horizontal(b), horizontal(c))) * (ground - horizontal(a));
            if (std::min({part.x, part.y, 1 - part.x - part.y}) > -1e-5) {
                return a.y + (b.y * part.x) + (c.y * part.y);
            }
        }
        return kVoid;
    }
};

class Exporting : public testing::Test {
protected:
    Outcome save(const std::string& name, const Words& flags = {}) {
        const Outcome outcome = relievo(Words{"export", dem, "-o", folder / name} + flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome;
    }

    /// As assimp understands it.
    Model read_back(const std::string& name) {
        EXPECT_EQ(run({"assimp", "export", folder / name, folder / "back.ply", "-jiv"}).status, 0);
        const std::string text = read_file(folder / "back.ply");
        std::istringstream body(text.substr(text.find("end_header") + 10));
        Model model;
        for (int i = 0; i < figure_in(text, "element vertex") && body; ++i) {
            glm::dvec3& at = model.positions.emplace_back();
            glm::dvec3& normal = model.normals.emplace_back();
            body >> at.x >> at.y >> at.z >> normal.x >> normal.y >> normal.z;
            if (!name.ends_with("stl")) {
                body >> model.uvs.emplace_back().x;
                body >> model.uvs.back().y;
            }
        }
        for (glm::ivec4 face; body >> face.w >> face.x >> face.y >> face.z;) {
            model.faces.emplace_back(face);
        }
        return model;
    }

    double value_at(const std::string& name, int column, int row) {
        return std::stod(
            run({"gdallocationinfo", "-valonly", folder / name, std::to_string(column), std::to_string(row)})
                .out);
    }

    Folder folder;
    const Format twenties{.transform = {{-10, 20, 0, 10, 0, -20}}};
    std::string dem = write_raster(folder / "dem.tif", heights_from({101, 51}, lopsided), twenties);
    const std::string paint = write_image(folder / "paint.png", quadrants({64, 48}));
};

} // namespace relievo::test
