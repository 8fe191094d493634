// Pango and Cairo, for the other files of this module.
#pragma once

#include "text/drawing.hpp"

#include <pango/pangocairo.h>

#include <memory>

namespace relievo {

using CairoContext = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;
using CairoSurface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// Shaped and broken into lines. Nothing is hinted, so it is the same at every scale.
class ShapedText {
public:
    explicit ShapedText(const Lettering& text);

    [[nodiscard]] PangoLayout* layout() const { return layout_.get(); }
    [[nodiscard]] glm::dvec2 size() const { return bounds_.size() * scale_; }

    /// Sets the context's matrix and current point to draw the layout where its Lettering lies.
    void enter(cairo_t* context, const Lettering& text) const;

    /// The em that it is laid out at. Pango rounds to a thousandth of a unit, whatever the size.
    static constexpr double kEm = 64;

private:
    std::unique_ptr<PangoLayout, decltype(&g_object_unref)> layout_{nullptr, g_object_unref};
    double scale_;
    Bounds bounds_;
};

} // namespace relievo
