#pragma once

#include "core/error.hpp"
#include "io/input_file.hpp"
#include "scene/notes.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// Whether these first bytes of a file could be UTF-8 or ASCII text.
[[nodiscard]] bool looks_like_text(std::string_view start);

/// The lines of a text file, one at a time, whichever way they end.
class LineReader {
public:
    explicit LineReader(const std::filesystem::path& file) : file_(file) {}

    /// Moves to the next line. False at the end.
    bool next();

    /// Good until next().
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::int64_t number() const { return number_; } ///< From 1.
    [[nodiscard]] double fraction_read() const {
        return static_cast<double>(offset_) / static_cast<double>(file_.size());
    }
    [[nodiscard]] const InputFile& file() const { return file_; }

    /// "Cannot open FILE: line N FAULT."
    [[nodiscard]] FileError error(std::string_view fault) const;

private:
    InputFile file_;
    std::uint64_t offset_ = 0;
    std::string buffer_;
    std::size_t unread_ = 0; ///< In the buffer.
    std::string_view text_;
    std::int64_t number_ = 0;
    bool after_return_ = false;
};

using Fields = std::vector<std::string_view>;

/// Splits a line at `separator`, or for ' ' at runs of white space. Fields lose their padding and quotes.
/// False if the line ends within quotes.
bool split_fields(std::string_view line, char separator, Fields& fields);

[[nodiscard]] bool is_comment(std::string_view line);

/// Whether a row of a table is blank, or one of totals.
[[nodiscard]] bool is_filler(const Fields& row);

/// Whether a field says that there is no value: it is empty, NaN, NA, null or the like.
[[nodiscard]] bool is_missing(std::string_view field);

/// A number as people and spreadsheets write it: with either decimal mark, and perhaps grouped in thousands.
/// One such as "1,234" could be either, and `decimal_mark` decides.
[[nodiscard]] std::optional<double> written_number(std::string_view field, char decimal_mark = '.');

/// Reads the numbers of one file, settling those such as "1,234" by how its others are written.
class NumberParser {
public:
    /// The evidence is in the fields from `first_line` on.
    NumberParser(char separator, std::int64_t first_line, std::optional<char> decimal_mark)
        : separator_(separator), first_line_(first_line), mark_(decimal_mark) {}

    /// Empty if the field is not a number. Throws an Error about the current line if nothing settles it.
    [[nodiscard]] std::optional<double> try_read(std::string_view field, const LineReader& lines);
    /// Throws in both cases.
    [[nodiscard]] double read(std::string_view field, const LineReader& lines);

    /// Says which mark was used, if that mattered.
    void add_note(ImportNotes& notes) const;

private:
    void find_mark(const std::filesystem::path& file);

    char separator_;
    std::int64_t first_line_;
    std::optional<char> mark_;
    bool searched_ = false;
    bool grouped_ = false; ///< Whether a doubtful number was read as thousands.
};

} // namespace relievo
