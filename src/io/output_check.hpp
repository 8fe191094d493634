#pragma once

#include "platform/paths.hpp"

namespace relievo {

/// Throws if `output` would replace one of the inputs, or if check_writable() does.
void check_output(const std::filesystem::path& output, const Paths& dem, const Paths& texture);

} // namespace relievo
