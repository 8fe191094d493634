#include "io/formats/raw_guess.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/import_error.hpp"

#include <cmath>

namespace relievo {
namespace {

/// Runs of samples from all over a file, read as one type.
class Probe {
public:
    Probe(const InputFile& file, const RawLayout& layout) : Probe(file, layout, file.size()) {}
    Probe(const InputFile& file, const RawLayout& layout, std::uint64_t bytes)
        : file_(&file), layout_(layout), samples_(bytes / layout.sample_bytes()) {}

    [[nodiscard]] std::uint64_t samples() const { return samples_; }

    /// The mean difference of samples `apart`. Odd and even ones count separately, and the worse twice, or 16
    /// bits would pass for 8.
    [[nodiscard]] double difference(std::uint64_t apart) const {
        const std::vector<float> first = runs(0, apart);
        const std::vector<float> second = runs(apart, apart);
        std::array<double, 2> sums{};
        for (std::size_t i = 0; i < first.size(); ++i) {
            sums[i % 2] += valid_max(0, std::abs(first[i] - second[i]));
        }
        return 2 * std::max(sums[0], sums[1]) / static_cast<double>(first.size());
    }

    /// That over the difference of unrelated samples: near 0 for neighbours on the ground, and 1 for noise.
    [[nodiscard]] double roughness(std::uint64_t apart) const {
        const std::vector<float> values = runs(0, 0);
        double sum = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            constexpr std::size_t kScatter = 7919;
            sum += valid_max(
                0, std::abs(values[i] - values[((i * kScatter) + (values.size() / 3)) % values.size()]));
        }
        return sum > 0 ? difference(apart) * static_cast<double>(values.size()) / sum : 0;
    }

    /// Other bytes read as floats are mostly tiny or vast.
    [[nodiscard]] bool plausible() const {
        const std::vector<float> values = runs(0, 0);
        const auto odd =
            std::ranges::count_if(values, [](float value) { return value != 0 && std::abs(value) < 1e-9F; });
        const auto voids = static_cast<std::ptrdiff_t>(count_voids(values));
        return 20 * odd < std::ssize(values) && voids < std::ssize(values);
    }

private:
    /// Each starts `shift` samples on, and could start `room` on. Vast values are voids.
    [[nodiscard]] std::vector<float> runs(std::uint64_t shift, std::uint64_t room) const {
        constexpr std::uint64_t kRuns = 48;
        const std::uint64_t length = std::min<std::uint64_t>(512, samples_ - room);
        std::vector<float> values(kRuns * length);
        for (std::uint64_t run = 0; run < kRuns; ++run) {
            const std::uint64_t start = (samples_ - room - length) * run / (kRuns - 1) / 2 * 2;
            layout_.read(*file_, start + shift, std::span(values).subspan(run * length, length));
        }
        std::ranges::replace_if(values, [](float value) { return std::abs(value) > 1e7F; }, kVoid);
        return values;
    }

    const InputFile* file_;
    RawLayout layout_;
    std::uint64_t samples_;
};

/// 0 if `samples` is not a square.
int square_side(std::uint64_t samples) {
    const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(samples))));
    return area({side, side}) == samples ? side : 0;
}

double unlikeliness(const Probe& probe, const RawLayout& layout) {
    // What is rarer must do better.
    const double handicap = (layout.type == SampleType::UInt8 ? 1.5 : 1) *
                            (layout.order == std::endian::big ? 1.5 : 1) *
                            (square_side(probe.samples()) > 0 ? 1 : 4);
    constexpr double kFlat = 1e-6;
    return (probe.plausible() ? kFlat + probe.roughness(1) : 100) * handicap;
}

std::optional<RawLayout> likeliest_samples(const InputFile& file, const DemImport& import) {
    const std::string extension = lower_case(file.path().extension().string());
    std::vector<SampleType> types{SampleType::UInt16, SampleType::Float, SampleType::UInt8};
    if (import.raw_type || extension == ".r16" || extension == ".r32") {
        types = {import.raw_type.value_or(extension == ".r16" ? SampleType::UInt16 : SampleType::Float)};
    }
    std::optional<RawLayout> best;
    double least = std::numeric_limits<double>::infinity();
    for (const SampleType type : types) {
        for (const std::endian order : {std::endian::little, std::endian::big}) {
            const RawLayout layout{type, order};
            const Probe probe(file, layout);
            if (import.byte_order.value_or(order) != order || probe.samples() < 4 ||
                file.size() !=
                    (import.raw_size ? area(*import.raw_size) : probe.samples()) * layout.sample_bytes()) {
                continue;
            }
            if (const double score = unlikeliness(probe, layout); score < least) {
                least = score;
                best = layout;
            }
        }
    }
    // Signed samples read as unsigned jump by 65,536 wherever they cross zero.
    if (best && best->type == SampleType::UInt16 && !import.raw_type &&
        2 * Probe(file, {SampleType::Integer, best->order}).difference(1) <
            Probe(file, *best).difference(1)) {
        best->type = SampleType::Integer;
    }
    return best;
}

/// 0 if no width lines the rows up.
int likeliest_width(const Probe& probe) {
    constexpr double kMaxElongated = 16;
    const double middle = std::sqrt(static_cast<double>(probe.samples()));
    const int square = square_side(probe.samples());
    // A square stands unless another width is clearly right. Any other must do about as well as rows do.
    constexpr double kAlwaysFine = 0.1;
    double least = square > 0 ? probe.roughness(square) / 1.5 : std::max(3 * probe.roughness(1), kAlwaysFine);
    least = std::min(least, 0.6);
    int best = square;
    for (int width = std::max(2, static_cast<int>(middle / std::sqrt(kMaxElongated)));
         width <= middle * std::sqrt(kMaxElongated) &&
         2 * static_cast<std::uint64_t>(width) <= probe.samples();
         ++width) {
        if (probe.samples() % width != 0) {
            continue;
        }
        // In a file that is cut short, a width near the true one could pass, but its neighbour would do
        // better.
        const double roughness = probe.roughness(width);
        if (roughness < least &&
            roughness < (square > 0 ? 0.97 : 1.15) *
                            std::min(probe.roughness(width - 1), probe.roughness(width + 1))) {
            least = roughness;
            best = width;
        }
    }
    return best;
}

bool only_zeros_from(const InputFile& file, std::uint64_t offset) {
    for (std::string bytes; offset < file.size(); offset += bytes.size()) {
        bytes.resize(std::min<std::uint64_t>(file.size() - offset, 1 << 16));
        file.read(offset, bytes);
        if (bytes.find_first_not_of('\0') != std::string::npos) {
            return false;
        }
    }
    return true;
}

/// Unity has written 8-bit samples into a file as long as 16-bit ones need, leaving its second half zero.
std::optional<RawLayout> padded_bytes(const InputFile& file, const DemImport& import) {
    const std::uint64_t half = file.size() / 2;
    const RawLayout bytes{.type = SampleType::UInt8,
                          .size = import.raw_size.value_or(glm::ivec2(square_side(half)))};
    if ((half < 16 && !import.raw_type) || 2 * area(bytes.size) != file.size() ||
        import.raw_type.value_or(bytes.type) != bytes.type || !only_zeros_from(file, half)) {
        return std::nullopt;
    }
    const auto smoother_than_words = [&](std::endian order) {
        return Probe(file, bytes, half).roughness(1) <
               Probe(file, {SampleType::UInt16, order}, half).roughness(1);
    };
    return import.raw_type ||
                   (smoother_than_words(std::endian::little) && smoother_than_words(std::endian::big))
               ? std::optional(bytes)
               : std::nullopt;
}

} // namespace

RawLayout guess_raw_layout(const InputFile& file, const DemImport& import) {
    if (const auto padded = padded_bytes(file, import)) {
        return *padded;
    }
    const std::string bytes = with_thousands(static_cast<std::int64_t>(file.size()));
    std::optional<RawLayout> layout = likeliest_samples(file, import);
    if (import.raw_size) {
        if (!layout) {
            throw ImportError(file_error("open", file.path(),
                                         import.raw_type
                                             ? tr("its {} bytes are not {} x {} RAW samples of that type",
                                                  bytes, import.raw_size->x, import.raw_size->y)
                                             : tr("its {} bytes are not {} x {} RAW samples of any type",
                                                  bytes, import.raw_size->x, import.raw_size->y)),
                              tr("Check --raw-size and --raw-type"), {Topic::RawLayout});
        }
        layout->size = *import.raw_size;
        return *layout;
    }
    const int width = layout ? likeliest_width(Probe(file, *layout)) : 0;
    if (width == 0) {
        throw ImportError(
            file_error("open", file.path(),
                       tr("no RAW size fits its {} bytes, so it is cut short or is not heights", bytes)),
            tr("If you know its size, give --raw-size"), {Topic::RawLayout});
    }
    layout->size = {width, file.size() / layout->sample_bytes() / width};
    return *layout;
}

} // namespace relievo
