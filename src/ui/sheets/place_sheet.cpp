#include "ui/sheets/place_sheet.hpp"

#include "geo/area.hpp"
#include "io/remote/estimate.hpp"
#include "io/remote/tile_raster.hpp"
#include "scene/options/parse.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

using SourceKind = OnlineSource::Kind;

/// A dim label and a drop-down list, which together take `width`.
bool begin_labelled_choice(const char* label, const std::string& current, float width) {
    const float right = ImGui::GetCursorPosX() + width;
    label_before(tr(label));
    ImGui::SetNextItemWidth(right - ImGui::GetCursorPosX());
    return begin_choice(label, current);
}

bool source_row(const OnlineSource& source) {
    const bool chosen = text_row(&source, source.label);
    name_item(source.name);
    tooltip(tr("From {}.\n{}", host_of(source.address), source.credit));
    return chosen;
}

/// Words where the matches or the map would be.
void fill_with(const char* id, ImVec2 size, std::string_view words, ImU32 colour) {
    ImGui::BeginChild(id, size, {}, ImGuiWindowFlags_NoBackground);
    {
        const UseFont small(Font::Small);
        paragraph(words, colour);
    }
    ImGui::EndChild();
}

std::string detail_text(const Bounds& area, const OnlineSource& source, int zoom) {
    const glm::dvec2 cells = glm::ceil(to_web_map(area).size() * std::ldexp(source.tile_size, zoom));
    return fmt::format("{:.3g} m, {} × {}", size_in_metres(area).x / cells.x,
                       with_thousands(std::llround(cells.x)), with_thousands(std::llround(cells.y)));
}

} // namespace

void PlaceSheet::open(Catalogue catalogue, PlaceChoice start) {
    // What was last asked for is still there if it was cancelled, or failed.
    if (!std::exchange(submitted_, false) || start != started_from_ ||
        catalogue.rows() != catalogue_.rows()) {
        *this = {};
        catalogue_ = std::move(catalogue);
        choice_ = started_from_ = std::move(start);
    }
    open_ = true;
    if (choice_.area) {
        map_.frame(*choice_.area);
    }
}

PlaceQueries PlaceSheet::queries() const {
    if (!open_) {
        return {};
    }
    const PlaceMapQuery map{map_.settled_part(), map_.pixels(), choice_.elevation, choice_.imagery};
    const bool drawable = !map.part.empty() && (map.has_relief() || map.imagery);
    return {search_, drawable ? std::optional(map) : std::nullopt,
            map_.dragging() ? std::nullopt : estimate_query()};
}

std::optional<EstimateQuery> PlaceSheet::estimate_query() const {
    return choice_.area
               ? std::optional(EstimateQuery{*choice_.area, choice_.elevation, choice_.zoom, choice_.imagery})
               : std::nullopt;
}

std::string PlaceSheet::users_text() const {
    if (!open_) {
        return "";
    }
    std::string all = typed_.data() + choice_.name + edges_.data() + area_error_;
    for (const PlaceMatch& match : matches_ ? std::span(*matches_) : std::span<const PlaceMatch>()) {
        all += match.name + match.detail;
    }
    for (const OnlineSource& source : catalogue_.rows()) {
        all += source.label + source.credit;
    }
    return all;
}

void PlaceSheet::set_area(const Bounds& area) {
    choice_.area = area;
    choice_.zoom.reset();
    area_error_.clear();
    map_.frame(area);
}

void PlaceSheet::choose_match(std::size_t index) {
    chosen_ = index;
    choice_.name = matches_->at(index).name;
    set_area(matches_->at(index).area);
}

bool PlaceSheet::draw_search(const ViewModel& model, float width) {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(width - dp(90) - ImGui::GetStyle().ItemSpacing.x);
    const bool entered =
        input_field("##place name", tr("A name, or coordinates such as 46.85, -121.76"), typed_,
                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    name_item("##place name");
    const bool typing = ImGui::IsItemActive();
    if (entered) {
        ImGui::SetKeyboardFocusHere(-1);
    }
    ImGui::SameLine();
    const bool clicked = button(N_("Search"), {dp(90), 0});

    const std::string words(trimmed(typed_.data()));
    const bool answered = matches_ && search_ && search_->text == words;
    if (!words.empty() && (clicked || (entered && !answered))) {
        search_ = {words, catalogue_.choose(SourceKind::Places, ""),
                   search_.value_or(PlaceSearch()).number + 1};
        awaiting_ = true;
        matches_.reset();
    } else if (const auto& result = model.places->matches();
               awaiting_ && model.places->has_answered(*search_)) {
        awaiting_ = false;
        matches_ = result.value;
        if (matches_) {
            choose_match(0);
        }
    }
    const int step = static_cast<int>(key_pressed(ImGuiKey_DownArrow, true)) -
                     static_cast<int>(key_pressed(ImGuiKey_UpArrow, true));
    if (typing && matches_ && step != 0 && chosen_ + step < matches_->size()) {
        choose_match(chosen_ + step);
    }
    return entered && (answered || words.empty());
}

void PlaceSheet::draw_matches(const ViewModel& model, ImVec2 size) {
    if (!matches_) {
        const std::string& error = model.places->matches().error;
        const std::string host = host_of(catalogue_.choose(SourceKind::Places, "").address);
        if (awaiting_ || !search_) {
            fill_with("matches", size,
                      awaiting_ ? tr("Searching…")
                                : tr("Press Enter to search. Names are sent to\n{}.", host),
                      kDimText);
        } else {
            fill_with("matches", size, error, kCaution);
            name_item("search error");
        }
        return;
    }
    ImGui::BeginChild("matches", size, {}, ImGuiWindowFlags_NoBackground);
    for (std::size_t i = 0; i < matches_->size(); ++i) {
        const PlaceMatch& match = (*matches_)[i];
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float room = ImGui::GetContentRegionAvail().x - dp(12);
        ImGui::PushID(&match);
        if (ImGui::Selectable("##match", i == chosen_, ImGuiSelectableFlags_DontClosePopups,
                              {0, dp(match.detail.empty() ? 18 : 33)})) {
            choose_match(i);
        }
        ImGui::PopID();
        name_item("match");
        if (i == chosen_ && !ImGui::IsItemVisible() &&
            (key_pressed(ImGuiKey_DownArrow, true) || key_pressed(ImGuiKey_UpArrow, true))) {
            ImGui::SetScrollHereY();
        }
        tooltip(match.detail.empty() ? match.name : match.name + "\n" + match.detail);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddText({corner.x + dp(6), corner.y}, i == chosen_ ? kAccent : kText,
                     shortened(match.name, room).c_str());
        const UseFont small(Font::Small);
        list.AddText({corner.x + dp(6), corner.y + dp(18)}, i == chosen_ ? kText : kDimText,
                     shortened(match.detail, room).c_str());
    }
    ImGui::EndChild();
}

void PlaceSheet::draw_sources(float width) {
    if (begin_labelled_choice(N_("Heights"), choice_.elevation.label, width)) {
        for (const OnlineSource& source : catalogue_.rows()) {
            if (source.kind == SourceKind::Elevation && source_row(source)) {
                choice_.elevation = source;
                choice_.zoom.reset();
            }
        }
        ImGui::EndCombo();
    }
    if (begin_labelled_choice(N_("Imagery"), choice_.imagery ? choice_.imagery->label : tr("None"), width)) {
        for (const OnlineSource& source : catalogue_.rows()) {
            if (source.kind == SourceKind::Imagery && source_row(source)) {
                choice_.imagery = source;
            }
        }
        if (selectable(N_("None"))) {
            choice_.imagery.reset();
        }
        ImGui::EndCombo();
    }
}

void PlaceSheet::draw_detail(const ViewModel& model, float width) {
    const OnlineSource& source = choice_.elevation;
    const bool zoomed = choice_.area && is_zoom_template(source.address);
    ImGui::BeginDisabled(!zoomed);
    if (begin_labelled_choice(N_("Detail"),
                              zoomed && choice_.zoom ? detail_text(*choice_.area, source, *choice_.zoom)
                                                     : tr("Automatic"),
                              width)) {
        if (selectable(N_("Automatic"))) {
            choice_.zoom.reset();
        }
        const Bounds& area = choice_.area.value();
        const EstimateQuery query = estimate_query().value();
        const auto known = model.places->estimate_for(query);
        const bool none_finer = known && known->cells.x < query.at_best().cells.x;
        const int finest = zoom_for(
            source, area, none_finer ? std::max(known->cells.x, known->cells.y) + 1 : 8 * kElevationSide);
        for (int zoom = zoom_for(source, area, kElevationSide / 8); zoom <= finest; ++zoom) {
            choice_.zoom = selectable(detail_text(area, source, zoom).c_str()) ? zoom : choice_.zoom;
        }
        ImGui::EndCombo();
    }
    ImGui::EndDisabled();
}

void PlaceSheet::draw_map(const ViewModel& model, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    std::string words = tr("The map will show here.");
    std::string problem;
    if (choice_.area) {
        if (map_.draw(*choice_.area, size, model)) {
            area_error_.clear();
        }
        const auto& map = model.places->map();
        problem = map.value && map.error.empty() ? map.value->problem : map.error;
        words = map.progress ? tr("Fetching the map…") : problem;
        words = words.empty() && !map_.touched() ? tr("Drag the box, its corners or the map. Scroll to zoom.")
                                                 : words;
        words = queries().map ? words : tr("These heights come with no map. Choose imagery to see one.");
    } else {
        ImGui::Dummy(size);
        ImGui::GetWindowDrawList()->AddRect(corner, {corner.x + size.x, corner.y + size.y},
                                            ImGui::GetColorU32(ImGuiCol_Separator));
    }
    if (!words.empty()) {
        const UseFont small(Font::Small);
        const ImVec2 at(corner.x + dp(8), corner.y + dp(6));
        const ImVec2 taken = ImGui::CalcTextSize(words.c_str(), nullptr, false, size.x - dp(16));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled({at.x - dp(4), at.y - dp(2)}, {at.x + taken.x + dp(4), at.y + taken.y + dp(2)},
                           kPanel, dp(3));
        list.AddText(nullptr, 0, at, words == problem ? kCaution : kDimText, words.c_str(), nullptr,
                     size.x - dp(16));
    }
}

void PlaceSheet::draw_area_row(float width) {
    if (area_error_.empty()) { // A mistake stays, to be corrected.
        edges_ = {};
        (choice_.area ? area_text(*choice_.area) : "").copy(edges_.data(), edges_.size() - 1);
    }
    const float step = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetNextItemWidth(width - (2 * step));
    if (input_field("##edges", tr("West, south, east, north"), edges_, ImGuiInputTextFlags_AutoSelectAll)) {
        try {
            set_area(parse_area(edges_.data()));
        } catch (const UsageError& error) {
            area_error_ = tr("Relievo {}.", error.what());
        }
    }
    name_item("##edges");
    tooltip(tr("The west, south, east and north edges, in degrees."));
    ImGui::BeginDisabled(!choice_.area);
    for (const auto& [label, factor, help] : {std::tuple("–###narrow", -1.0 / 6, tr("Narrow the area.")),
                                              {"+###widen", 0.25, tr("Widen the area.")}}) {
        ImGui::SameLine();
        if (button(label, {ImGui::GetFrameHeight(), 0})) {
            const Bounds box = to_web_map(choice_.area.value());
            set_area(rounded_area(
                from_web_map(factor < 0 && box.size().x < 1e-5 ? box : box.grown(factor * box.size()))));
        }
        tooltip(help);
    }
    ImGui::EndDisabled();
}

bool PlaceSheet::draw_estimate(const ViewModel& model) const {
    const std::optional<EstimateQuery> query = estimate_query();
    if (!query || !area_error_.empty()) {
        paragraph(area_error_.empty() ? " " : area_error_, kCaution);
        return false;
    }
    try {
        const auto known = model.places->estimate_for(*query);
        const PlaceEstimate estimate = known ? *known : query->at_best();
        paragraph(tr("{}. {}", known ? estimate.resolution() : tr("{} at best", estimate.resolution()),
                     model.offline ? tr("Relievo is working offline.")
                                   : tr("The download is {}.", estimate.download())),
                  kText);
        name_item(known ? "estimate" : "first estimate");
        return true;
    } catch (const Error& error) {
        paragraph(error.what(), kCaution);
        return false;
    }
}

std::string PlaceSheet::credit() const {
    std::string all;
    for (const std::string& each : {choice_.elevation.credit, choice_.imagery ? choice_.imagery->credit : "",
                                    catalogue_.choose(SourceKind::Places, "").credit}) {
        all += each.empty() ? "" : each + ". ";
    }
    return all;
}

void PlaceSheet::draw(const ViewModel& model, Actions& actions) {
    if (!begin_sheet("##place", open_)) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float width = std::min(dp(780), window.x - dp(64));
    const float left = std::min(dp(290), 0.45F * width);
    const float gap = dp(14);
    const float height = std::clamp(window.y - dp(width < dp(700) ? 290 : 260), dp(170), dp(380));
    const float row = ImGui::GetFrameHeightWithSpacing();

    title(tr("Open Place"));
    bool confirmed = key_pressed(ImGuiKey_Enter) && !ImGui::GetIO().WantTextInput &&
                     !ImGui::IsWindowAppearing() && popup_depth() == 1;
    confirmed |= draw_search(model, width);
    ImGui::BeginGroup();
    draw_matches(model, {left, height - (2 * row)});
    draw_sources(left);
    draw_detail(model, left);
    ImGui::EndGroup();
    ImGui::SameLine(0, gap);
    ImGui::BeginGroup();
    draw_map(model, {width - left - gap, height});
    draw_area_row(width - left - gap);
    ImGui::EndGroup();

    const bool usable = draw_estimate(model);
    ImGui::BeginDisabled(!usable);
    confirmed |= button(N_("Open"), {dp(90), 0});
    ImGui::EndDisabled();
    ImGui::SameLine();
    open_ &= !button(N_("Cancel"), {dp(90), 0});
    ImGui::SameLine(0, gap);
    fill_with("credit", {width - dp(180) - gap - ImGui::GetStyle().ItemSpacing.x, dp(46)}, credit(),
              kDimText);
    if (confirmed && usable && std::exchange(open_, false)) {
        submitted_ = true;
        actions.emplace_back(choice_);
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
