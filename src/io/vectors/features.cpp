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
    if (const auto count = std::ranges::count(all, Feature::Kind::Line, &Feature::kind); count > 0) {
        counts.push_back(trn("{} line", "{} lines", count, with_thousands(count)));
    }
    if (const auto count = std::ranges::count(all, Feature::Kind::Outline, &Feature::kind); count > 0) {
        counts.push_back(trn("{} outline", "{} outlines", count, with_thousands(count)));
    }
    if (const auto count = std::ranges::count(all, Feature::Kind::Point, &Feature::kind); count > 0) {
        counts.push_back(trn("{} point", "{} points", count, with_thousands(count)));
    }
    return fmt::format("{}", fmt::join(counts, ", "));
}

} // namespace relievo
