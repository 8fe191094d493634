#pragma once

#include "scene/layers/layer.hpp"

#include <functional>

namespace relievo {

/// One setting of a layer as text: the single source of its key for --style and in a scene file.
struct StyleKey {
    std::string key;
    std::function<bool(LayerKind)> applies_to;
    /// Throws a UsageError that says what was expected.
    std::function<void(Layer&, std::string_view)> set;
    /// What set() takes to give the same again.
    std::function<std::string(const Layer&)> get;
};

[[nodiscard]] const std::vector<StyleKey>& style_keys();

/// Throws a UsageError if there is no such key.
[[nodiscard]] const StyleKey& find_style_key(std::string_view key);

} // namespace relievo
