#pragma once

#include "scene/sources.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace relievo {

/// What a note is about, which ties it to its overrides. In the order of the import report.
enum class Topic : std::uint8_t {
    Files,
    RawLayout,
    Columns,
    DecimalMark,
    Gridding,
    Variable,
    Band,
    Encoding,
    Kind,
    Crs,
    CellSize,
    HeightUnit,
    Voids,
    Levels,
    Orientation,
    TextureFiles,
    TexturePlace,
    TextureBands,
    TextureRange,
    TextureAlpha,
};

[[nodiscard]] constexpr bool about_texture(Topic topic) {
    return topic >= Topic::TextureFiles;
}

/// Something that was found or assumed while reading, in plain words.
struct Note {
    enum class Weight : std::uint8_t {
        Routine, ///< Only the import report shows it.
        Notable, ///< The commands print it too.
        Warning, ///< Something that the user gave is not on show.
    };

    Topic topic;
    std::string text;
    Weight weight = Weight::Notable;

    bool operator==(const Note&) const = default;
};

inline constexpr Note::Weight kRoutine = Note::Weight::Routine;
inline constexpr Note::Weight kNotable = Note::Weight::Notable;
inline constexpr Note::Weight kWarning = Note::Weight::Warning;

/// Notes in the order of their topics. What many tiles have in common is said once.
class ImportNotes {
public:
    void add(Topic topic, std::string text, Note::Weight weight = kNotable) {
        Note note{topic, std::move(text), weight};
        if (std::ranges::find(notes_, note) == notes_.end()) {
            notes_.insert(std::ranges::upper_bound(notes_, topic, {}, &Note::topic), std::move(note));
        }
    }
    void add(const ImportNotes& others) {
        for (const Note& note : others) {
            add(note.topic, note.text, note.weight);
        }
    }
    void remove(Topic topic) {
        std::erase_if(notes_, [=](const Note& note) { return note.topic == topic; });
    }

    [[nodiscard]] std::vector<Note>::const_iterator begin() const { return notes_.begin(); }
    [[nodiscard]] std::vector<Note>::const_iterator end() const { return notes_.end(); }

    bool operator==(const ImportNotes&) const = default;

private:
    std::vector<Note> notes_;
};

} // namespace relievo
