#pragma once

#include "io/formats/raw.hpp"

namespace relievo {

/// The layout, of those that fit the file's length and `import`, under which its samples look most like
/// ground: close to their neighbours along rows and down columns. Throws if none does.
[[nodiscard]] RawLayout guess_raw_layout(const InputFile& file, const DemImport& import);

} // namespace relievo
