#include "core/address.hpp"

#include "core/path_syntax.hpp"
#include "core/strings.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace relievo {
namespace {

constexpr std::string_view kAfterScheme = "://";
constexpr std::string_view kBeforeName = "#/";

/// "https://user:password@host:port/path?query#/name".
struct UrlParts {
    std::string whole;
    std::string_view scheme; ///< With its "://".
    std::string_view user;   ///< With its "@".
    std::string_view host;
    std::string_view path;
    std::string_view query; ///< With its "?".
    std::string_view within;

    explicit UrlParts(const std::filesystem::path& address) : whole(generic_text(address)) {
        std::string_view text = whole;
        const auto take = [&](std::size_t count) {
            const std::string_view part = text.substr(0, count);
            text.remove_prefix(part.size());
            return part;
        };
        scheme = take(text.find(kAfterScheme) + kAfterScheme.size());
        user = take(text.substr(0, text.find_first_of("/?#")).rfind('@') + 1);
        host = take(text.find_first_of("/?#"));
        path = take(text.find_first_of("?#"));
        query = take(text.find('#'));
        within = text.starts_with(kBeforeName) ? text.substr(kBeforeName.size()) : "";
    }
};

/// Browsers escape braces, and programs differ in the case of what is within them.
std::string with_plain_placeholders(std::string url) {
    for (const std::string key : {"z", "x", "y", "-y", "s", "r"}) {
        const std::string plain = fmt::format("{{{}}}", key);
        for (const std::string& typed :
             {fmt::format("%7B{}%7D", key), fmt::format("%7b{}%7d", key), "$" + plain, upper_case(plain)}) {
            url = replaced(url, typed, plain);
        }
    }
    return replaced(url, "{zoom}", "{z}");
}

bool has_placeholder(const std::filesystem::path& file, std::string_view placeholder) {
    return is_address(file) && url_of(file).find(placeholder) != std::string::npos;
}

} // namespace

bool is_address(const std::filesystem::path& file) {
    const std::string text = file.string();
    const std::string_view scheme = std::string_view(text).substr(0, text.find(kAfterScheme));
    return scheme.size() > 1 && scheme.size() < text.size() &&
           std::ranges::all_of(scheme, [](char c) { return is_letter(c) || is_digit(c); });
}

std::filesystem::path input_path(std::string_view text) {
    if (constexpr std::string_view kLocal = "file://"; text.starts_with(kLocal)) {
        const std::string path = percent_decoded(text.substr(kLocal.size()));
        if (kOnWindows && !path.starts_with('/')) { // "file://server/share/a"
            return "//" + path;
        }
        return kOnWindows && path.find(':') == 2 ? path.substr(1) : path; // "file:///C:/a"
    }
    if (constexpr std::string_view kGdal = "/vsicurl/";
        text.starts_with(kGdal) && is_address(text.substr(kGdal.size()))) {
        text.remove_prefix(kGdal.size());
    }
    if (!is_address(trimmed(text))) {
        return text;
    }
    const UrlParts parts(trimmed(text));
    const std::string url = with_plain_placeholders(replaced(url_of(trimmed(text)), " ", "%20"));
    if (!parts.within.empty()) {
        return url + std::string(kBeforeName) + std::string(parts.within);
    }
    // A template is named after the folder of its tiles.
    const std::string_view path =
        is_template(url) ? parts.path.substr(0, parts.path.rfind('/', parts.path.find_first_of("{%$")))
                         : parts.path;
    return named_address(url, percent_decoded(path.substr(path.rfind('/') + 1)));
}

std::filesystem::path named_address(std::string_view url, std::string_view name) {
    constexpr std::size_t kMaxBytes = 200; // It names a file in the cache.
    const std::string plain =
        as_file_name(std::string(name.substr(name.size() - std::min(name.size(), kMaxBytes))));
    const bool usable = plain.find_first_not_of('.') != std::string::npos;
    return url_of(url) + std::string(kBeforeName) + (usable ? plain : as_file_name(host_of(url)));
}

std::string input_text(const std::filesystem::path& file) {
    if (!is_address(file)) {
        return file.string();
    }
    return input_path(url_of(file)) == file ? url_of(file) : generic_text(file);
}

std::string shown_name(const std::filesystem::path& file) {
    if (!is_address(file)) { // On Windows, with the kind of slash that it starts with.
        const std::string text = file.string();
        return text.find('/') < text.find('\\') ? generic_text(file)
                                                : std::filesystem::path(file).make_preferred().string();
    }
    const UrlParts parts(file);
    const std::string_view member =
        parts.within.substr(std::min(parts.within.find('/'), parts.within.size()));
    return std::string(parts.scheme).append(parts.host).append(parts.path).append(member);
}

std::string url_of(const std::filesystem::path& address) {
    return address.string().substr(0, address.string().find('#'));
}

std::string host_of(const std::filesystem::path& address) {
    return lower_case(std::string(UrlParts(address).host));
}

std::filesystem::path path_within(const std::filesystem::path& address) {
    return std::filesystem::path(UrlParts(address).within).relative_path();
}

bool is_signed(const std::filesystem::path& file) {
    if (!is_address(file)) {
        return false;
    }
    const UrlParts parts(file);
    return !parts.user.empty() || parts.query.size() > 1;
}

bool is_zoom_template(const std::filesystem::path& file) {
    return has_placeholder(file, "{z}");
}

bool is_degree_template(const std::filesystem::path& file) {
    return has_placeholder(file, "{west}") || has_placeholder(file, "{WEST}");
}

} // namespace relievo
