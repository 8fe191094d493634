#include "scene/coordinates.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"

#include <algorithm>
#include <span>

namespace relievo {
namespace {

/// Commas between digits are decimal marks, unless the text has points or nothing else parts its numbers.
std::string with_decimal_points(std::string text) {
    std::string changed = text;
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        changed[i] = text[i] == ',' && is_digit(text[i - 1]) && is_digit(text[i + 1]) ? '.' : text[i];
    }
    const bool parted = trimmed(changed).find_first_of(" ;,\t") != std::string_view::npos;
    return parted && text.find('.') == std::string::npos ? changed : text;
}

struct Tokens {
    std::vector<std::string> numbers;
    std::string letters;
    std::size_t before_second = 0; ///< How many numbers belong to the first coordinate, if letters tell.
};

Tokens tokens_of(const std::string& text) {
    Tokens tokens;
    for (auto at = text.begin(); at != text.end();) {
        const auto numeric = [](char c) { return is_digit(c) || c == '.'; };
        const auto letter = [](char c) { return c >= 'a' && c <= 'z'; };
        auto end = at + 1;
        if (numeric(*at) || *at == '-') {
            end = std::find_if_not(end, text.end(), numeric);
            tokens.numbers.emplace_back(at, end);
        } else if (letter(*at)) {
            end = std::find_if_not(end, text.end(), letter);
            const std::string word(at, end);
            if (std::ranges::count(split("n s e w north south east west x y", " "), word) > 0) {
                tokens.letters += *at;
                tokens.before_second =
                    tokens.before_second == 0 ? tokens.numbers.size() : tokens.before_second;
            }
        }
        at = end;
    }
    return tokens;
}

/// Degrees, and perhaps minutes and seconds.
std::optional<double> sexagesimal(std::span<const std::string> parts) {
    double value = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto part = number_in<double>(parts[i]);
        if (!part || i > 2 || (i > 0 && (*part < 0 || *part >= 60)) ||
            (i + 1 < parts.size() && *part != std::floor(*part))) {
            return std::nullopt;
        }
        value += std::abs(*part) / std::pow(60, i);
    }
    return parts.empty() ? std::nullopt : std::optional(parts[0].starts_with('-') ? -value : value);
}

std::optional<TypedPoint> point_of(const Tokens& tokens) {
    const auto& [numbers, letters, before_second] = tokens;
    const std::size_t count = std::min(letters.empty() ? numbers.size() / 2 : before_second, numbers.size());
    const auto first = sexagesimal(std::span(numbers).first(count));
    const auto second = sexagesimal(std::span(numbers).subspan(count));
    const auto is_across = [&](std::size_t i) {
        return std::string_view("ewx").find(tokens.letters[i]) != std::string::npos;
    };
    if (!first || !second ||
        (letters.empty() ? numbers.size() % 2 != 0 : letters.size() != 2 || is_across(0) == is_across(1))) {
        return std::nullopt;
    }
    if (letters.empty()) {
        return TypedPoint{.values = {*first, *second}};
    }
    const auto is_back = [&](std::size_t i) { return tokens.letters[i] == 'w' || tokens.letters[i] == 's'; };
    glm::dvec2 values(is_back(0) ? -std::abs(*first) : *first, is_back(1) ? -std::abs(*second) : *second);
    values = is_across(0) ? values : glm::dvec2(values.y, values.x);
    // Eastings and northings are written with E and N too.
    const bool map = letters.find('x') != std::string::npos || std::abs(values.y) > 90;
    return TypedPoint{map ? TypedPoint::Form::Map : TypedPoint::Form::LongitudeLatitude, values};
}

/// Without each `mark` that stands between a group of up to three digits and a group of three.
std::string ungrouped(const std::string& text, char mark) {
    const auto digits = [](const auto& from, const auto& end) {
        return std::find_if_not(from, end, is_digit) - from;
    };
    std::string plain;
    for (auto at = text.begin(); at != text.end(); ++at) {
        const auto back = std::make_reverse_iterator(at);
        const auto before = digits(back, text.rend());
        const bool in_fraction = mark != '.' && back + before != text.rend() && back[before] == '.';
        if (*at != mark || before < 1 || before > 3 || in_fraction || digits(at + 1, text.end()) != 3) {
            plain += *at;
        }
    }
    return plain;
}

std::vector<TypedPoint> readings_of(const std::string& text) {
    std::vector<TypedPoint> readings;
    for (const bool with_height : {false, true}) {
        for (const char mark : {'\0', ',', ' ', '.', '\''}) {
            Tokens tokens = tokens_of(with_decimal_points(ungrouped(text, mark)));
            if (with_height && tokens.numbers.size() > 2) {
                tokens.numbers.pop_back();
            }
            if (const auto point = point_of(tokens)) {
                readings.push_back(*point);
            }
        }
    }
    return readings;
}

/// For a zone, with or without its letter, before or after the numbers. An S may be the south or a band in
/// the north.
std::vector<TypedPoint> utm_readings(std::string_view typed) {
    std::string text(trimmed(typed));
    if (const std::size_t last = text.find_last_of(" ,;") + 1; last > 0 && text.size() - last <= 3 &&
                                                               last < text.size() && is_digit(text[last]) &&
                                                               !is_digit(text.back())) {
        text = text.substr(last) + " " + text.substr(0, last);
    }
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const int zone = number_in<int>(text.substr(0, digits)).value_or(0);
    std::string_view rest = trimmed(std::string_view(text).substr(digits));
    const bool lettered = !rest.empty() && rest[0] >= 'c' && rest[0] <= 'x';
    const char band = lettered ? rest[0] : 's';
    rest.remove_prefix(lettered ? 1 : 0);

    std::vector<TypedPoint> readings;
    for (const TypedPoint& point :
         zone >= 1 && zone <= 60 ? readings_of(std::string(rest)) : std::vector<TypedPoint>()) {
        for (const int signed_zone : {zone, -zone}) {
            if (point.values.x >= 1e5 && point.values.x < 1e6 &&
                (band == 's' || (band >= 'n') == (signed_zone > 0))) {
                readings.push_back({TypedPoint::Form::Map, point.values, signed_zone});
            }
        }
    }
    return readings;
}

} // namespace

std::optional<double> parse_angle(std::string_view text) {
    const bool marked = text.find("°") != std::string_view::npos ||
                        (text.find('.') != std::string_view::npos &&
                         std::string_view("NSEW").find(text.back()) != std::string_view::npos);
    if (!marked || text.size() > 32) {
        return std::nullopt;
    }
    const Tokens tokens = tokens_of(replaced(lower_case(std::string(text)), ",", "."));
    const auto letters = std::ranges::count_if(text, is_letter);
    if (const auto angle = sexagesimal(tokens.numbers);
        angle && letters <= 1 && letters == std::ssize(tokens.letters)) {
        return tokens.letters == "s" || tokens.letters == "w" ? -std::abs(*angle) : *angle;
    }
    return std::nullopt;
}

std::vector<TypedPoint> parse_coordinates(std::string_view text) {
    std::string plain = replaced(lower_case(std::string(text)), "−", "-");
    for (const std::string_view space : {"\u00A0", "\u202F", "utm", "zone"}) {
        plain = replaced(plain, space, " ");
    }
    std::vector<TypedPoint> readings = utm_readings(plain);
    std::ranges::copy(readings_of(plain), std::back_inserter(readings));
    return readings.empty() ? throw Error(tr("Type two coordinates, such as 46.85 N, 121.76 W.")) : readings;
}

} // namespace relievo
