// Words for people, in the current language. A message is known by its English text. docs/languages.md says
// what is translated and what never is.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace relievo {

/// Marks a message that tr() is given later: one in a table, or a widget's label.
[[nodiscard]] consteval const char*
N_(const char* english) { // NOLINT(readability-identifier-naming): gettext's.
    return english;
}

/// Text that has no translation comes back as it is.
[[nodiscard]] const char* tr(const char* english);
[[nodiscard]] std::string_view tr(std::string_view english);

/// For a word that has another sense elsewhere.
[[nodiscard]] const char* tr_in(std::string_view context, const char* english);

/// The form of a message that suits `count`.
[[nodiscard]] std::string_view plural_form(std::string_view one, std::string_view several,
                                           std::uint64_t count);

template <class FormatString>
[[nodiscard]] std::string_view format_text(const FormatString& format) {
#if FMT_VERSION >= 100000
    const fmt::string_view text = format.get();
#else
    const fmt::string_view text = format;
#endif
    return {text.data(), text.size()};
}

/// Formats as {fmt} does. A translation may put the arguments in another order, as in "{1} {0}".
template <class First, class... Rest>
[[nodiscard]] std::string tr(fmt::format_string<First, Rest...> english, First&& first, Rest&&... rest) {
    return fmt::vformat(tr(format_text(english)), fmt::make_format_args(first, rest...));
}

/// The same with a plural. `count` only chooses the form, and is no argument.
template <class... Arguments>
[[nodiscard]] std::string trn(fmt::format_string<Arguments...> one, fmt::format_string<Arguments...> several,
                              std::uint64_t count, Arguments&&... arguments) {
    return fmt::vformat(plural_form(format_text(one), format_text(several), count),
                        fmt::make_format_args(arguments...));
}

} // namespace relievo
