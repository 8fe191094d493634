#pragma once

#include "ui/actions.hpp"
#include "ui/sheets/area_map.hpp"

namespace relievo::ui {

/// Open Place: a search, its matches, a map on which to adjust the area, and the sources.
class PlaceSheet {
public:
    void open(Catalogue catalogue, PlaceChoice start);
    void close() { open_ = false; }

    void draw(const ViewModel& model, Actions& actions);

    [[nodiscard]] PlaceQueries queries() const;
    /// All that it may show of text that is not the program's own.
    [[nodiscard]] std::string users_text() const;

private:
    /// True if Enter asks to open what has already been found.
    bool draw_search(const ViewModel& model, float width);
    void draw_matches(const ViewModel& model, ImVec2 size);
    void draw_sources(float width);
    void draw_detail(const ViewModel& model, float width);
    void draw_map(const ViewModel& model, ImVec2 size);
    void draw_area_row(float width);
    /// False if the area cannot be opened.
    [[nodiscard]] bool draw_estimate(const ViewModel& model) const;
    void choose_match(std::size_t index);
    void set_area(const Bounds& area);
    [[nodiscard]] std::optional<EstimateQuery> estimate_query() const;
    [[nodiscard]] std::string credit() const;

    bool open_ = false;
    Catalogue catalogue_;
    PlaceChoice started_from_;
    PlaceChoice choice_;
    bool submitted_ = false;
    std::array<char, 256> typed_{};
    std::optional<PlaceSearch> search_;
    bool awaiting_ = false; ///< The matches of `search_`.
    std::shared_ptr<const std::vector<PlaceMatch>> matches_;
    std::size_t chosen_ = 0;
    std::array<char, 128> edges_{};
    std::string area_error_;
    AreaMap map_;
};

} // namespace relievo::ui
