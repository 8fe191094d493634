#include "io/names.hpp"

#include "core/strings.hpp"
#include "scene/sources.hpp"

#include <algorithm>

namespace relievo {

bool has_word(std::string_view name, std::string_view words) {
    // Chinese, Japanese and Korean take three bytes a character, and leave no space before a Latin letter.
    constexpr unsigned char kWide = 0xE0;
    std::string narrow(name);
    for (std::size_t i = 0; i + 2 < narrow.size(); ++i) {
        if (static_cast<unsigned char>(narrow[i]) >= kWide) {
            narrow.replace(i, 3, 3, ' ');
        }
    }
    const std::vector<std::string> have = words_of(narrow);
    return std::ranges::any_of(split(words, " "), [&](std::string_view word) {
        if (static_cast<unsigned char>(word.front()) >= kWide) {
            return name.find(word) != std::string_view::npos;
        }
        return std::ranges::any_of(have, [&](const std::string& each) {
            return word.ends_with('*') ? each.starts_with(word.substr(0, word.size() - 1)) : each == word;
        });
    });
}

bool names_error(std::string_view name) {
    return has_word(name,
                    "uncert* err errs error errors std* sd sigma rms* accuracy precision quality 误差 精度");
}

int height_likeness(std::string_view name) {
    if (names_error(name) ||
        has_word(
            name,
            "num ao normal* qa wbm pointid oid mask count flag flags bnds bounds slope aspect hillshade lat "
            "latitude lon longitude id fid objectid index no nr time* source antenna instrument rod 天线")) {
        return -1;
    }
    if (has_word(name, "min minimum max maximum") && has_word(name, "elev* z height*")) {
        return 2;
    }
    if (has_word(name, "elev* ele z zcoord* dem dtm topo* orog* cota quota 高程 标高 標高 海拔 표고")) {
        return 3;
    }
    if (has_word(name, "height* hgt ht orthom* msl amsl ngf ahd navd* rzędna wysoko* h alt altitud* altura "
                       "dsm bathy* hoehe höhe hoogte hauteur høyde höjd rl "
                       "Высот* высот* 高 높이")) {
        return 2;
    }
    return names_depth(name) || has_word(name, "surface bed* terrain level value grid gridcode") ? 1 : 0;
}

int likeliest_heights(const std::vector<std::string>& names) {
    return static_cast<int>(std::ranges::max_element(names, {}, height_likeness) - names.begin());
}

bool names_depth(std::string_view name) {
    return has_word(name, "depth* tiefe profondeur profundidad* 水深");
}

std::optional<double> metres_in(std::string_view unit) {
    if (has_word(unit, "s 2 m2")) { // A speed, an area or a potential.
        return std::nullopt;
    }
    if (has_word(unit, "ft ftus usft foot feet")) {
        return has_word(unit, "us ftus usft survey") ? kSurveyFoot : kFoot;
    }
    for (const auto& [words, metres] : {std::pair("km kilomet*", 1000.0),
                                        {"dm decimet*", 0.1},
                                        {"cm centimet*", 0.01},
                                        {"mm millimet*", 0.001},
                                        {"fathom fathoms", 6 * kFoot},
                                        {"m masl meter* metre*", 1}}) {
        if (has_word(unit, words)) {
            return metres;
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
