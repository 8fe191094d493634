#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// Labels and their values.
using ReportRows = std::vector<std::pair<std::string, std::string>>;

/// A line for each, with the values lined up.
[[nodiscard]] std::string as_table(const ReportRows& rows);

/// The same for pasting into a spreadsheet: the label, the value and its unit, parted by tabs. No text
/// becomes a formula.
[[nodiscard]] std::string as_spreadsheet(const ReportRows& rows);

/// 1234567 as "1,234,567".
[[nodiscard]] std::string with_thousands(std::int64_t number);

/// "1,234 MiB", rounded up.
[[nodiscard]] std::string as_mebibytes(std::uintmax_t bytes);

/// Changes ASCII letters only.
[[nodiscard]] std::string lower_case(std::string text);
[[nodiscard]] std::string upper_case(std::string text);

[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Of ASCII. Unlike <cctype>, it is the same in every locale.
[[nodiscard]] constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether a byte of UTF-8 is any but the first of its character.
[[nodiscard]] constexpr bool is_continuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

/// For the content or an attribute of XML or HTML. Control characters, which XML cannot hold, become spaces.
[[nodiscard]] std::string escaped_markup(std::string_view text);

/// "a%20b" as "a b".
[[nodiscard]] std::string percent_decoded(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The fields between separators, trimmed. Empty ones count.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The runs of letters and digits, in lower case: "Elevation (ft)" has "elevation" and "ft".
[[nodiscard]] std::vector<std::string> words_of(std::string_view text);

/// The finite number that makes up the whole of `text`, if one does.
template <class Number, class... Base>
[[nodiscard]] std::optional<Number> number_in(std::string_view text, Base... base) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
    return error == std::errc{} && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

/// Cut with an ellipsis at a line break, or between characters at about `max_bytes` bytes.
[[nodiscard]] std::string first_line(std::string_view text, std::size_t max_bytes);

/// A file's own text, made fit to stand in a message: short, on one line, and in quotes.
[[nodiscard]] std::string quoted_excerpt(std::string_view text);

} // namespace relievo
