#include "io/writers/picture_encoder.hpp"

#include "core/translation.hpp"

#include <png.h>

#include <cmath>

namespace relievo {
namespace {

class PngEncoder final : public PictureEncoder {
public:
    PngEncoder(const PictureHeader& header, ByteSink sink) : sink_(std::move(sink)) {
        png_set_write_fn(state_.png, &sink_, write, [](png_structp) {});
        png_set_IHDR(state_.png, state_.info, header.size.x, header.size.y, 8,
                     header.alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // Lit terrain is too noisy for harder compression to pay.
        png_set_compression_level(state_.png, 1);
        png_set_filter(state_.png, 0, PNG_FILTER_SUB | PNG_FILTER_UP);
        if (header.dpi) {
            const auto per_metre = static_cast<png_uint_32>(std::lround(*header.dpi / 0.0254));
            png_set_pHYs(state_.png, state_.info, per_metre, per_metre, PNG_RESOLUTION_METER);
        }
        if (std::string credit = header.credit; !credit.empty()) {
            std::string key = "Copyright";
            const png_text text{
                .compression = PNG_ITXT_COMPRESSION_NONE, .key = key.data(), .text = credit.data()};
            png_set_text(state_.png, state_.info, &text, 1);
        }
        png_write_info(state_.png, state_.info);
        if (!header.alpha) {
            png_set_filler(state_.png, 0, PNG_FILLER_AFTER);
        }
    }

    void add(const Image& band, const Progress& progress) override {
        for (int y = 0; y < band.rows(); ++y) {
            progress.report(static_cast<double>(y) / band.rows());
            png_write_row(state_.png, &band(0, y).r);
        }
    }

    void finish() override { png_write_end(state_.png, nullptr); }

private:
    struct State {
        State() = default;
        ~State() { png_destroy_write_struct(&png, &info); }
        State(const State&) = delete;
        State& operator=(const State&) = delete;

        png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
        png_infop info = png_create_info_struct(png);
    };

    /// The library expects a long jump here, so it holds nothing that an exception would lose.
    static void fail(png_structp /*png*/, const char* message) {
        throw Error(tr("Cannot encode the picture: {}.", message));
    }

    static void write(png_structp png, png_bytep bytes, std::size_t count) {
        (*static_cast<ByteSink*>(png_get_io_ptr(png)))({reinterpret_cast<char*>(bytes), count});
    }

    ByteSink sink_;
    State state_;
};

} // namespace

std::unique_ptr<PictureEncoder> png_encoder(const PictureHeader& header, ByteSink sink) {
    return std::make_unique<PngEncoder>(header, std::move(sink));
}

} // namespace relievo
