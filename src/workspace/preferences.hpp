#pragma once

#include "scene/scene.hpp"

namespace relievo {

/// What the window remembers from one run to the next, in the user's folders.
struct Preferences {
    Units units = Units::Metres;
    std::string language; ///< The tag of the one chosen in the menu. Empty to follow the system.
    int memory_mib = Scene().memory_mib;
    glm::ivec2 window{1280, 720}; ///< In design units.
    std::vector<Paths>
        recent; ///< The latest first. Each is a scene, or a DEM's files and then its texture's.

    /// Whatever is missing or damaged keeps its default.
    [[nodiscard]] static Preferences load();
    /// Leaves a newer version's files alone. Throws if a write fails.
    void save() const;
};

/// Puts `files` first among the recent ones, with those that other windows have added, and returns them all.
/// The list is stored at once if it can be.
[[nodiscard]] std::vector<Paths> remember_recent(Paths files);

} // namespace relievo
