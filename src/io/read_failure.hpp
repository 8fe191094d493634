#pragma once

#include "core/error.hpp"
#include "io/source.hpp"

namespace relievo {

/// A part of an open file that could not be read. Whatever is drawn in its place is a stand-in.
struct ReadFailure {
    std::shared_ptr<const ImageSource> image; ///< Null if it was the DEM.
    std::string message;

    bool operator==(const ReadFailure&) const = default;
};

/// At most one for each source.
using ReadFailures = std::vector<ReadFailure>;

inline void add_failure(ReadFailures& failures, const ReadFailure& failure) {
    if (std::ranges::count(failures, failure.image, &ReadFailure::image) == 0) {
        failures.push_back(failure);
    }
}

/// No output is written from stand-ins.
inline void throw_if_any(const ReadFailures& failures) {
    if (!failures.empty()) {
        throw Error(failures.front().message);
    }
}

} // namespace relievo
