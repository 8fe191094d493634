#pragma once

#include "scene/scene.hpp"

#include <filesystem>
#include <string>

namespace relievo {

inline constexpr int kSceneVersion = 2;

[[nodiscard]] bool is_scene_file(const std::filesystem::path& file);

/// JSON with the layers, and every other option's value. Files are named relative to `folder`.
[[nodiscard]] std::string scene_text(const Scene& scene, const std::filesystem::path& folder);

/// Reads any version. Version 1 has no layers: its settings describe the bottom of the default stack, as the
/// flags do. Throws an Error whose text completes "Cannot open FILE: ".
[[nodiscard]] Scene parse_scene(std::string_view text, const std::filesystem::path& folder);

/// Points each file that is missing at one that lies as far from `to` as it lay from `from`, if there is one.
void follow_move(Scene& scene, const std::filesystem::path& from, const std::filesystem::path& to);

[[nodiscard]] Scene read_scene(const std::filesystem::path& file);
void write_scene(const Scene& scene, const std::filesystem::path& file);

} // namespace relievo
