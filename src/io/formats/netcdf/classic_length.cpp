#include "io/formats/netcdf/classic_length.hpp"
#include "core/error.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace relievo {
namespace {

/// The layout is that of "The NetCDF Classic Format Specification".
class HeaderCursor {
public:
    explicit HeaderCursor(const InputFile& file) : file_(&file) {}

    /// Big-endian.
    std::uint64_t number(int bytes = 4) {
        std::array<char, 8> raw{};
        file_->read(offset_, std::span(raw).first(bytes));
        offset_ += bytes;
        std::uint64_t value = 0;
        for (const char byte : std::span(raw).first(bytes)) {
            value = (value << 8U) | static_cast<unsigned char>(byte);
        }
        return value;
    }

    /// Of a list, whose tag comes first.
    std::uint64_t length() {
        number();
        return number();
    }

    /// The size of the type whose code comes next.
    std::uint64_t type_bytes() {
        constexpr std::array kBytes{0, 1, 1, 2, 4, 4, 8};
        return kBytes[std::min<std::uint64_t>(number(), kBytes.size() - 1)];
    }

    void skip_name() { skip(number()); }

    void skip_attributes() {
        for (auto count = length(); count > 0; --count) {
            skip_name();
            const std::uint64_t each = type_bytes();
            skip(each * number());
        }
    }

private:
    void skip(std::uint64_t bytes) { offset_ += (bytes + 3) / 4 * 4; }

    const InputFile* file_;
    std::uint64_t offset_ = 4;
};

} // namespace

std::uint64_t classic_netcdf_length(const InputFile& file) {
    const std::string magic = file.start(4);
    if (magic != "CDF\1" && magic != "CDF\2") {
        return 0;
    }
    HeaderCursor cursor(file);
    constexpr std::uint64_t kUncounted = 0xFFFFFFFF;
    const std::uint64_t records = cursor.number() % kUncounted;
    std::vector<std::uint64_t> dimensions; // That of the records is 0.
    for (auto count = cursor.length(); count > 0; --count) {
        cursor.skip_name();
        dimensions.push_back(cursor.number());
    }
    cursor.skip_attributes();

    std::uint64_t end = 0;
    std::uint64_t first_record_end = 0;
    std::uint64_t record_bytes = 0; // Without padding, so never too many.
    for (auto count = cursor.length(); count > 0; --count) {
        cursor.skip_name();
        std::uint64_t values = 1;
        bool in_records = false;
        for (auto rank = cursor.number(); rank > 0; --rank) {
            const std::uint64_t dimension = cursor.number();
            if (dimension >= dimensions.size()) {
                throw file_error("open", file.path(), tr("its netCDF header is damaged"));
            }
            const std::uint64_t length = dimensions[dimension];
            in_records |= length == 0;
            values *= std::max<std::uint64_t>(length, 1);
        }
        cursor.skip_attributes();
        const std::uint64_t bytes = values * cursor.type_bytes();
        cursor.number();
        std::uint64_t& furthest = in_records ? first_record_end : end;
        furthest = std::max(furthest, cursor.number(magic.back() == 2 ? 8 : 4) + bytes);
        record_bytes += in_records ? bytes : 0;
    }
    return std::max(end, records > 0 ? first_record_end + ((records - 1) * record_bytes) : 0);
}

} // namespace relievo
