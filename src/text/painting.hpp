#pragma once

#include "text/drawing.hpp"

#include <functional>

namespace relievo {

/// Paints over `pixels`, whose first is pixel `origin` of a picture that has `scale` pixels to a unit of the
/// drawing.
void paint(const Drawing& drawing, double scale, glm::ivec2 origin, Image& pixels);

/// A picture that fills a page, with a drawing over it.
struct PdfPage {
    glm::dvec2 size_mm{0.0};
    std::string_view jpeg;
    glm::ivec2 pixels{0}; ///< Of that.
    const Drawing* drawing = nullptr;
    double scale = 1; ///< Its pixels to a unit of the drawing.
    std::string title;
    std::string credit;
};

/// The text stays text. Rethrows whatever `write` throws.
void write_pdf(const PdfPage& page, const std::function<void(std::string_view)>& write);

} // namespace relievo
