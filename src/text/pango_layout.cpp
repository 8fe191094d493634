#include "text/pango_layout.hpp"

#include "text/fonts.hpp"
#include "text/typesetting.hpp"

#include <algorithm>
#include <array>

#include <glm/glm.hpp>

namespace relievo {

namespace {

/// Not the scripts from Hebrew to Balinese, in many of which letters join.
bool can_be_spaced(std::string_view words) {
    return std::ranges::none_of(code_points(words),
                                [](char32_t letter) { return letter >= 0x590 && letter < 0x1D00; });
}

} // namespace

ShapedText::ShapedText(const Lettering& text) : scale_(text.style.size / kEm) {
    const TextStyle& style = text.style;
    const std::unique_ptr<PangoContext, decltype(&g_object_unref)> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref);
    const std::unique_ptr<cairo_font_options_t, decltype(&cairo_font_options_destroy)> options(
        cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);
    layout_.reset(pango_layout_new(context.get()));

    const auto units = [](double length) { return static_cast<int>(length * PANGO_SCALE); };
    const std::unique_ptr<PangoAttrList, decltype(&pango_attr_list_unref)> attributes(pango_attr_list_new(),
                                                                                      pango_attr_list_unref);
    for (PangoAttribute* attribute :
         {pango_attr_family_new("Inter,sans-serif"), pango_attr_size_new_absolute(units(kEm)),
          pango_attr_weight_new(static_cast<PangoWeight>(style.weight)),
          pango_attr_style_new(style.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)}) {
        pango_attr_list_insert(attributes.get(), attribute);
    }
    if (style.spacing > 0 && can_be_spaced(text.words)) {
        pango_attr_list_insert(attributes.get(), pango_attr_letter_spacing_new(units(style.spacing * kEm)));
    }
    pango_layout_set_attributes(layout(), attributes.get());
    pango_layout_set_text(layout(), valid_utf8(text.words).c_str(), -1);
    if (text.wrap > 0) {
        pango_layout_set_width(layout(), units(std::min(text.wrap / scale_, 1e6)));
        pango_layout_set_wrap(layout(), PANGO_WRAP_WORD_CHAR);
    }
    constexpr std::array kAlignments{PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER, PANGO_ALIGN_RIGHT};
    pango_layout_set_alignment(layout(), kAlignments.at(std::lround(2 * text.anchor.x)));

    PangoRectangle logical{};
    pango_layout_get_extents(layout(), nullptr, &logical);
    const glm::dvec2 corner(logical.x, logical.y);
    bounds_ = {corner / double{PANGO_SCALE},
               (corner + glm::dvec2(logical.width, logical.height)) / double{PANGO_SCALE}};
}

void ShapedText::enter(cairo_t* context, const Lettering& text) const {
    const glm::dvec2 anchor = glm::mix(bounds_.low, bounds_.high, text.anchor);
    cairo_translate(context, text.at.x, text.at.y);
    cairo_rotate(context, text.angle);
    cairo_scale(context, scale_, scale_);
    cairo_translate(context, -anchor.x, -anchor.y);
    cairo_move_to(context, 0, 0);
}

} // namespace relievo
