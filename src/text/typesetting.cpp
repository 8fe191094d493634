#include "text/typesetting.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "text/pango_layout.hpp"

#include <span>

#include <glm/glm.hpp>

namespace relievo {

std::string valid_utf8(std::string_view text) {
    const std::unique_ptr<char, decltype(&g_free)> valid(
        g_utf8_make_valid(text.empty() ? "" : text.data(), static_cast<gssize>(text.size())), g_free);
    return valid.get();
}

glm::dvec2 size_of(const Lettering& text) {
    return ShapedText(text).size();
}

Lettering fitted(Lettering text, glm::dvec2 room) {
    constexpr int kMaxSteps = 40;
    // A word is made smaller rather than broken, unless it is very long.
    const auto longest_word = [&] {
        double longest = 0;
        for (const std::string_view word : split(text.words, " \n")) {
            longest =
                word.size() > 20 ? longest : std::max(longest, size_of({std::string(word), text.style}).x);
        }
        return longest;
    }();
    text.style.size *= std::min(1.0, 0.98 * room.x / std::max(longest_word, 1e-9));
    text.wrap = room.x;
    for (int step = 0; step < kMaxSteps && size_of(text).y > room.y; ++step) {
        text.style.size *= 0.93;
    }
    return text;
}

std::vector<std::size_t> line_breaks(std::string_view text) {
    std::vector<std::size_t> offsets;
    if (const std::string whole(text); valid_utf8(whole) == whole) {
        std::vector<PangoLogAttr> places(g_utf8_strlen(whole.c_str(), -1) + 1);
        pango_default_break(whole.c_str(), -1, nullptr, places.data(), static_cast<int>(places.size()));
        const char* character = whole.c_str();
        for (std::size_t i = 0; i + 1 < places.size();
             ++i, character = g_utf8_find_next_char(character, nullptr)) {
            if (places[i].is_line_break != 0) {
                offsets.push_back(character - whole.c_str());
            }
        }
    }
    offsets.push_back(text.size());
    return offsets;
}

std::string missing_glyphs_note(const std::string& words) {
    return words.empty() || pango_layout_get_unknown_glyphs_count(ShapedText({words}).layout()) == 0
               ? ""
               : tr("No installed typeface has some characters of the text, so they show as boxes");
}

Rings letter_outlines(const std::string& words, glm::dvec2 room) {
    constexpr double kEm = 4096;
    const Lettering text{words, {.size = kEm, .weight = 600, .spacing = 0.04}, {}, {0.5, 0.5}};
    const CairoSurface surface(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr),
                               cairo_surface_destroy);
    const CairoContext context(cairo_create(surface.get()), cairo_destroy);
    const ShapedText shaped(text);
    shaped.enter(context.get(), text);
    pango_cairo_layout_path(context.get(), shaped.layout());
    cairo_identity_matrix(context.get());
    cairo_set_tolerance(context.get(), kEm / 400);
    const std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)> path(
        cairo_copy_path_flat(context.get()), cairo_path_destroy);

    Rings rings;
    const std::span steps(path->data, path->num_data);
    for (std::size_t i = 0; i < steps.size(); i += steps[i].header.length) {
        if (steps[i].header.type != CAIRO_PATH_CLOSE_PATH) {
            (steps[i].header.type == CAIRO_PATH_MOVE_TO ? rings.emplace_back() : rings.back())
                .emplace_back(steps[i + 1].point.x, steps[i + 1].point.y);
        }
    }
    rings = union_of(rings);
    if (rings.empty()) {
        return rings;
    }
    const Bounds ink = bounds_of(rings);
    const glm::dvec2 fit = room / glm::max(ink.size(), 0.7 * kEm);
    const double scale = std::min(fit.x, fit.y);
    return union_of(transformed(std::move(rings), glm::dvec2(scale), -ink.centre() * scale));
}

} // namespace relievo
