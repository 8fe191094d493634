#pragma once

#include "export/print/print.hpp"

#include <memory>

namespace relievo {

/// A picture of the very triangles that a print's files hold, with its tiles drawn a little apart. It needs
/// no OpenGL.
struct PrintPreviewQuery {
    std::shared_ptr<const Print> print;
    glm::dvec2 turn{
        0.0}; ///< Degrees round from the front, and up from level. From below if that is negative.
    glm::ivec2 pixels{1};
    bool quick = true; ///< See AsyncQuery.

    [[nodiscard]] Image run(const Progress& progress) const;

    bool operator==(const PrintPreviewQuery&) const = default;
};

} // namespace relievo
