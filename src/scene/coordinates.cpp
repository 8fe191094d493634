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
        if (!part || i > 2 || (i > 0 && (*part < 0 || *part >= 60))) {
            return std::nullopt;
        }
        value += std::abs(*part) / std::pow(60, i);
    }
    return parts.empty() ? std::nullopt : std::optional(parts[0].starts_with('-') ? -value : value);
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
    const auto letters = std::ranges::count_if(text, [](unsigned char c) { return std::isalpha(c) != 0; });
    if (const auto angle = sexagesimal(tokens.numbers);
        angle && letters <= 1 && letters == std::ssize(tokens.letters)) {
        return tokens.letters == "s" || tokens.letters == "w" ? -std::abs(*angle) : *angle;
    }
    return std::nullopt;
}

TypedPoint parse_coordinates(std::string_view text) {
    const std::string plain = replaced(with_decimal_points(lower_case(std::string(text))), "−", "-");
    const auto [numbers, letters, before_second] = tokens_of(plain);
    const std::size_t count = letters.empty() ? numbers.size() / 2 : before_second;
    const auto first = sexagesimal(std::span(numbers).first(count));
    const auto second = sexagesimal(std::span(numbers).subspan(count));
    const auto is_across = [&](std::size_t i) {
        return std::string_view("ewx").find(letters[i]) != std::string::npos;
    };
    if (!first || !second ||
        (letters.empty() ? numbers.size() % 2 != 0 : letters.size() != 2 || is_across(0) == is_across(1))) {
        throw Error("Type two coordinates, such as 46.85 N, 121.76 W.");
    }
    if (letters.empty()) {
        return {.values = {*first, *second}};
    }
    const auto is_back = [&](std::size_t i) { return letters[i] == 'w' || letters[i] == 's'; };
    glm::dvec2 values(is_back(0) ? -std::abs(*first) : *first, is_back(1) ? -std::abs(*second) : *second);
    values = is_across(0) ? values : glm::dvec2(values.y, values.x);
    // Eastings and northings are written with E and N too.
    const bool map = letters.find('x') != std::string::npos || std::abs(values.y) > 90;
    return {map ? TypedPoint::Form::Map : TypedPoint::Form::LongitudeLatitude, values};
}

} // namespace relievo
