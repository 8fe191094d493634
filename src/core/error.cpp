#include "core/error.hpp"
#include "core/address.hpp"

#include <array>
#include <new>
#include <system_error>

namespace relievo {

// Translators: these complete "Cannot {} {}: {}."
[[maybe_unused]] constexpr std::array kVerbs{
    N_("open"), N_("read"), N_("write"), N_("fetch"), N_("follow"), N_("remove"), N_("remove the outdated")};
// The system gives these in English, since the process keeps the C locale.
[[maybe_unused]] constexpr std::array kSystemCauses{N_("No such file or directory"),
                                                    N_("Permission denied"),
                                                    N_("No space left on device"),
                                                    N_("File too large"),
                                                    N_("Is a directory"),
                                                    N_("Not a directory"),
                                                    N_("Input/output error"),
                                                    N_("Read-only file system")};

FileError::FileError(std::string_view verb, const std::filesystem::path& file, std::string_view cause)
    : FileError(verb, Parts{shown_name(file),
                            std::string(tr(cause.substr(0, cause.find_last_not_of(". \n") + 1)))}) {}

FileError::FileError(std::string_view verb, Parts parts)
    : Error(tr("Cannot {} {}: {}.", tr(verb), parts.file, parts.cause)),
      parts_(std::make_shared<Parts>(std::move(parts))) {}

std::filesystem::path FileError::file() const {
    return parts_->file;
}

std::string_view FileError::cause() const {
    return parts_->cause;
}

FileError file_error(std::string_view verb, const std::filesystem::path& file, std::string_view cause) {
    return {verb, file, cause};
}

std::string describe(const std::exception& error) {
    // A thread that cannot start has found no room for its stack.
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    const bool no_room = dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
                         (system != nullptr && system->code() == std::errc::resource_unavailable_try_again);
    return no_room ? tr("There is not enough memory.") : error.what();
}

} // namespace relievo
