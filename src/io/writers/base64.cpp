#include "io/writers/base64.hpp"

#include <cpl_string.h>

#include <memory>

namespace relievo {

std::string base64(std::string_view bytes) {
    const std::unique_ptr<char, decltype(&VSIFree)> text(
        CPLBase64Encode(static_cast<int>(bytes.size()), reinterpret_cast<const GByte*>(bytes.data())),
        VSIFree);
    return text.get();
}

} // namespace relievo
