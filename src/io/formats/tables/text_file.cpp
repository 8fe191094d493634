#include "io/formats/tables/text_file.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "io/import_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace relievo {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr char kEndOfFile = '\x1A'; // Still written by some survey software.

bool is_space(char c) {
    return c == ' ' || c == '\t' || c == kEndOfFile;
}

std::string_view unpadded(std::string_view text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view unsigned_part(std::string_view field) {
    return field.substr(field.starts_with('-') || field.starts_with('+') ? 1 : 0);
}

/// Whether it has one mark, which could as well group thousands: "1,234" or "-12.500".
bool doubtful(std::string_view field) {
    if (field.size() < 5 || (field[field.size() - 4] != '.' && field[field.size() - 4] != ',')) {
        return false;
    }
    const std::string_view digits = unsigned_part(field);
    return digits.size() >= 5 && digits.size() <= 7 && digits.front() != '0' &&
           std::ranges::count_if(digits, is_digit) == std::ssize(digits) - 1;
}

/// With an ASCII minus, and an apostrophe for each kind of space that groups thousands.
std::string plain_spelling(std::string_view field) {
    std::string text(field);
    for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>("\u2212", "-"),
                                   {"\u2013", "-"},
                                   {"\u00A0", " "},
                                   {"\u202F", " "},
                                   {"\u2019", "'"}}) {
        text = replaced(std::move(text), from, to);
    }
    text = trimmed(text);
    std::ranges::replace(text, ' ', '\'');
    return text;
}

/// The decimal mark of a number that is not doubtful, or 0 if it has no mark at all.
char decimal_mark_in(std::string_view text) {
    const auto last = text.find_last_of(".,");
    if (last == std::string_view::npos) {
        return 0;
    }
    const char other = text[last] == '.' ? ',' : '.';
    return text.find(text[last]) == last ? text[last] : other;
}

/// "#DIV/0!", "#NAME?" or "#N/A" in any language, or the "#####" of a column that was too narrow.
bool starts_with_cell_error(std::string_view line) {
    const std::string_view cell = line.substr(0, line.find_first_of(",;| \t"));
    const std::string_view rest = line.substr(std::min(cell.size() + 1, line.size()));
    if (cell.find_first_not_of('#') == std::string_view::npos) {
        return cell.size() > 3 && !rest.empty() && (is_digit(rest.front()) || rest.front() == '-');
    }
    return cell.size() > 2 &&
           (cell.back() == '!' || cell.back() == '?' || cell == "#NV" || cell.starts_with("#N/"));
}

} // namespace

bool looks_like_text(std::string_view start) {
    return std::ranges::none_of(
        start, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < kEndOfFile); });
}

bool LineReader::next() {
    constexpr std::uint64_t kChunk = 1 << 16;
    const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
    for (std::size_t searched = unread_;;) {
        if (after_return_ && unread_ < buffer_.size()) {
            searched = unread_ += buffer_[unread_] == '\n' ? 1 : 0;
            after_return_ = false;
        }
        const std::size_t end =
            std::find_if(buffer_.begin() + searched, buffer_.end(), ends_line) - buffer_.begin();
        if (end < buffer_.size() || offset_ == file_.size()) {
            if (unread_ == buffer_.size()) {
                return false;
            }
            text_ = std::string_view(buffer_).substr(unread_, end - unread_);
            text_.remove_prefix(text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
            after_return_ = buffer_[end] == '\r';
            unread_ = std::min(end + 1, buffer_.size());
            ++number_;
            return true;
        }
        buffer_.erase(0, std::exchange(unread_, 0));
        searched = buffer_.size();
        if (constexpr std::size_t kLongestLineMib = 64; searched > kLongestLineMib << 20U) {
            ++number_;
            throw error(tr("is longer than {} MiB", kLongestLineMib));
        }
        buffer_.resize(searched + std::min(kChunk, file_.size() - offset_));
        file_.read(offset_, std::span(buffer_).subspan(searched));
        offset_ += buffer_.size() - searched;
    }
}

FileError LineReader::error(std::string_view fault) const {
    return file_error("open", file_.path(), tr("line {} {}", number_, fault));
}

bool split_fields(std::string_view line, char separator, Fields& fields) {
    fields.clear();
    const bool by_space = separator == ' ';
    if (by_space) { // A spreadsheet took the line for one cell, and added empty ones.
        line = line.substr(0, line.find_last_not_of(",;") + 1);
    }
    bool in_quotes = false;
    const auto separates = [=](char c) { return by_space ? is_space(c) : c == separator; };
    for (std::size_t start = 0; start <= line.size();) {
        while (start < line.size() && is_space(line[start]) && (by_space || !separates(line[start]))) {
            ++start;
        }
        if (by_space && start == line.size()) {
            break;
        }
        const bool quoted = line.substr(start).starts_with('"');
        std::size_t end = start;
        for (; end < line.size() && (in_quotes || !separates(line[end])); ++end) {
            in_quotes = in_quotes != (quoted && line[end] == '"');
        }
        const std::string_view field = unpadded(line.substr(start, end - start));
        const bool enclosed =
            field.size() >= 2 && field.front() == field.back() && (quoted || field.front() == '\'');
        fields.push_back(enclosed ? unpadded(field.substr(1, field.size() - 2)) : field);
        start = end + 1;
    }
    return !in_quotes;
}

bool is_comment(std::string_view line) {
    line = unpadded(line);
    return (line.starts_with('#') && !starts_with_cell_error(line)) || line.starts_with('%') ||
           line.starts_with("//") || line.starts_with('>');
}

bool is_filler(const Fields& row) {
    constexpr auto kTotals = std::to_array<std::string_view>(
        {"total", "totals", "total:", "total points:", "grand total", "sum", "average", "mean"});
    const auto first = std::ranges::find_if_not(row, &std::string_view::empty);
    return first == row.end() ||
           (first->front() > '9' && std::ranges::count(kTotals, lower_case(std::string(*first))) > 0);
}

bool is_missing(std::string_view field) {
    constexpr auto kSpellings =
        std::to_array<std::string_view>({"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "nodata",
                                         "\\n", "*", "-", "inf", "-inf", "-1.#ind", "1.#qnan"});
    return (field.empty() || !is_digit(field.back())) &&
           std::ranges::count(kSpellings, lower_case(std::string(field))) > 0;
}

std::optional<double> written_number(std::string_view field, char decimal_mark) {
    if (const auto plain = number_in<double>(field); plain && (decimal_mark == '.' || !doubtful(field))) {
        return plain;
    }
    std::string text = plain_spelling(field);
    const char mark = doubtful(text) ? decimal_mark : decimal_mark_in(text);
    const std::string_view digits = unsigned_part(text);
    const auto groups = split(digits.substr(0, digits.find(mark)), ".,'");
    if (groups.size() > 1 && (groups[0].empty() || groups[0].size() > 3 ||
                              std::any_of(groups.begin() + 1, groups.end(),
                                          [](std::string_view group) { return group.size() != 3; }))) {
        return std::nullopt;
    }
    const std::size_t whole_end = std::min(text.find(mark), text.size());
    std::string plain = text.substr(0, whole_end);
    std::erase_if(plain, [](char c) { return c == '.' || c == ',' || c == '\''; });
    plain += whole_end < text.size() ? fmt::format(".{}", text.substr(whole_end + 1)) : "";
    return number_in<double>(plain);
}

std::optional<double> NumberParser::try_read(std::string_view field, const LineReader& lines) {
    if (doubtful(field)) {
        const char mark = field[field.size() - 4];
        if (!mark_ && !std::exchange(searched_, true)) {
            find_mark(lines.file().path());
        }
        if (!mark_ && mark == ',') {
            throw ImportError(lines.error(tr("has {}, whose comma could mark decimals or thousands",
                                             quoted_excerpt(field))),
                              tr("Say which with --decimal"), {.topic = Topic::DecimalMark});
        }
        grouped_ |= mark_.value_or('.') != mark;
    }
    return written_number(field, mark_.value_or('.'));
}

double NumberParser::read(std::string_view field, const LineReader& lines) {
    const auto value = try_read(field, lines);
    if (!value) {
        throw lines.error(field.empty() ? tr("has no number where one is needed")
                                        : tr("has {}, which is not a number", quoted_excerpt(field)));
    }
    return *value;
}

void NumberParser::find_mark(const std::filesystem::path& file) {
    Fields fields;
    for (LineReader lines(file); !mark_ && lines.next();) {
        split_fields(lines.number() < first_line_ || is_comment(lines.text()) ? "" : lines.text(), separator_,
                     fields);
        for (const std::string_view field : fields) {
            if (const char mark = decimal_mark_in(field);
                mark != 0 && !doubtful(field) && written_number(field)) {
                mark_ = mark;
            }
        }
    }
}

void NumberParser::add_note(ImportNotes& notes) const {
    if (grouped_) {
        notes.add(Topic::DecimalMark, mark_ == '.'
                                          ? tr("1,234 is read as 1234, as the decimal mark is a point")
                                          : tr("1.234 is read as 1234, as the decimal mark is a comma"));
    }
}

} // namespace relievo
