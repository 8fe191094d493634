// Wherever a path names an input, it may hold a URL instead. It is kept as "URL#/NAME", as if the URL were a
// folder with that one file in it. Its file name and extension then hold none of the query, which may be a
// secret, and the members of an archive follow as they do on disk: "URL#/tiles.zip/a.tif".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace relievo {

/// With any scheme, so that one other than HTTP gets a refusal of its own.
[[nodiscard]] bool is_address(const std::filesystem::path& file);

/// A file's path or a URL, as the user has written it, perhaps with file:// or GDAL's /vsicurl/ before it. A
/// URL is named after its last part.
[[nodiscard]] std::filesystem::path input_path(std::string_view text);

/// For a template, whose last part is no name.
[[nodiscard]] std::filesystem::path named_address(std::string_view url, std::string_view name);

/// The shortest text from which input_path() gives `file` again.
[[nodiscard]] std::string input_text(const std::filesystem::path& file);

/// Any file as messages, pictures and exports may name it: with no query and no password.
[[nodiscard]] std::string shown_name(const std::filesystem::path& file);

// These take an address.

[[nodiscard]] std::string url_of(const std::filesystem::path& address);
/// With any port, and in lower case.
[[nodiscard]] std::string host_of(const std::filesystem::path& address);
/// What follows the URL: "tiles.zip/a.tif".
[[nodiscard]] std::filesystem::path path_within(const std::filesystem::path& address);

/// Whether it is an address with a query or a password, either of which may let others in.
[[nodiscard]] bool is_signed(const std::filesystem::path& file);

/// An address of web map tiles, with {z}, {x} and {y}.
[[nodiscard]] bool is_zoom_template(const std::filesystem::path& file);
/// An address of files that cover one degree each, with {west} or {WEST}.
[[nodiscard]] bool is_degree_template(const std::filesystem::path& file);

[[nodiscard]] inline bool is_template(const std::filesystem::path& file) {
    return is_zoom_template(file) || is_degree_template(file);
}

} // namespace relievo
