#include "render/patch_renderer.hpp"
#include "render/sky.hpp"
#include "support/system.hpp"

#include <gtest/gtest.h>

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
    for (unsigned bits = 0; bits < 128; ++bits) {
        const auto on = [&](unsigned bit) { return ((bits >> bit) & 1U) != 0; };
        validate("terrain", TerrainVariant{on(0), on(1), on(2), on(3), on(4), on(5), on(6)}.defines());
    }
}

} // namespace relievo::test
