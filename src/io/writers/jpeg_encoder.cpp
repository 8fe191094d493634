#include "io/writers/picture_encoder.hpp"

#include "core/translation.hpp"

#include <array>
#include <cstdio>

#include <jpeglib.h> // It needs <cstdio> first.

namespace relievo {
namespace {

class JpegEncoder final : public PictureEncoder {
public:
    JpegEncoder(const PictureHeader& header, ByteSink sink) : sink_(std::move(sink)) {
        jpeg_compress_struct& jpeg = state_.jpeg;
        jpeg.client_data = this;
        jpeg.dest = &destination_;
        jpeg.image_width = header.size.x;
        jpeg.image_height = header.size.y;
        jpeg.input_components = 4;
        jpeg.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&jpeg);
        jpeg_set_quality(&jpeg, header.jpeg_quality, TRUE);
        if (header.dpi) {
            jpeg.density_unit = 1;
            jpeg.X_density = jpeg.Y_density = static_cast<UINT16>(*header.dpi);
        }
        jpeg_start_compress(&jpeg, TRUE);
        if (!header.credit.empty()) {
            jpeg_write_marker(&jpeg, JPEG_COM, reinterpret_cast<const JOCTET*>(header.credit.data()),
                              static_cast<unsigned>(header.credit.size()));
        }
    }

    void add(const Image& band, const Progress& progress) override {
        for (int y = 0; y < band.rows(); ++y) {
            progress.report(static_cast<double>(y) / band.rows());
            auto* row = const_cast<JSAMPLE*>(&band(0, y).r); // It is only read.
            jpeg_write_scanlines(&state_.jpeg, &row, 1);
        }
    }

    void finish() override { jpeg_finish_compress(&state_.jpeg); }

private:
    struct State {
        State() {
            jpeg.err = jpeg_std_error(&errors);
            // The library expects a long jump here, so it holds nothing that an exception would lose.
            errors.error_exit = [](j_common_ptr failed) {
                std::array<char, JMSG_LENGTH_MAX> message{};
                failed->err->format_message(failed, message.data());
                throw Error(tr("Cannot encode the picture: {}.", message.data()));
            };
            jpeg_create_compress(&jpeg);
        }
        ~State() { jpeg_destroy_compress(&jpeg); }
        State(const State&) = delete;
        State& operator=(const State&) = delete;

        jpeg_error_mgr errors{};
        jpeg_compress_struct jpeg{};
    };

    /// Hands on all but the last `unused` bytes of the buffer, and starts it again.
    static void flush(j_compress_ptr jpeg, std::size_t unused) {
        auto& self = *static_cast<JpegEncoder*>(jpeg->client_data);
        self.sink_({reinterpret_cast<const char*>(self.buffer_.data()), self.buffer_.size() - unused});
        jpeg->dest->next_output_byte = self.buffer_.data();
        jpeg->dest->free_in_buffer = self.buffer_.size();
    }

    ByteSink sink_;
    std::array<JOCTET, 1U << 16U> buffer_{};
    jpeg_destination_mgr destination_{buffer_.data(), buffer_.size(), [](j_compress_ptr) {},
                                      [](j_compress_ptr jpeg) -> boolean {
                                          flush(jpeg, 0);
                                          return TRUE;
                                      },
                                      [](j_compress_ptr jpeg) { flush(jpeg, jpeg->dest->free_in_buffer); }};
    State state_;
};

} // namespace

std::unique_ptr<PictureEncoder> jpeg_encoder(const PictureHeader& header, ByteSink sink) {
    return std::make_unique<JpegEncoder>(header, std::move(sink));
}

} // namespace relievo
