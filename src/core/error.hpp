#pragma once

#include "core/translation.hpp"

#include <exception>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace relievo {

/// Bad input or a failed write. The message is a sentence for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A wrong call: an unknown flag, or a value that its option cannot take.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Something wrong with one file.
class FileError : public Error {
public:
    /// "Cannot VERB FILE: CAUSE." It translates the verb, and a cause that is the system's or a constant.
    FileError(std::string_view verb, const std::filesystem::path& file, std::string_view cause);

    [[nodiscard]] std::filesystem::path file() const;
    /// The message without the file's name or the full stop.
    [[nodiscard]] std::string_view cause() const;

private:
    struct Parts {
        std::string file;
        std::string cause;
    };
    FileError(std::string_view verb, Parts parts);

    std::shared_ptr<const Parts> parts_; ///< Shared, so that a copy cannot throw.
};

/// Unwinds a job whose result nobody wants any more.
class Cancelled : public std::exception {};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

/// "Cannot VERB NAME: CAUSE."
[[nodiscard]] FileError file_error(std::string_view verb, const std::filesystem::path& file,
                                   std::string_view cause);

/// What to tell the user about any exception.
[[nodiscard]] std::string describe(const std::exception& error);

} // namespace relievo
