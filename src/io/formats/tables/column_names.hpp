// What the header of a table of points calls its columns, in the languages that surveys commonly come in.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace relievo {

struct NamedAxes {
    int east = 0;
    int north = 0;
    bool degrees = false;
    bool by_compass = false; ///< False for a bare x and y, since a surveyor's x may point north.
};

/// Each pair of columns that could be the axes, the likeliest first.
[[nodiscard]] std::vector<NamedAxes> find_axes(const std::vector<std::string>& names);

[[nodiscard]] bool names_point_number(std::string_view name);

} // namespace relievo
