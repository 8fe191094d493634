#include "io/output_check.hpp"

#include "core/error.hpp"
#include "platform/output_file.hpp"

#include <algorithm>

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

} // namespace relievo
