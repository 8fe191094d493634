#pragma once

#include "scene/scene.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// One setting as text: the single source of its flag, its help and its checks.
struct Option {
    std::string key;               ///< The flag, without its dashes.
    std::string value_name;        ///< Empty for a switch, which takes no value.
    std::string help;              ///< With the unit, limits and default.
    std::string excludes;          ///< The key of an earlier option that cannot be given with this one.
    std::string group = "Options"; ///< Its heading in --help.
    bool repeats = false;
    /// Throws a UsageError that says what was expected.
    std::function<void(Scene&, std::string_view)> apply;
};

/// In the order that they apply, whatever the order on the command line.
[[nodiscard]] std::vector<Option> scene_options();
/// Those of them that set the Look.
[[nodiscard]] std::vector<Option> look_options();

/// The flag that gives this view.
[[nodiscard]] std::string camera_flag(const Camera& camera);

} // namespace relievo
