#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace relievo {

/// A gettext catalogue of assets/languages, as scripts/catalogues compiles it.
struct Language {
    struct Message {
        std::string_view english; ///< After any context and "\4".
        std::string_view forms;   ///< One, or with plurals several, parted by "\0".
    };

    std::string_view tag;              ///< As in BCP 47: "zh-CN".
    const char* name;                  ///< In the language itself. Empty if no menu is to offer it.
    std::span<const Message> messages; ///< In the order of their English.
    std::uint64_t (*plural_form)(std::uint64_t count);
};

/// English comes first.
[[nodiscard]] std::span<const Language> languages();

/// For a tag or the name of a locale, such as "zh_CN.UTF-8". Null if there is none.
[[nodiscard]] const Language* find_language(std::string_view name);

/// The first of `names` that there is, or else English.
[[nodiscard]] const Language& first_language(std::span<const std::string> names);

/// Like a locale, it is the whole process's. It is English until it is set.
[[nodiscard]] const Language& current_language();
void set_language(const Language& language);

} // namespace relievo
