#pragma once

#include <string>
#include <string_view>

namespace relievo {

[[nodiscard]] std::string base64(std::string_view bytes);

} // namespace relievo
