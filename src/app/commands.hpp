#pragma once

#include "app/command_line.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/ruler.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

// One file each. Results go to standard output; failures throw.
void run_window(const Call& call);
void run_info(const Call& call);
void run_render(const Call& call);
void run_profile(const Call& call);
void run_viewshed(const Call& call);
void run_export(const Call& call);
void run_benchmark(const Call& call);

/// What a call's files and --texture amount to. A lone file is the DEM, whatever it looks like.
[[nodiscard]] Sources sources_of(const Call& call, const Progress& progress = {});

/// Loads a call's files, within its memory budget.
[[nodiscard]] Terrain load_for(const Call& call, LoadOptions options);

/// What was assumed about the files, each with the flags that change it.
[[nodiscard]] std::vector<std::string> notes_in_words(const Terrain& terrain, const Scene& scene);

/// On standard error.
void print_note(std::string_view note);
/// Notes what was assumed about the terrain and the flags.
void print_notes(const Terrain& terrain, const Scene& scene);

/// Notes if it did not use every cell.
void print_coarseness(const CellMask& mask);

/// Notes if its lengths are not metres.
[[nodiscard]] Ruler ruler_for(const Terrain& terrain, const Scene& scene);

/// Throws if the output would replace one of the inputs, or cannot be written.
void check_output(const Call& call, const std::filesystem::path& output);

} // namespace relievo
