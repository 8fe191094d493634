// Times one drape tile of ten multiplied images: as Relievo composites it, and as a shader would.
#include "layers/composite.hpp"
#include "core/clock.hpp"
#include "gl/headless_context.hpp"
#include "gl/program.hpp"
#include "gl/render_target.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

constexpr int kLayers = 10;
constexpr glm::ivec2 kTexels(400);

class PlainImage final : public ImageSource {
public:
    [[nodiscard]] glm::ivec2 size() const override { return kTexels; }
    [[nodiscard]] Image read(int /*level*/, const CellRect& rect) const override {
        return {rect.size(), kClay};
    }
};

double mean_ms(const std::function<void()>& work) {
    constexpr int kRuns = 50;
    work(); // The driver compiles the shader.
    const auto start = Clock::now();
    for (int run = 0; run < kRuns; ++run) {
        work();
    }
    return Milliseconds(Clock::now() - start).count() / kRuns;
}

double on_the_cpu() {
    const LayerStack stack{
        .heights = std::make_shared<Pyramid>(std::make_shared<MemoryHeights>(Grid<float>(kTexels))),
        .layers = std::vector(kLayers, ResolvedLayer{LayerKind::Imagery, 0.5F, Blend::Multiply,
                                                     std::make_shared<PlainImage>()})};
    return mean_ms(
        [&] { std::ignore = composite(stack, TexelGrid::over({glm::dvec2(0), glm::dvec2(1)}, kTexels)); });
}

double in_a_shader() {
    const HeadlessContext context;
    const gl::Program program(
        "#version 330 core\n"
        "void main() { gl_Position = vec4(4 * (gl_VertexID % 2) - 1, 4 * (gl_VertexID / 2) - 1, 0, 1); }",
        fmt::format(R"(#version 330 core
            uniform sampler2DArray layers;
            out vec4 colour;
            void main() {{
                colour = vec4(1.0);
                for (int i = 0; i < {}; ++i) {{
                    vec4 above = texelFetch(layers, ivec3(gl_FragCoord.xy, i), 0);
                    vec4 blended = above * colour; // A gamma of 2 stands in for sRGB, in the shader's favour.
                    colour = sqrt(mix(colour * colour, blended * blended, 0.5 * above.a));
                }}
            }})",
                    kLayers));
    const gl::RenderTarget tile(kTexels, 1);
    const gl::VertexArray no_attributes;
    const gl::Texture layers;
    glBindVertexArray(no_attributes.name());
    glBindTexture(GL_TEXTURE_2D_ARRAY, layers.name());
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    tile.bind();
    program.use();
    return mean_ms([&] {
        const Image pixels({kTexels.x, kTexels.y * kLayers}, kClay);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, kTexels.x, kTexels.y, kLayers, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels.cells().data());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glFinish();
    });
}

} // namespace
} // namespace relievo

int main() {
    try {
        fmt::print("{{\"cpu_ms\": {:.1f}, \"shader_ms\": {:.1f}}}\n", relievo::on_the_cpu(),
                   relievo::in_a_shader());
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
