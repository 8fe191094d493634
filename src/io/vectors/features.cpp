#include "io/vectors/features.hpp"

#include "scene/options/parse.hpp"

#include <fmt/ranges.h>

namespace relievo {

const Field* Features::field(std::string_view name) const {
    const auto found =
        std::ranges::find_if(fields, [&](const Field& each) { return says(name, lower_case(each.name)); });
    return found != fields.end() ? &*found : nullptr;
}

std::string Features::summary() const {
    std::vector<std::string> counts;
    for (const auto& [kind, noun] : {std::pair(Feature::Kind::Line, "line"),
                                     {Feature::Kind::Outline, "outline"},
                                     {Feature::Kind::Point, "point"}}) {
        if (const auto count = std::ranges::count(all, kind, &Feature::kind); count > 0) {
            counts.push_back(fmt::format("{} {}{}", with_thousands(count), noun, count == 1 ? "" : "s"));
        }
    }
    return fmt::format("{}", fmt::join(counts, ", "));
}

} // namespace relievo
