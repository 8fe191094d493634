#include "core/error.hpp"

#include <fmt/core.h>

#include <new>

namespace relievo {

Error file_error(std::string_view verb, const std::filesystem::path& file, std::string_view cause) {
    const std::string_view sentence = cause.substr(0, cause.find_last_not_of(". \n") + 1);
    return Error{fmt::format("Cannot {} {}: {}.", verb, file.string(), sentence)};
}

std::string describe(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "There is not enough memory."
                                                                  : error.what();
}

} // namespace relievo
