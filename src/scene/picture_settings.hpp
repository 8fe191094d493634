#pragma once

#include "core/geometry.hpp"
#include "core/points.hpp"
#include "scene/named.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace relievo {

/// The words that go on pictures, prints and web pages.
struct MapText {
    struct Label {
        MapPoint at;
        std::string words;

        bool operator==(const Label&) const = default;
    };

    static constexpr std::size_t kMaxBytes = 1000; ///< Of each.

    std::string title;
    std::string caption;
    std::string credit; ///< The user's own, before that of the sources.
    std::vector<Label> labels;

    /// The user's credit, and then `sources`.
    [[nodiscard]] std::string credit_with(const std::string& sources) const {
        return credit + (credit.empty() || sources.empty() ? "" : " · ") + sources;
    }

    bool operator==(const MapText&) const = default;
};

enum class Motion : std::uint8_t {
    Still,
    Turntable, ///< Once round the middle of the picture.
    Flight,    ///< Through the saved viewpoints.
    Day,       ///< The camera stays, and the real sun goes from its rising to its setting.
};

enum class Layout : std::uint8_t {
    Plain,   ///< The map fills the page, and all else lies over it.
    Atlas,   ///< The title above a framed map, and the keys in a row under it.
    Gallery, ///< The model on bare paper, over a large title.
    Column,  ///< The words and the keys beside the map.
};

inline constexpr auto kLayouts = std::to_array<Named<Layout>>({
    {Layout::Plain, "plain", N_("Plain")},
    {Layout::Atlas, "atlas", N_("Atlas")},
    {Layout::Gallery, "gallery", N_("Gallery")},
    {Layout::Column, "column", N_("Column")},
});

/// In millimetres, the longer side first.
inline constexpr auto kPapers = std::to_array<Named<glm::dvec2>>({
    {{210, 148}, "a5", "A5"},
    {{297, 210}, "a4", "A4"},
    {{420, 297}, "a3", "A3"},
    {{594, 420}, "a2", "A2"},
    {{841, 594}, "a1", "A1"},
    {{1189, 841}, "a0", "A0"},
    {{279.4, 215.9}, "letter", N_("Letter")},
    {{431.8, 279.4}, "tabloid", N_("Tabloid")},
    {{609.6, 457.2}, "18x24in", N_("18 × 24 in")},
    {{914.4, 609.6}, "24x36in", N_("24 × 36 in")},
});

inline constexpr double kInchMm = 25.4;

/// What a tour has of its own, once the window has set one up.
struct VideoSettings {
    glm::ivec2 resolution{1280, 720};
    bool legend = false;
    bool scale_bar = false;
    bool north_arrow = false;

    bool operator==(const VideoSettings&) const = default;
};

/// How pictures are saved. A change redraws nothing. Places on the page are fractions of it from its top
/// left.
struct PictureSettings {
    static constexpr int kUsualDpi = 300;

    glm::ivec2 resolution{1280, 720};   ///< Unless there is paper.
    std::optional<glm::dvec2> paper_mm; ///< Width and height.
    std::optional<int> dpi;
    std::optional<Layout> layout;
    std::optional<double> margin_mm;
    std::optional<bool> frame;
    bool transparent = false;
    bool legend = false;
    bool scale_bar = false;
    bool north_arrow = false;
    bool contour_labels = false;
    std::optional<glm::dvec2> legend_at; ///< The middle of each, if it is not where the layout has it.
    std::optional<glm::dvec2> scale_bar_at;
    std::optional<glm::dvec2> north_arrow_at;
    double depth_of_field = 0; ///< From all sharp (0) to a miniature's blur (1).
    std::optional<glm::dvec2> focus_at;
    Motion motion = Motion::Still;
    double seconds = 8;
    int frames_per_second = 30;
    std::optional<VideoSettings> video;
    bool any_name = false; ///< A name with no known ending gets a PNG. Scene files do not keep it.

    /// Of the whole page.
    [[nodiscard]] glm::ivec2 pixels() const {
        return paper_mm ? glm::ivec2(
                              glm::round(*paper_mm / kInchMm * static_cast<double>(dpi.value_or(kUsualDpi))))
                        : resolution;
    }
    [[nodiscard]] Layout chosen_layout() const {
        return layout.value_or(paper_mm ? Layout::Atlas : Layout::Plain);
    }
    [[nodiscard]] bool framed() const { return frame.value_or(chosen_layout() == Layout::Atlas); }

    /// What is in force for its motion. A tour has none of the page's settings, and may have its own size and
    /// marks.
    [[nodiscard]] PictureSettings effective() const;

    bool operator==(const PictureSettings&) const = default;
};

/// How a page is divided. It follows from the settings alone, so that a view can be framed with no type being
/// set. Lengths are in page units, of which the shorter side has 720.
struct PageAreas {
    double unit = 1; ///< In pixels.
    glm::dvec2 size{0.0};
    Bounds map;   ///< Its edges lie between pixels.
    Bounds words; ///< For the title and the caption.
    Bounds keys;  ///< For the legend, the scale bar and the north arrow.
    Bounds credit;

    /// `picture` is effective().
    [[nodiscard]] static PageAreas of(const PictureSettings& picture, const MapText& text);

    [[nodiscard]] double map_aspect() const { return map.size().x / map.size().y; }
};

} // namespace relievo
