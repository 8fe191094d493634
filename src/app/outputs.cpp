#include "app/outputs.hpp"

#include "analysis/surface_colours.hpp"
#include "core/error.hpp"
#include "core/output_file.hpp"
#include "core/paths.hpp"

namespace relievo {

void check_output(const std::filesystem::path& output, const Paths& dem, const Paths& texture) {
    std::error_code missing;
    const bool could_be_tile = has_extension(output, ".tif .tiff .png .jpg .jpeg .r16 .raw .csv");
    const std::filesystem::path real = std::filesystem::canonical(output, missing);
    const auto is_output = [&](const std::filesystem::path& input) {
        if (real.empty()) {
            return false;
        }
        const std::filesystem::path folder = std::filesystem::canonical(input, missing);
        return std::filesystem::equivalent(input, real, missing) ||
               (could_be_tile && !folder.empty() && std::ranges::mismatch(folder, real).in1 == folder.end());
    };
    if (std::ranges::any_of(dem, is_output) || std::ranges::any_of(texture, is_output)) {
        throw file_error("write", output, "it is also an input");
    }
    check_writable(output);
}

void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene,
                 const std::filesystem::path& file, const Progress& progress) {
    const Image colours = prepared.needs_colours()
                              ? surface_colours(terrain, scene, prepared.shares, progress.part(0, 0.3))
                              : Image();
    write_export(prepared, colours, scene.look, file, progress.part(0.3, 1));
}

} // namespace relievo
