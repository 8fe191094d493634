#pragma once

#include "scene/scene.hpp"

namespace relievo {

// Edits of a scene's stack that the flags and the window share.
//
// Two layers have names of their own. The "base" is the bottom one, if it is computed from the heights, and
// the "texture" is the lowest image. --surface, --ramp, --texture and their kin describe those two.
//
// A texture with no files is the sample's own. On any other DEM it is a placeholder, which keeps the place
// and the settings of a texture that may yet be found among the files.

/// How many more layers there may be.
[[nodiscard]] std::size_t room_in(const Layers& layers);

/// Whether there is a base, or room for one.
[[nodiscard]] bool can_have_base(const Layers& layers);

/// Adds a tint at the bottom if there is no base. Throws a UsageError past kMaxLayers.
[[nodiscard]] Layer& base_layer(Layers& layers);

/// Null if there is none.
[[nodiscard]] const Layer* find_texture(const Layers& layers);
[[nodiscard]] Layer* find_texture(Layers& layers);

/// On top. Throws a UsageError past kMaxLayers.
Layer& add_layer(Layers& layers, Layer layer);

/// Gives the texture other files, and keeps its style. Adds it above the base if there is none.
Layer& set_texture(Layers& layers, Paths files);

/// Does nothing if there is none.
void remove_texture(Layers& layers);

/// A layer for each list of files. They take the place of a texture with no files, or else go on top.
void add_images(Layers& layers, const std::vector<Paths>& images);

/// A vector layer on top for each file that has none yet.
void add_overlays(Layers& layers, const Paths& files);

/// The files of the vector layers, from the bottom.
[[nodiscard]] Paths overlays_of(const Layers& layers);

/// Under the vector layers, unless there is one already or no room.
void add_difference(Layers& layers);

/// Makes `other` the second DEM, and shows the difference.
void compare_with(Scene& scene, DemInput other);

/// Once all files are known. A placeholder hands its settings on to the next image, where that has none.
void drop_placeholder(Scene& scene);

/// What --surface does. LayerKind::Imagery shows the images over a tint. Any other kind becomes the base, and
/// hides them. Any but the tint, clay and materials is left unlit, so that it can be read against the legend.
void set_surface(Scene& scene, LayerKind kind);

} // namespace relievo
