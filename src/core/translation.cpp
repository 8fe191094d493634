#include "core/translation.hpp"

#include "core/languages.hpp"

#include <algorithm>

namespace relievo {
namespace {

/// A null character follows it. Empty if there is none.
std::string_view translation_of(std::string_view english, std::uint64_t count = 1) {
    const Language& language = current_language();
    const auto found = std::ranges::lower_bound(language.messages, english, {}, &Language::Message::english);
    std::string_view forms =
        found != language.messages.end() && found->english == english ? found->forms : "";
    for (std::uint64_t form = language.plural_form(count); form > 0; --form) {
        forms.remove_prefix(forms.find('\0') + 1); // The last stays.
    }
    return forms.substr(0, forms.find('\0'));
}

} // namespace

const char* tr(const char* english) {
    return tr(std::string_view(english)).data(); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

std::string_view tr(std::string_view english) {
    const std::string_view found = translation_of(english);
    return found.empty() ? english : found;
}

const char* tr_in(std::string_view context, const char* english) {
    const std::string_view found = translation_of(std::string(context) + '\4' + english);
    return found.empty() ? english : found.data(); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

std::string_view plural_form(std::string_view one, std::string_view several, std::uint64_t count) {
    const std::string_view english = count == 1 ? one : several;
    const std::string_view found = translation_of(one, count);
    return found.empty() ? english : found;
}

} // namespace relievo
