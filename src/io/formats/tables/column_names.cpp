#include "io/formats/tables/column_names.hpp"

#include "io/names.hpp"

#include <algorithm>

namespace relievo {
namespace {

struct AxisWords {
    std::string_view east;
    std::string_view north;
};

constexpr AxisWords kMapWords{"easting* rechtswert rechts este leste oost Восток восток 东 東 동",
                              "northing* hochwert hoch norte noord Север север 北 북"};
constexpr AxisWords kLetters{"x xcoord* utmx pointx coordx", "y ycoord* utmy pointy coordy"};
constexpr AxisWords kDegreeWords{
    "lon long lng longitud* lengtegraad längengrad länge Долгота долгота 经 経 經 경도",
    "lat latitud* breedtegraad breitengrad breite Широта широта 纬 緯 위도"};
constexpr AxisWords kShortWords{"east e est ost øst öst", "north n nord norr"};

std::optional<int> column_called(const std::vector<std::string>& names, std::string_view words) {
    const auto found = std::ranges::find_if(
        names, [&](const std::string& name) { return has_word(name, words) && !names_error(name); });
    return found != names.end() ? std::optional(static_cast<int>(found - names.begin())) : std::nullopt;
}

} // namespace

std::vector<NamedAxes> find_axes(const std::vector<std::string>& names) {
    std::vector<NamedAxes> found;
    // Map coordinates come before degrees, which would need converting.
    for (const AxisWords* words : {&kMapWords, &kLetters, &kDegreeWords, &kShortWords}) {
        const auto east = column_called(names, words->east);
        const auto north = column_called(names, words->north);
        if (!east || !north || east == north) {
            continue;
        }
        NamedAxes axes{.east = *east, .north = *north, .by_compass = words != &kLetters};
        for (const AxisWords& also : {kDegreeWords, kShortWords}) { // As in "X (north)".
            if (!axes.by_compass && has_word(names[*east], also.north) &&
                has_word(names[*north], also.east)) {
                axes = {.east = *north, .north = *east, .by_compass = true};
            }
            axes.by_compass |= has_word(names[*east], also.east);
        }
        axes.degrees = has_word(names[axes.east], kDegreeWords.east);
        found.push_back(axes);
    }
    return found;
}

bool names_point_number(std::string_view name) {
    return has_word(name, "id no nr num* index p pt pnt point* punkt* punto ponto name 号 號 点名");
}

} // namespace relievo
