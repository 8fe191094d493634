#include "core/languages.hpp"

#include "core/strings.hpp"

#include <algorithm>
#include <atomic>

namespace relievo {
namespace {

std::atomic<const Language*>& chosen_language() {
    static std::atomic<const Language*> chosen = &languages().front();
    return chosen;
}

/// Of "zh-Hans-CN" or "zh_CN.UTF-8", "zh" and "cn". The region may be empty.
std::pair<std::string, std::string> language_and_region(std::string_view name) {
    const auto parts = split(name.substr(0, name.find_first_of(".@")), "-_");
    return {lower_case(std::string(parts.front())),
            parts.size() > 1 ? lower_case(std::string(parts.back())) : ""};
}

} // namespace

const Language* find_language(std::string_view name) {
    const auto wanted = language_and_region(name);
    const Language* found = nullptr;
    for (const Language& each : languages()) {
        const auto offered = language_and_region(each.tag);
        // Regions must agree where both have one: Taiwan does not write Chinese as China does.
        if (offered == wanted || (found == nullptr && offered.first == wanted.first &&
                                  (offered.second.empty() || wanted.second.empty()))) {
            found = &each;
        }
    }
    return found;
}

const Language& first_language(std::span<const std::string> names) {
    const auto known = std::ranges::find_if(names, find_language);
    return known != names.end() ? *find_language(*known) : languages().front();
}

const Language& current_language() {
    return *chosen_language();
}

void set_language(const Language& language) {
    chosen_language() = &language;
}

} // namespace relievo
