#pragma once

#include "scene/sources.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace relievo {

/// What a note is about, which ties it to its overrides. In the order of the import report.
enum class Topic : std::uint8_t {
    Files,
    Area,
    Model,
    TileRows,
    RawLayout,
    Columns,
    DecimalMark,
    Strays,
    Returns,
    Gridding,
    Variable,
    Band,
    Encoding,
    Kind,
    Crs,
    MapUnit,
    CellSize,
    HeightUnit,
    Voids,
    Levels,
    Orientation,
    TextureFiles,
    TexturePlace,
    TextureContent,
    TextureBands,
    TextureRange,
    TextureAlpha,
};

[[nodiscard]] constexpr bool about_texture(Topic topic) {
    return topic >= Topic::TextureFiles;
}

/// The override that settles a doubt the other way.
struct Cure {
    std::string label; ///< Of its button. It starts with a verb.
    std::string key;   ///< Of an Override.
    std::string value; ///< Empty for a switch.

    bool operator==(const Cure&) const = default;
};

/// Something that was found or assumed while reading, in plain words.
struct Note {
    enum class Weight : std::uint8_t {
        Routine, ///< Only the import report shows it.
        Notable, ///< The commands print it too.
        Warning, ///< A doubt that changes the terrain, or a loss of something that the user gave.
    };

    Topic topic;
    std::string text;
    Weight weight = Weight::Notable;
    std::optional<Cure> cure;
    Paths left_out; ///< The sound rasters that it says are not used, which the user may want after all.
    Paths versions; ///< Two DEMs of the same ground, in the order given, which the user may want to compare.

    bool operator==(const Note&) const = default;
};

inline constexpr Note::Weight kRoutine = Note::Weight::Routine;
inline constexpr Note::Weight kNotable = Note::Weight::Notable;
inline constexpr Note::Weight kWarning = Note::Weight::Warning;

/// Notes in the order of their topics. What many tiles have in common is said once.
class ImportNotes {
public:
    void add(Note note) {
        if (std::ranges::find(notes_, note) == notes_.end()) {
            notes_.insert(std::ranges::upper_bound(notes_, note.topic, {}, &Note::topic), std::move(note));
        }
    }
    void add(Topic topic, std::string text, Note::Weight weight = kNotable) {
        add({topic, std::move(text), weight});
    }
    void warn(Topic topic, std::string text, std::optional<Cure> cure = {}) {
        add({topic, std::move(text), kWarning, std::move(cure)});
    }
    void add(const ImportNotes& others) {
        std::ranges::for_each(others, [&](const Note& note) { add(note); });
    }
    void remove(const Note& note) { std::erase(notes_, note); }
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
