#include "scene/options/parse.hpp"

#include "core/image.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

template <class Number>
Number parse_within(std::string_view text, const Limits& limits, std::string_view noun) {
    const auto value = number_in<Number>(trimmed(text));
    if (!value || !within(*value, limits)) {
        throw expected(fmt::format("{} {}", noun, describe_limits(limits)), text);
    }
    return *value;
}

} // namespace

UsageError expected(std::string_view form, std::string_view text) {
    return UsageError{tr("expected {}, not '{}'", tr(form), text)};
}

std::string describe_limits(const Limits& limits) {
    return tr("from {} to {}", limits.low, limits.high);
}

bool within(double value, const Limits& limits) {
    return value >= limits.low && value <= limits.high;
}

double parse_number(std::string_view text, const Limits& limits) {
    return parse_within<double>(text, limits,
                                text.find(',') == std::string_view::npos
                                    ? tr("a number")
                                    : tr("a number with a decimal point and no comma,"));
}

int parse_integer(std::string_view text, const Limits& limits) {
    return parse_within<int>(text, limits, tr("a whole number"));
}

std::vector<double> parse_numbers(std::string_view text, std::size_t count, std::string_view form) {
    const auto fields = split(text, ",");
    std::vector<double> numbers;
    for (const std::string_view field : fields) {
        const auto number = number_in<double>(field);
        if (!number || fields.size() != count) {
            throw expected(form, text);
        }
        numbers.push_back(*number);
    }
    return numbers;
}

MapPoint parse_point(std::string_view text) {
    const auto point = parse_numbers(text, 2, "X,Y");
    return {point[0], point[1]};
}

MapPoints parse_path(std::string_view text) {
    MapPoints path;
    for (const Text part : says(text, "none") ? std::vector<Text>() : split(text, ";")) {
        const std::size_t count = split(part, ",").size();
        const auto numbers = parse_numbers(part, count + (count % 2), "X,Y,X,Y,...");
        if (!path.empty()) {
            path.push_back(kPathBreak);
        }
        for (std::size_t i = 0; i < count; i += 2) {
            path.emplace_back(numbers[i], numbers[i + 1]);
        }
    }
    return path;
}

std::string path_text(const MapPoints& path) {
    std::string text;
    bool joined = false;
    for (const MapPoint point : path) {
        if (point != kPathBreak) {
            const char* separator = joined ? "," : ";";
            text += (text.empty() ? "" : separator) + pair_text(point);
        }
        joined = point != kPathBreak;
    }
    return text.empty() ? "none" : text;
}

glm::dvec2 parse_range(std::string_view text) {
    constexpr std::string_view kForm = N_("two numbers, the lower first, such as 0,2500");
    const auto ends = parse_numbers(text, 2, kForm);
    constexpr double kLargest = 1e9;
    if (ends[0] >= ends[1] || ends[0] < -kLargest || ends[1] > kLargest) {
        throw expected(kForm, text);
    }
    return {ends[0], ends[1]};
}

Bounds parse_area(std::string_view text) {
    constexpr std::string_view kForm =
        N_("west, south, east and north in degrees, such as -121.9,46.7,-121.6,47");
    // Other programs put brackets round them, or part them with spaces.
    std::vector<Text> fields = split(text, ",; \t[]()");
    std::erase(fields, "");
    const auto edges = parse_numbers(fmt::format("{}", fmt::join(fields, ",")), 4, kForm);
    Bounds area{{edges[0], edges[1]}, {edges[2], edges[3]}};
    // Edges that have been swapped by mistake would take in most of the world.
    area.high.x += area.low.x - area.high.x > 180 ? 360 : 0;
    if (area.size().x <= 0 || area.size().y <= 0) {
        throw expected(area.size().x <= 0 ? tr("the west edge first, and less than the east")
                                          : tr("the south edge second, and less than the north"),
                       text);
    }
    if (area.size().x > 360 || area.low.x < -180 || area.low.x > 360 || area.low.y < -90 ||
        area.high.y > 90) {
        throw expected(kForm, text);
    }
    const glm::dvec2 turn(area.low.x >= 180 ? 360 : 0, 0);
    return {area.low - turn, area.high - turn};
}

std::string area_text(const Bounds& area) {
    const bool wraps = area.high.x > 180 && area.size().x < 180;
    return fmt::format("{:.12g},{:.12g},{:.12g},{:.12g}", area.low.x, area.low.y,
                       area.high.x - (wraps ? 360 : 0), area.high.y);
}

glm::ivec2 parse_size(std::string_view text, const Limits& side) {
    const auto sides = split(text, "xX,");
    if (sides.size() != 2) {
        throw expected(side.high < 720 ? tr("a size such as 3x2") : tr("a size such as 1280x720"), text);
    }
    return {parse_integer(sides[0], side), parse_integer(sides[1], side)};
}

glm::dvec2 parse_sides(std::string_view text, const Limits& side, std::string_view example) {
    const std::string lower = lower_case(std::string(trimmed(text)));
    constexpr auto kUnits = std::to_array<std::pair<Text, double>>({{"mm", 1}, {"cm", 10}, {"in", 25.4}});
    const auto* unit =
        std::ranges::find_if(kUnits, [&](const auto& each) { return lower.ends_with(each.first); });
    const double mm = unit != kUnits.end() ? unit->second : 1;
    const auto sides = split(Text(lower).substr(0, lower.size() - (unit != kUnits.end() ? 2 : 0)), "x");
    const auto length = [&](std::size_t i) {
        const auto number = sides.size() == 2 ? number_in<double>(trimmed(sides[i])) : std::nullopt;
        return number && within(*number * mm, side)
                   ? *number * mm
                   : throw expected(tr("two lengths {} mm, such as {}, or with cm or in after them",
                                       describe_limits(side), example),
                                    text);
    };
    return {length(0), length(1)};
}

std::string sides_text(glm::dvec2 sides) {
    return fmt::format("{}x{}", sides.x, sides.y);
}

std::string pair_text(glm::dvec2 pair) {
    return fmt::format("{},{}", pair.x, pair.y);
}

glm::vec3 parse_colour(std::string_view text, std::string_view form) {
    const auto colour = hex_colour(text);
    if (!colour || text.size() != (text.starts_with('#') ? 7 : 6)) {
        throw expected(tr("{} or six hexadecimal digits, such as ffffff", form), text);
    }
    return glm::vec3(*colour) / 255.0F;
}

std::string colour_text(const glm::vec3& colour) {
    const glm::ivec3 bytes(to_bytes(colour));
    return fmt::format("{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
}

} // namespace relievo
