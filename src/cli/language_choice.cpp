#include "cli/language_choice.hpp"

#include "platform/process.hpp"

#include <algorithm>

namespace relievo {

std::vector<std::string> language_tags() {
    std::vector<std::string> tags;
    for (const Language& language : languages()) {
        if (*language.name != '\0') {
            tags.emplace_back(language.tag);
        }
    }
    return tags;
}

const Language& language_for(std::span<const std::string> words) {
    constexpr std::string_view kJoined = "--language=";
    std::vector<std::string> wanted = system_languages();
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        if (words[i] == "--json" || words[i].starts_with("--json=") || (words[i] == "benchmark" && i <= 2) ||
            words[0] == "--manual") {
            return languages().front();
        }
        if (words[i] == "--language" && i + 1 < words.size()) {
            wanted.insert(wanted.begin(), words[i + 1]);
        } else if (words[i].starts_with(kJoined)) {
            wanted.insert(wanted.begin(), words[i].substr(kJoined.size()));
        }
    }
    return first_language(wanted);
}

} // namespace relievo
