#pragma once

#include "scene/sources.hpp"

namespace relievo {

/// A service that has elevations, imagery or the names of places. docs/online.md describes the fields.
struct OnlineSource {
    enum class Kind : std::uint8_t { Elevation, Imagery, Places };

    std::string name; ///< Empty for an address that is in no row.
    Kind kind = Kind::Elevation;
    std::string label;
    std::string address; ///< A template.
    std::optional<Encoding> encoding;
    int min_zoom = 0;
    int max_zoom = 19;
    int tile_size = 256;         ///< Pixels. Only for planning: the tiles themselves have the last word.
    double cell_m = 30;          ///< Likewise, for files of one degree.
    bool missing_is_sea = false; ///< Of those files.
    std::string credit;
    std::string terms;
    bool preferred = false; ///< As the default of its kind.

    /// As an input, by the name `title` or else its label.
    [[nodiscard]] std::filesystem::path file(std::string_view title = "") const;

    bool operator==(const OnlineSource&) const = default;
};

[[nodiscard]] std::string kind_name(OnlineSource::Kind kind);

/// The new rows of the user's sources.json, and then those that are built in. A row with a built-in name
/// changes only the fields that it has.
class Catalogue {
public:
    [[nodiscard]] static std::filesystem::path users_file();

    [[nodiscard]] static Catalogue built_in();
    /// Throws an Error that says what is wrong with the user's file.
    [[nodiscard]] static Catalogue load();

    [[nodiscard]] const std::vector<OnlineSource>& rows() const { return rows_; }
    [[nodiscard]] std::vector<OnlineSource> of_kind(OnlineSource::Kind kind) const;

    /// By its name or its address, and the first of its kind for empty text. Throws a UsageError if there is
    /// none.
    [[nodiscard]] OnlineSource choose(OnlineSource::Kind kind, std::string_view text) const;

    /// The row of a template. One that has none gets defaults, and the kind that its words suggest.
    [[nodiscard]] OnlineSource source_of(const std::filesystem::path& file) const;
    /// The same, with the user's overrides.
    [[nodiscard]] OnlineSource source_of(const std::filesystem::path& file, const DemImport& import) const;

private:
    std::vector<OnlineSource> rows_;
};

} // namespace relievo
