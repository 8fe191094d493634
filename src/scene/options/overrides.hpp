#pragma once

#include "scene/notes.hpp"
#include "scene/sources.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// How a DEM and one image are read.
struct Imports {
    DemImport dem;
    TextureImport texture;

    bool operator==(const Imports&) const = default;
};

/// One field of DemImport or TextureImport as text: the single source of its flag and of its control in the
/// import report.
struct Override {
    static constexpr std::string_view kAuto = "auto"; ///< Leaves the matter to the file. A switch's "off".

    Topic topic;
    std::string key;        ///< The flag, without its dashes.
    std::string value_name; ///< Empty for a switch.
    std::string label;
    std::string help;
    std::string example;              ///< Of a value that is typed.
    std::vector<std::string> choices; ///< Empty if the value is typed.
    /// Throws a UsageError that says what was expected.
    std::function<void(Imports&, std::string_view)> set;
    /// What set() takes to give the same again.
    std::function<std::string(const Imports&)> get;

    /// Its help and its choices, in the current language.
    [[nodiscard]] std::string description() const;
};

[[nodiscard]] const std::vector<Override>& overrides();

void apply(const Cure& cure, Imports& imports);

/// A note's text, followed by the flags that change what it says.
[[nodiscard]] std::string with_flags(const Note& note);

} // namespace relievo
