#include "render/passes/patch_renderer.hpp"
#include "render/passes/sky.hpp"
#include "support/system.hpp"

#include <gtest/gtest.h>

#include <random>

namespace relievo::test {
namespace {

void validate(const std::string& name, const Defines& defines) {
    const Folder folder;
    Words command{"glslangValidator", "-l"};
    for (const char* stage : {".vert", ".frag"}) {
        command.push_back(write_file(folder / (name + stage), shader_source(name + stage, defines)));
    }
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << testing::PrintToString(defines) << outcome.out << outcome.err;
}

} // namespace

TEST(Shaders, EveryVariantIsValidGlsl330) {
    validate("sky", Sky::defines());
    validate("wall", {});
    validate("wall", {"WET_MASK"});
    validate("floor", {});
    validate("stroke", {});
    validate("stretch", {});
    // A sample of the switches, in which every pair is on and off together.
    std::mt19937 bits(1);
    for (int i = 0; i < 140; ++i) {
        const auto on = [&] { return (bits() & 1U) != 0; };
        const bool lit = on();
        validate("terrain", TerrainVariant{lit, !lit || on(), on(), on(), on(), on(), on(), on(), on(), on(),
                                           on(), on(), on(), on(), on(), on(), on(), on(), on()}
                                .defines());
        if (i < 20) {
            validate("lit_tile",
                     TerrainVariant{.unlit = on(), .voids = on(), .matte = true, .shadows = on(), .sky = on()}
                         .defines());
        }
    }
}

} // namespace relievo::test
