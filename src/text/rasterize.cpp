#include "text/rasterize.hpp"

#include "text/fonts.hpp"

#include <stb_truetype.h>

#include <cmath>

namespace relievo {
namespace {

stbtt_fontinfo font_of(const Face& face) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(face.bytes.data());
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, bytes, stbtt_GetFontOffsetForIndex(bytes, face.index));
    return font;
}

struct Letter {
    stbtt_fontinfo font;
    int code;
    float scale;
    float pen;
};

void stamp(Grid<std::uint8_t>& line, const Letter& letter, int baseline) {
    const auto& [font, code, scale, pen] = letter;
    const float shift = glm::fract(pen);
    CellRect box;
    stbtt_GetCodepointBitmapBoxSubpixel(&font, code, scale, scale, shift, 0, &box.begin.x, &box.begin.y,
                                        &box.end.x, &box.end.y);
    Grid<std::uint8_t> glyph(box.size());
    stbtt_MakeCodepointBitmapSubpixel(&font, glyph.cells().data(), glyph.columns(), glyph.rows(),
                                      glyph.columns(), scale, scale, shift, 0, code);
    const glm::ivec2 corner = box.begin + glm::ivec2(pen, baseline);
    const CellRect shown = CellRect{corner, corner + glyph.size()}.clipped(full_rect(line.size()));
    for (int y = shown.begin.y; y < shown.end.y; ++y) {
        for (int x = shown.begin.x; x < shown.end.x; ++x) {
            line(x, y) = std::max(line(x, y), glyph[glm::ivec2(x, y) - corner]);
        }
    }
}

} // namespace

Grid<std::uint8_t> rasterize_text(std::string_view text, double height, bool bold) {
    std::vector<Letter> letters;
    float pen = 1;
    for (const wchar_t code : code_points(text)) {
        const stbtt_fontinfo font = font_of(face_with(code, bold));
        letters.push_back({font, code, stbtt_ScaleForPixelHeight(&font, static_cast<float>(height)), pen});
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, code, &advance, nullptr);
        pen += static_cast<float>(advance) * letters.back().scale;
    }
    const stbtt_fontinfo own = font_of(face_with(' ', bold));
    int ascent = 0;
    stbtt_GetFontVMetrics(&own, &ascent, nullptr, nullptr);
    const auto baseline = static_cast<int>(std::lround(
        static_cast<float>(ascent) * stbtt_ScaleForPixelHeight(&own, static_cast<float>(height))));
    Grid<std::uint8_t> line(glm::ivec2(pen + 2, height + 1), 0);
    for (const Letter& each : letters) {
        stamp(line, each, baseline);
    }
    return line;
}

} // namespace relievo
