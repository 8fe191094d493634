#pragma once

#include "core/heights.hpp"
#include "io/formats/tables/text_file.hpp"

namespace relievo {

/// The fields of a file one after another, across its lines.
class Tokens {
public:
    Tokens(const std::filesystem::path& file, char separator, std::int64_t first_line,
           std::optional<char> decimal_mark)
        : lines_(file), numbers_(separator, first_line, decimal_mark), separator_(separator) {
        while (lines_.number() + 1 < first_line && lines_.next()) {
        }
    }

    /// The next field, without taking it. Empty at the end of the file.
    std::optional<std::string_view> peek() {
        while (next_ == fields_.size()) {
            if (!lines_.next()) {
                return std::nullopt;
            }
            split_fields(is_comment(lines_.text()) ? "" : lines_.text(), separator_, fields_);
            // A spreadsheet pads short rows, but an empty cell within a row is a void.
            while (!fields_.empty() && fields_.back().empty()) {
                fields_.pop_back();
            }
            next_ = 0;
        }
        return fields_[next_];
    }

    std::string_view take() {
        if (!peek()) {
            throw file_error("open", lines_.file().path(), kCutShort);
        }
        return fields_[next_++];
    }

    /// What is left of the line that the next field is on.
    [[nodiscard]] std::size_t left_in_line() { return peek() ? fields_.size() - next_ : 0; }
    void skip_line() {
        const std::size_t left = left_in_line();
        next_ += left;
    }

    /// Takes only the first `bytes` of the next field, if it has more.
    void take_start(std::size_t bytes) {
        if (peek().value_or("").size() > bytes) {
            fields_[next_].remove_prefix(bytes);
        } else {
            take();
        }
    }

    double number() { return numbers_.read(take(), lines_); }

    float value() {
        const std::string_view field = take();
        return is_missing(field) ? kVoid : clamp_to_float(numbers_.read(field, lines_));
    }

    [[nodiscard]] const LineReader& lines() const { return lines_; }
    [[nodiscard]] const NumberParser& numbers() const { return numbers_; }

private:
    LineReader lines_;
    NumberParser numbers_;
    char separator_;
    Fields fields_;
    std::size_t next_ = 0;
};

} // namespace relievo
