#pragma once

#include "core/translation.hpp"
#include "scene/scene.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// One setting as text: the single source of its flag, its help, its checks and its place in a scene file.
struct Option {
    std::string key;        ///< The flag, without its dashes.
    std::string value_name; ///< Empty for a switch, which takes no value.
    std::string help;       ///< With the unit, limits and default.
    /// Throws a UsageError that says what was expected. A switch gets "on" or "off".
    std::function<void(Scene&, std::string_view)> apply;
    /// What `apply` takes, once each, to give a scene's setting again. Null if it only sets other options.
    std::function<std::vector<std::string>(const Scene&)> values;
    std::string excludes;              ///< The key of an earlier option that cannot be given with this one.
    std::string group = N_("Options"); ///< Its heading in --help.
    /// Empties the list, if the option is one that repeats.
    std::function<void(Scene&)> clear;
    std::vector<std::string> choices; ///< For completions.
    bool is_flag = true; ///< False for a choice that only the window makes, and scene files keep.
    bool ordered =
        false; ///< Whether it repeats, and each use applies in turn with those of other such options.
};

/// In the order that they apply, whatever the order on the command line. The exception is that each --style
/// follows its own --layer.
[[nodiscard]] const std::vector<Option>& scene_options();

/// The flag that gives this view.
[[nodiscard]] std::string camera_flag(const Camera& camera);

} // namespace relievo
