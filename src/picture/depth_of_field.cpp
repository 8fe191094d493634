#include "picture/depth_of_field.hpp"

#include "core/tasks/parallel.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

/// A box filter along each row, whose radius varies by pixel. A pixel counts for as much as it is blurred
/// itself, so that sharp ground does not bleed into what lies behind it.
void blur_rows(Grid<glm::vec4>& light, const Grid<float>& radii) {
    parallel_for(light.rows(), [&](int y) {
        const auto row = light.row(y);
        const auto radius = radii.row(y);
        std::vector<glm::dvec4> sums(row.size() + 1, glm::dvec4(0));
        std::vector<double> weights(row.size() + 1);
        for (std::size_t x = 0; x < row.size(); ++x) {
            const double weight = radius[x] + 0.05;
            sums[x + 1] = sums[x] + glm::dvec4(row[x]) * weight;
            weights[x + 1] = weights[x] + weight;
        }
        const auto up_to = [&](const auto& totals, double position) {
            position = std::clamp<double>(position, 0, light.columns());
            const auto whole = std::min(static_cast<std::size_t>(position), row.size() - 1);
            return glm::mix(totals[whole], totals[whole + 1], position - static_cast<double>(whole));
        };
        for (int x = 0; x < light.columns(); ++x) {
            const double from = x - static_cast<double>(radius[x]);
            const double to = x + 1.0 + radius[x];
            row[x] = (up_to(sums, to) - up_to(sums, from)) / (up_to(weights, to) - up_to(weights, from));
        }
    });
}

} // namespace

void defocus(Image& part, const Grid<float>& nearness, const Focus& focus, glm::ivec2 pixels) {
    constexpr double kFullBlurAt = 0.3; // Of the focus's depth, nearer or further.
    auto radii = Grid<float>::unfilled(part.size());
    auto light = Grid<glm::vec4>::unfilled(part.size());
    for (int y = 0; y < part.rows(); ++y) {
        for (int x = 0; x < part.columns(); ++x) {
            const double off =
                std::abs((nearness[glm::ivec2(x, y) * nearness.size() / part.size()] * focus.depth) - 1);
            radii(x, y) = static_cast<float>(std::min(off / kFullBlurAt, 1.0) * focus.blur *
                                             std::min(pixels.x, pixels.y));
            // Squares are near enough to linear light.
            const glm::vec4 colour = glm::vec4(part(x, y)) / 255.0F;
            light(x, y) = glm::vec4(glm::vec3(colour * colour), 1) * colour.a;
        }
    }
    // Twice each way makes a tent.
    for (int pass = 0; pass < 4; ++pass) {
        blur_rows(light, radii);
        light = transposed(light);
        radii = transposed(radii);
    }
    std::ranges::transform(light.cells(), part.cells().begin(), [](const glm::vec4& sum) {
        return Rgba(glm::min(
            glm::vec4(glm::sqrt(glm::max(glm::vec3(sum), 0.0F) / std::max(sum.a, 1e-6F)), sum.a) * 255.0F +
                0.5F,
            255.0F));
    });
}

} // namespace relievo
