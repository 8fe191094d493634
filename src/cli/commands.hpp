#pragma once

#include "analysis/flood.hpp"
#include "cli/command_line.hpp"
#include "terrain/cell_mask.hpp"
#include "terrain/ground_metric.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

// One file each. Results go to standard output; failures throw.

void run_info(const ParsedArguments& arguments);
void run_render(const ParsedArguments& arguments);
void run_profile(const ParsedArguments& arguments);
void run_viewshed(const ParsedArguments& arguments);
void run_flood(const ParsedArguments& arguments);
void run_compare(const ParsedArguments& arguments);
void run_export(const ParsedArguments& arguments);
void run_benchmark(const ParsedArguments& arguments);
void run_cache(const ParsedArguments& arguments);
void run_sources(const ParsedArguments& arguments);

/// What the files on the command line are. A lone file is the DEM, whatever it looks like.
[[nodiscard]] FileRoles roles_of(const ParsedArguments& arguments, const Progress& progress = {});

/// A command's scene, with its files sorted and loaded.
struct LoadedScene {
    FileRoles roles;
    Scene scene;
    Terrain terrain;
};

/// Within the scene's memory budget.
[[nodiscard]] LoadedScene load_for(const ParsedArguments& arguments, LoadOptions options,
                                   const Progress& progress = {});
/// The same without the images, for a command that uses only heights. It shows its progress.
[[nodiscard]] LoadedScene load_heights_for(ParsedArguments arguments);

struct Remark {
    std::string text;
    bool warning = false;
};

/// What was assumed about the files, each with the flags that change it.
[[nodiscard]] std::vector<Remark> describe_notes(const LoadedScene& loaded);

/// On standard error.
void print_note(std::string_view note);
void print_warning(std::string_view warning);
/// Notes what was assumed about the terrain and the flags.
void print_notes(const LoadedScene& loaded);

/// Notes if it did not use every cell.
void print_coarseness(const CellMask& mask);

/// Notes if its lengths are not metres.
[[nodiscard]] GroundMetric metric_for(const Terrain& terrain, const Scene& scene);

/// From the scene's point, if it has one. Notes if that is dry, or if it did not use every cell.
[[nodiscard]] Flood flood_for(const GroundMetric& metric, double level, const Scene& scene);

/// Throws if an output would replace a file that the command reads, or cannot be written.
void check_outputs(const ParsedArguments& arguments, const Paths& outputs);

} // namespace relievo
