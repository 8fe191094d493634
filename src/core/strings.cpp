#include "core/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace relievo {

std::string as_table(const ReportRows& rows) {
    std::string table;
    for (const auto& [label, value] : rows) {
        table += fmt::format("{:<17} {}\n", label, value);
    }
    return table;
}

std::string first_line(std::string_view text, std::size_t max_bytes) {
    std::size_t end = std::min({text.size(), text.find_first_of("\r\n"), max_bytes});
    while (end > 0 && end < text.size() && is_continuation(text[end])) {
        --end;
    }
    return std::string(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string as_spreadsheet(const ReportRows& rows) {
    const auto cell = [](std::string_view words) {
        std::string text(trimmed(words));
        std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
        return text.find_first_of("=+-@\"") == 0 ? "'" + text : text;
    };
    std::string table;
    for (const auto& [label, value] : rows) {
        const std::string number = value.substr(0, value.find(' '));
        table += cell(label) + '\t' +
                 (number_in<double>(number) ? number + '\t' + cell(value.substr(number.size()))
                                            : cell(value) + '\t') +
                 '\n';
    }
    return table;
}

std::string with_thousands(std::int64_t number) {
    return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::abs(number)));
}

std::string as_mebibytes(std::uintmax_t bytes) {
    return with_thousands(static_cast<std::int64_t>((bytes + (1U << 20U) - 1) >> 20U)) + " MiB";
}

std::string lower_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return text;
}

std::string upper_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](char c) {
        return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    });
    return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        fields.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return fields;
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words(1);
    for (const char c : lower_case(std::string(text))) {
        if (is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80) {
            words.back() += c;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

std::string quoted_excerpt(std::string_view text) {
    constexpr std::size_t kMaxBytes = 40;
    std::string excerpt = first_line(text, kMaxBytes);
    std::ranges::replace_if(excerpt, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return fmt::format("'{}'", excerpt);
}

std::string escaped_markup(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
            escaped += fmt::format("&#{};", int{c});
        } else {
            escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return escaped;
}

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        auto byte = static_cast<unsigned char>(text.front());
        const bool escape =
            byte == '%' && text.size() >= 3 &&
            std::from_chars(text.begin() + 1, text.begin() + 3, byte, 16).ptr == text.begin() + 3;
        bytes += escape ? static_cast<char>(byte) : text.front();
        text.remove_prefix(escape ? 3 : 1);
    }
    return bytes;
}

} // namespace relievo
