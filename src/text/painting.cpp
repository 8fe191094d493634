#include "text/painting.hpp"

#include "core/error.hpp"
#include "text/pango_layout.hpp"
#include "text/typesetting.hpp"

#include <cairo-pdf.h>
#include <glm/glm.hpp>

#include <exception>

namespace relievo {
namespace {

void set_colour(cairo_t* context, Rgba colour) {
    const glm::dvec4 parts = glm::dvec4(colour) / 255.0;
    cairo_set_source_rgba(context, parts.r, parts.g, parts.b, parts.a);
}

void draw_item(cairo_t* context, const Figure& figure) {
    std::ranges::for_each(figure.points, [&](glm::dvec2 point) { cairo_line_to(context, point.x, point.y); });
    if (figure.fill.a > 0 || (figure.points.size() > 2 && figure.points.front() == figure.points.back())) {
        cairo_close_path(context);
    }
    if (figure.fill.a > 0) {
        set_colour(context, figure.fill);
        cairo_fill_preserve(context);
    }
    if (figure.stroke.a > 0) {
        set_colour(context, figure.stroke);
        cairo_set_line_width(context, figure.width);
        cairo_stroke(context);
    }
}

void draw_item(cairo_t* context, const Lettering& text) {
    const ShapedText shaped(text);
    shaped.enter(context, text);
    if (text.style.halo.a > 0) {
        pango_cairo_layout_path(context, shaped.layout());
        set_colour(context, text.style.halo);
        cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
        cairo_set_line_width(context, std::min(0.26, 3 / text.style.size) * ShapedText::kEm);
        cairo_stroke(context);
        cairo_move_to(context, 0, 0);
    }
    set_colour(context, text.style.colour);
    pango_cairo_show_layout(context, shaped.layout());
}

void draw_all(cairo_t* context, const Drawing& drawing) {
    for (const auto& item : drawing) {
        cairo_save(context);
        cairo_new_path(context);
        std::visit([&](const auto& each) { draw_item(context, each); }, item);
        cairo_restore(context);
    }
}

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw Error(tr("Cannot draw the page: {}.", cairo_status_to_string(status)));
    }
}

/// `over` is as Cairo has it: premultiplied, with alpha in the top byte.
void lay_over(Rgba& pixel, std::uint32_t over) {
    const glm::dvec4 ink((over >> 16U) & 255U, (over >> 8U) & 255U, over & 255U, over >> 24U);
    const double under = (1 - (ink.a / 255)) * pixel.a / 255;
    const double alpha = (ink.a / 255) + under;
    pixel =
        glm::min(glm::dvec4((glm::dvec3(ink) + glm::dvec3(pixel) * under) / alpha, 255 * alpha) + 0.5, 255.0);
}

/// Exceptions must not pass through Cairo.
struct PdfSink {
    const std::function<void(std::string_view)>* write;
    std::exception_ptr failure;

    static cairo_status_t take(void* self, const unsigned char* bytes, unsigned count) {
        auto& sink = *static_cast<PdfSink*>(self);
        try {
            (*sink.write)({reinterpret_cast<const char*>(bytes), count});
            return CAIRO_STATUS_SUCCESS;
        } catch (...) {
            sink.failure = std::current_exception();
            return CAIRO_STATUS_WRITE_ERROR;
        }
    }
};

} // namespace

void paint(const Drawing& drawing, double scale, glm::ivec2 origin, Image& pixels) {
    if (drawing.empty()) {
        return;
    }
    // Pages of it that nothing is drawn on are never given memory.
    const CairoSurface surface(
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, pixels.columns(), pixels.rows()),
        cairo_surface_destroy);
    const CairoContext context(cairo_create(surface.get()), cairo_destroy);
    cairo_translate(context.get(), -origin.x, -origin.y);
    cairo_scale(context.get(), scale, scale);
    draw_all(context.get(), drawing);
    check(cairo_status(context.get()));
    cairo_surface_flush(surface.get());
    const std::span ink(reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(surface.get())),
                        pixels.cells().size());
    for (std::size_t i = 0; i < ink.size(); ++i) {
        if (ink[i] != 0) {
            lay_over(pixels.cells()[i], ink[i]);
        }
    }
}

void write_pdf(const PdfPage& page, const std::function<void(std::string_view)>& write) {
    // Cairo embeds the JPEG in place of this one pixel, so the picture is never held decoded.
    const CairoSurface picture(cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1), cairo_surface_destroy);
    check(cairo_surface_set_mime_data(picture.get(), CAIRO_MIME_TYPE_JPEG,
                                      reinterpret_cast<const unsigned char*>(page.jpeg.data()),
                                      static_cast<unsigned long>(page.jpeg.size()), nullptr, nullptr));

    PdfSink sink{&write};
    const glm::dvec2 points = page.size_mm / 25.4 * 72.0;
    const CairoSurface pdf(cairo_pdf_surface_create_for_stream(PdfSink::take, &sink, points.x, points.y),
                           cairo_surface_destroy);
    cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATOR, "Relievo");
    for (const auto& [key, words] :
         {std::pair(CAIRO_PDF_METADATA_TITLE, page.title), {CAIRO_PDF_METADATA_SUBJECT, page.credit}}) {
        if (!words.empty()) {
            cairo_pdf_surface_set_metadata(pdf.get(), key, valid_utf8(words).c_str());
        }
    }
    const CairoContext context(cairo_create(pdf.get()), cairo_destroy);
    cairo_scale(context.get(), points.x, points.y);
    cairo_set_source_surface(context.get(), picture.get(), 0, 0);
    cairo_paint(context.get());
    cairo_scale(context.get(), page.scale / page.pixels.x, page.scale / page.pixels.y);
    draw_all(context.get(), *page.drawing);
    cairo_surface_finish(pdf.get());
    if (sink.failure) {
        std::rethrow_exception(sink.failure);
    }
    check(cairo_status(context.get()));
    check(cairo_surface_status(pdf.get()));
}

} // namespace relievo
