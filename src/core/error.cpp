#include "core/error.hpp"
#include "core/address.hpp"

#include <fmt/format.h>

#include <new>
#include <system_error>

namespace relievo {

FileError::FileError(std::string_view verb, const std::filesystem::path& file, std::string_view cause)
    : Error(fmt::format("Cannot {} {}: {}.", verb, shown_name(file),
                        cause.substr(0, cause.find_last_not_of(". \n") + 1))),
      file_start_(fmt::formatted_size("Cannot {} ", verb)),
      cause_start_(file_start_ + shown_name(file).size() + 2) {}

std::filesystem::path FileError::file() const {
    return std::string_view(what()).substr(file_start_, cause_start_ - 2 - file_start_);
}

std::string_view FileError::cause() const {
    const std::string_view message = what();
    return message.substr(cause_start_, message.size() - cause_start_ - 1);
}

FileError file_error(std::string_view verb, const std::filesystem::path& file, std::string_view cause) {
    return {verb, file, cause};
}

std::string describe(const std::exception& error) {
    // A thread that cannot start has found no room for its stack.
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    const bool no_room = dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
                         (system != nullptr && system->code() == std::errc::resource_unavailable_try_again);
    return no_room ? "There is not enough memory." : error.what();
}

} // namespace relievo
