#include "text/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include <fmt/format.h>

#include <fstream>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <sstream>

namespace relievo {
namespace {

bool can_draw(const Face& face, char32_t character) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(face.bytes.data());
    const int offset = stbtt_GetFontOffsetForIndex(bytes, face.index);
    stbtt_fontinfo font{};
    return offset >= 0 && stbtt_InitFont(&font, bytes, offset) != 0 &&
           stbtt_FindGlyphIndex(&font, static_cast<int>(character)) != 0;
}

/// The installed faces that have been needed so far.
class Fallbacks {
public:
    std::optional<Face> with(char32_t character) {
        const std::scoped_lock lock(mutex_);
        const auto [entry, is_new] = by_character_.try_emplace(character);
        if (is_new) {
            entry->second = find(character);
        }
        return entry->second;
    }

private:
    std::optional<Face> find(char32_t character) {
        for (const auto& [bytes, index] : loaded_) {
            if (can_draw({bytes, index}, character)) {
                return Face{bytes, index};
            }
        }
        using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
        const std::string query =
            fmt::format("sans-serif:outline=true:color=false:variable=false:charset={:x}",
                        static_cast<unsigned>(character));
        const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(query.c_str())), FcPatternDestroy);
        FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        const Pattern match(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
        FcChar8* name = nullptr;
        int index = 0;
        if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &name) != FcResultMatch) {
            return std::nullopt;
        }
        FcPatternGetInteger(match.get(), FC_INDEX, 0, &index);
        std::ostringstream contents;
        contents << std::ifstream(reinterpret_cast<const char*>(name), std::ios::binary).rdbuf();
        std::string bytes = std::move(contents).str();
        if (bytes.empty() || !can_draw({bytes, index}, character)) {
            return std::nullopt;
        }
        return Face{loaded_.emplace_back(std::move(bytes), index).first, index};
    }

    std::mutex mutex_;
    std::list<std::pair<std::string, int>> loaded_;
    std::map<char32_t, std::optional<Face>> by_character_;
};

} // namespace

std::u32string code_points(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        FcChar32 character = 0;
        const int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character,
                                        static_cast<int>(text.size()));
        characters += length > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
        text.remove_prefix(std::max(length, 1));
    }
    return characters;
}

Face face_with(char32_t character, bool bold) {
    static Fallbacks fallbacks;
    const Face own{font_file(bold ? "bold" : "regular")};
    if (character < 0x80 || can_draw(own, character)) {
        return own;
    }
    const Face chinese{font_file("chinese")};
    return can_draw(chinese, character) ? chinese : fallbacks.with(character).value_or(own);
}

} // namespace relievo
