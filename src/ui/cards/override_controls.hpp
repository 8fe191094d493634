// The controls of the overrides, for the import report and for a file that has failed to open.
#pragma once

#include "scene/look.hpp"
#include "scene/options/overrides.hpp"

#include <array>

namespace relievo::ui {

/// The override that is being typed.
struct OverrideEditor {
    std::string key; ///< With the id of its form.
    std::array<char, 1024> text{};
    std::string error; ///< Why it was not taken.
};

/// The overrides of one DEM or image, while they are drawn.
struct OverrideForm {
    Imports imports;
    std::string id;
    OverrideEditor& typing;
    Units units = Units::Metres;
};

/// `offered` are the file's own choices, such as its bands, if it has any.
void draw_override(OverrideForm& form, const Override& metric, const std::vector<std::string>& offered = {});

/// A line for each column of a table, with its first values and what it is used for. True if `xyz` has
/// changed.
bool draw_table_preview(const TablePreview& table, std::array<int, 3>& xyz);

/// As DemImport::columns has them.
[[nodiscard]] std::vector<std::string> column_numbers(const std::array<int, 3>& xyz);

} // namespace relievo::ui
