#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace relievo {

/// The first rows of a text file, split at the separator that suits them best.
struct TableSample {
    struct Row {
        std::int64_t line = 0;
        bool comment = false; ///< Its fields follow the comment mark, since a header may be one.
        std::vector<std::string> fields;
        int numbers = 0;
    };

    char separator = ' ';
    std::vector<Row> rows;
    std::size_t width = 0; ///< The commonest among rows of three numbers or more,
    int support = 0;       ///< and how many have it.

    [[nodiscard]] static TableSample of(const std::filesystem::path& file);

    [[nodiscard]] bool is_data(const Row& row) const {
        return !row.comment && row.numbers >= 2 && row.fields.size() == width;
    }

    /// The numbers of a column, or none if most rows have none there.
    [[nodiscard]] std::vector<double> numbers_in(std::size_t column) const;
};

} // namespace relievo
