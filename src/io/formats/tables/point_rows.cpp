#include "io/formats/tables/point_rows.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/tables/text_file.hpp"
#include "io/names.hpp"
#include "scene/coordinates.hpp"

namespace relievo {
namespace {

class PointReader {
public:
    PointReader(RasterHeader& header, const TableLayout& layout, std::optional<char> decimal_mark)
        : header_(&header), layout_(&layout), lines_(header.file),
          numbers_(layout.separator, layout.first_line, decimal_mark) {}

    TablePoints read(const Progress& progress) && {
        while (lines_.next()) {
            if (lines_.number() >= layout_->first_line && !is_comment(lines_.text())) {
                split_record();
                take_row();
            }
            progress.report(lines_.fraction_read());
        }
        if (cut_short_) {
            throw FileError(*cut_short_);
        }
        if (points_.empty() || unusable_ > std::ssize(points_)) {
            throw file_error("open", header_->file,
                             unusable_ == 0
                                 ? tr("it holds no points")
                                 : tr("most of its rows have no usable x, y and z, as {}", first_unusable_));
        }
        if (unusable_ > 0) {
            header_->notes.warn(Topic::Columns, trn("{} row with no usable coordinate is left out: {}",
                                                    "{} rows with no usable coordinate are left out, from {}",
                                                    unusable_, with_thousands(unusable_), first_unusable_));
        }
        numbers_.add_note(header_->notes);
        return std::move(points_);
    }

private:
    /// A quoted remark may run over several lines, which are then joined.
    void split_record() {
        constexpr std::size_t kLongestRecord = 10'000;
        if (split_fields(lines_.text(), layout_->separator, fields_)) {
            return;
        }
        for (record_ = lines_.text(); !split_fields(record_, layout_->separator, fields_);
             record_ += lines_.text()) {
            if (record_.size() > kLongestRecord || !lines_.next()) {
                throw lines_.error(tr("is within a quote that never ends"));
            }
        }
    }

    [[nodiscard]] FileError wrong_width() const {
        return lines_.error(tr("has {} values where the others have {}: {}", fields_.size(), layout_->width,
                               quoted_excerpt(lines_.text())));
    }

    void take_row() {
        const std::size_t x = layout_->xyz[0];
        const bool header_again =
            x < fields_.size() && !fields_[x].empty() && fields_[x] == layout_->names[x];
        if (is_filler(fields_) || header_again) {
            return;
        }
        // One number too many may be half of another.
        if (const std::size_t most = layout_->names.size();
            fields_.size() > most && written_number(fields_[most])) {
            throw wrong_width();
        }
        const bool complete = std::cmp_greater(fields_.size(), std::ranges::max(layout_->xyz));
        cut_short_ =
            !complete && written_number(fields_.front()) ? std::optional(wrong_width()) : std::nullopt;
        if (const auto point = complete ? parse_point() : std::nullopt) {
            points_.push_back(*point);
        } else if (++unusable_ == 1) {
            first_unusable_ = tr("line {}, {}", lines_.number(), quoted_excerpt(lines_.text()));
        }
        if (std::ssize(points_) + unusable_ > kMaxPoints) {
            throw file_error("open", header_->file,
                             tr("it has more than {} points", with_thousands(kMaxPoints)));
        }
    }

    std::optional<TablePoint> parse_point() {
        const auto coordinate = [&](std::string_view field) {
            const auto number = numbers_.try_read(field, lines_);
            return number ? number : parse_angle(field);
        };
        const auto x = coordinate(fields_[layout_->xyz[0]]);
        const auto y = coordinate(fields_[layout_->xyz[1]]);
        const auto z = parse_height(fields_[layout_->xyz[2]]);
        return x && y && z ? std::optional(TablePoint{{*x, *y}, *z}) : std::nullopt;
    }

    /// A unit may follow the number, as in "1527.5 m", if it is the same throughout.
    std::optional<float> parse_height(std::string_view field) {
        if (is_missing(field)) {
            return kVoid;
        }
        const auto [number, unit] = split_unit(field);
        std::string& known = header_->bands.front().unit;
        known = known.empty() ? unit : known;
        if (!unit.empty() && metres_in(known) != metres_in(unit)) {
            throw lines_.error(
                tr("has {}, in another unit than the heights before it", quoted_excerpt(field)));
        }
        const auto height = numbers_.try_read(number, lines_);
        return height ? std::optional(clamp_to_float(*height)) : std::nullopt;
    }

    RasterHeader* header_;
    const TableLayout* layout_;
    LineReader lines_;
    NumberParser numbers_;
    std::string record_;
    Fields fields_;
    TablePoints points_;
    std::int64_t unusable_ = 0;
    std::string first_unusable_;
    std::optional<FileError> cut_short_; ///< If the latest row turns out to be the last.
};

} // namespace

TablePoints read_points(RasterHeader& header, const TableLayout& layout, std::optional<char> decimal_mark,
                        const Progress& progress) {
    return PointReader(header, layout, decimal_mark).read(progress);
}

} // namespace relievo
