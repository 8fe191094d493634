#pragma once

#include "core/image.hpp"
#include "mesh/solid.hpp"
#include "scene/export_settings.hpp"

namespace relievo {

/// One solid of one colour.
struct PrintPart {
    std::string name;
    Rgba colour;
    Solid solid;
};

/// What goes into one file. Its south-west corner is at the origin.
struct PrintTile {
    glm::ivec2 index{0};    ///< Its column from the west, and its row from the north.
    glm::dvec2 corner{0.0}; ///< Where that origin lies in the whole print.
    std::vector<PrintPart> parts;

    [[nodiscard]] Box bounds() const;
};

/// In millimetres.
struct Print {
    glm::ivec2 count{1};
    std::vector<PrintTile> tiles; ///< Without those that are empty.
    double datum = 0;             ///< The height that lies level with the top of the base.
    double relief = 0;            ///< From the lowest ground to the highest.
    std::vector<std::string> notes;

    [[nodiscard]] Box bounds() const;
};

/// What a print is made from. Positions are in the cells of the surface's grid.
struct PrintSource {
    struct Track {
        Rgba colour;
        std::vector<CellPoints> lines;
    };

    Tin surface;
    glm::dvec2 cell_mm{1.0};
    double mm_per_height = 1;
    ExportSettings settings; ///< With the base decided.
    Polygon outline;         ///< Empty for all of the surface.
    Polygon water;
    double water_level = 0;
    std::vector<Track> tracks;
    std::string name;
    bool coloured = false; ///< Makes the water and each track a part of its own.
};

/// Throws an Error if the settings leave no room for the ground or the holes.
[[nodiscard]] Print make_print(PrintSource source, const Progress& progress = {});

} // namespace relievo
