#include "raster/lettering.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <stb_truetype.h>

#include <cmath>
#include <memory>
#include <string>

namespace relievo {

Grid<std::uint8_t> letter(std::string_view text, double height, bool bold) {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(font_file(bold ? "bold" : "regular").data()),
                   0);
    const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));
    int ascent = 0;
    stbtt_GetFontVMetrics(&font, &ascent, nullptr, nullptr);
    const std::unique_ptr<char, decltype(&VSIFree)> latin(
        CPLRecode(std::string(text).c_str(), CPL_ENC_UTF8, CPL_ENC_ISO8859_1), VSIFree);
    const std::string_view codes(latin.get());

    std::vector<float> pens{1};
    for (const unsigned char code : codes) {
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, code, &advance, nullptr);
        pens.push_back(pens.back() + (static_cast<float>(advance) * scale));
    }
    Grid<std::uint8_t> line(glm::ivec2(pens.back() + 2, height + 1), 0);
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const int code = static_cast<unsigned char>(codes[i]);
        const float shift = glm::fract(pens[i]);
        Window box;
        stbtt_GetCodepointBitmapBoxSubpixel(&font, code, scale, scale, shift, 0, &box.begin.x, &box.begin.y,
                                            &box.end.x, &box.end.y);
        Grid<std::uint8_t> glyph(box.size());
        stbtt_MakeCodepointBitmapSubpixel(&font, glyph.cells().data(), glyph.columns(), glyph.rows(),
                                          glyph.columns(), scale, scale, shift, 0, code);
        const glm::ivec2 corner =
            box.begin + glm::ivec2(pens[i], std::round(static_cast<float>(ascent) * scale));
        const Window shown = Window{corner, corner + glyph.size()}.clipped(whole(line.size()));
        for (int y = shown.begin.y; y < shown.end.y; ++y) {
            for (int x = shown.begin.x; x < shown.end.x; ++x) {
                line(x, y) = std::max(line(x, y), glyph[glm::ivec2(x, y) - corner]);
            }
        }
    }
    return line;
}

} // namespace relievo
