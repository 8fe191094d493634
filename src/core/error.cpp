#include "core/error.hpp"

#include <fmt/format.h>

#include <new>

namespace relievo {

FileError::FileError(const std::string& start, std::string_view cause)
    : Error(fmt::format("{}{}.", start, cause.substr(0, cause.find_last_not_of(". \n") + 1))),
      cause_start_(start.size()) {}

std::string_view FileError::cause() const {
    const std::string_view message = what();
    return message.substr(cause_start_, message.size() - cause_start_ - 1);
}

FileError file_error(std::string_view verb, const std::filesystem::path& file, std::string_view cause) {
    return {fmt::format("Cannot {} {}: ", verb, file.string()), cause};
}

std::string describe(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "There is not enough memory."
                                                                  : error.what();
}

} // namespace relievo
