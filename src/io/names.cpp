#include "io/names.hpp"

#include "core/strings.hpp"
#include "scene/sources.hpp"

#include <algorithm>
#include <initializer_list>

namespace relievo {
namespace {

/// Whether a name has one of `words`. A word that ends in '*' is a beginning.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words_of(name), [&](const std::string& have) {
        return std::ranges::any_of(words, [&](std::string_view word) {
            return word.ends_with('*') ? have.starts_with(word.substr(0, word.size() - 1)) : have == word;
        });
    });
}

} // namespace

int height_likeness(std::string_view name) {
    if (has_word(name, {"uncert*", "num",      "ao",   "normal*",   "qa",       "wbm",     "pointid",
                        "oid",     "err*",     "std*", "sigma",     "accuracy", "quality", "mask",
                        "count",   "flag*",    "bnds", "bounds",    "slope",    "aspect",  "hillshade",
                        "lat",     "latitude", "lon",  "longitude", "id",       "fid",     "objectid",
                        "index",   "no",       "nr",   "time*",     "source"})) {
        return -1;
    }
    if (has_word(name, {"elev*", "ele", "z", "zcoord*", "dem", "dtm", "topo*", "orog*"})) {
        return 3;
    }
    if (has_word(name, {"height*", "hgt", "h", "alt", "altitude", "dsm", "bathy*", "hoehe", "höhe", "rl"})) {
        return 2;
    }
    return names_depth(name) ||
                   has_word(name, {"surface", "bed*", "terrain", "level", "value", "grid", "gridcode"})
               ? 1
               : 0;
}

int likeliest_heights(const std::vector<std::string>& names) {
    return static_cast<int>(std::ranges::max_element(names, {}, height_likeness) - names.begin());
}

bool names_depth(std::string_view name) {
    return has_word(name, {"depth*"});
}

std::optional<double> metres_in(std::string_view unit) {
    if (has_word(unit, {"s", "2", "m2"})) { // A speed, an area or a potential.
        return std::nullopt;
    }
    if (has_word(unit, {"ft", "ftus", "usft", "foot", "feet"})) {
        return has_word(unit, {"us", "ftus", "usft", "survey"}) ? kSurveyFoot : kFoot;
    }
    struct Unit {
        std::string_view symbol;
        std::string_view name;
        double metres;
    };
    for (const Unit& known : {Unit{"km", "kilomet*", 1000},
                              {"dm", "decimet*", 0.1},
                              {"cm", "centimet*", 0.01},
                              {"mm", "millimet*", 0.001},
                              {"fathom", "fathoms", 6 * kFoot},
                              {"m", "meter*", 1},
                              {"masl", "metre*", 1}}) {
        if (has_word(unit, {known.symbol, known.name})) {
            return known.metres;
        }
    }
    return std::nullopt;
}

std::pair<std::string_view, std::string_view> split_unit(std::string_view text) {
    const std::size_t digits_end = text.find_last_of("0123456789") + 1;
    const std::string_view unit = trimmed(text.substr(digits_end));
    if (digits_end == 0 || unit.empty() || !metres_in(unit)) {
        return {text, ""};
    }
    return {text.substr(0, digits_end), unit};
}

std::optional<int> find_choice(const std::vector<std::string>& names, std::string_view choice) {
    const auto found = std::ranges::find(names, lower_case(std::string(choice)), lower_case);
    if (found != names.end()) {
        return static_cast<int>(found - names.begin());
    }
    const auto number = number_in<int>(choice);
    return number && *number >= 1 && *number <= std::ssize(names) ? std::optional(*number - 1) : std::nullopt;
}

} // namespace relievo
