// When the disk, the memory or the graphics driver says no.
#include "cli/headless_scene.hpp"
#include "gl/program.hpp"
#include "render/program_cache.hpp"
#include "support/reading.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <set>

namespace relievo::test {
namespace {

using testing::HasSubstr;

class Limits : public testing::Test {
protected:
    /// Each command that writes, with its output last.
    [[nodiscard]] std::vector<Words> writers() const {
        const auto arguments = [&](const Words& words, const std::string& name) {
            return Words{RELIEVO_PROGRAM} + words + Words{dem, "-o", out / name};
        };
        const Words render{"render", "--resolution", "160x120", "--quality", "draft"};
        return {arguments(render, "a.png"),
                arguments(render, "a.jpg"),
                arguments(render, "a.tif"),
                arguments(render + Words{"--tour", "turntable", "--seconds", "1", "--fps", "2"}, "a.mp4"),
                arguments({"export"}, "b.tif"),
                arguments({"viewshed", "--at", "501000,4999000"}, "c.tif"),
                arguments({"profile", "--from", "500100,4999900", "--to", "502000,4998000"}, "a.csv")};
    }

    Folder in;
    Folder out;
    const std::string dem = write_raster(in / "dem.tif", hills({90, 80}), utm(30));
};

/// While it lasts, one OpenGL function allocates nothing and reports that memory is short.
template <auto* kFunction>
class Starved {
public:
    Starved() {
        *kFunction = [](auto...) { refused() = true; };
        glad_glGetError = []() -> GLenum {
            return std::exchange(refused(), false) ? GL_OUT_OF_MEMORY : GL_NO_ERROR;
        };
    }
    ~Starved() {
        *kFunction = function_;
        glad_glGetError = get_error_;
    }
    Starved(const Starved&) = delete;
    Starved& operator=(const Starved&) = delete;

private:
    static bool& refused() {
        static bool flag = false;
        return flag;
    }

    std::remove_pointer_t<decltype(kFunction)> function_ = *kFunction;
    PFNGLGETERRORPROC get_error_ = glad_glGetError;
};

template <auto* kFunction>
void expect_recovery_from(const std::string& dem) {
    const auto picture = [](HeadlessScene& stage, Viewport& viewport, glm::ivec2 pixels) {
        viewport.finish(stage.terrain, stage.content(stage.first_camera(), pixels));
        return viewport.read();
    };
    const Image undisturbed = [&] {
        HeadlessScene stage(parse_command_line(Words{dem}));
        Viewport viewport;
        return picture(stage, viewport, {150, 100});
    }();

    HeadlessScene stage(parse_command_line(Words{dem}));
    Viewport viewport;
    {
        const Starved<kFunction> starved;
        EXPECT_THAT([&] { return picture(stage, viewport, {160, 120}); },
                    testing::ThrowsMessage<Error>(HasSubstr("not enough graphics memory")));
    }
    EXPECT_EQ(picture(stage, viewport, {150, 100}), undisturbed);
}

} // namespace

TEST_F(Limits, AFullDiskLeavesTheOldFile) {
    for (const Words& arguments : writers()) {
        write_file(arguments.back(), "old");
        const Words before = out.names();
        const Outcome outcome = run(Words{"prlimit", "--fsize=300"} + arguments);
        EXPECT_EQ(outcome.status, 1) << arguments.back();
        EXPECT_THAT(outcome.err, HasSubstr("Cannot write"));
        EXPECT_EQ(read_file(arguments.back()), "old");
        EXPECT_EQ(out.names(), before);
    }
}

TEST_F(Limits, AReadOnlyFolderOrFileIsNamed) {
    const Words mortal =
        geteuid() == 0 ? Words{"setpriv", "--bounding-set", "-dac_override", "--inh-caps", "-dac_override"}
                       : Words();
    chmod((out / "").c_str(), 0555);
    for (const Words& arguments : writers()) {
        const Outcome outcome = run(mortal + arguments);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err,
                    testing::AllOf(HasSubstr(arguments.back()), HasSubstr("its folder is read-only")));
    }
    chmod((out / "").c_str(), 0755);
    EXPECT_EQ(out.names(), Words());

    const Words arguments = writers().back();
    chmod(write_file(arguments.back(), "old").c_str(), 0444);
    EXPECT_THAT(run(mortal + arguments).err, HasSubstr("it is read-only"));
    EXPECT_EQ(read_file(arguments.back()), "old");
}

TEST_F(Limits, AnOutputGoesThroughALinkAndKeepsItsPermissions) {
    const Words arguments = writers().back();
    chmod(write_file(in / "real.csv", "old").c_str(), 0600);
    std::filesystem::create_symlink(in / "real.csv", arguments.back());
    ASSERT_EQ(run(arguments).status, 0);
    EXPECT_TRUE(std::filesystem::is_symlink(arguments.back()));
    EXPECT_THAT(read_file(in / "real.csv"), testing::StartsWith("distance_m"));
    EXPECT_EQ(std::filesystem::status(in / "real.csv").permissions(), std::filesystem::perms(0600));

    std::filesystem::remove(in / "real.csv");
    ASSERT_EQ(run(arguments).status, 0);
    EXPECT_THAT(read_file(in / "real.csv"), testing::StartsWith("distance_m"));
}

TEST_F(Limits, NoOutputReplacesATileOrAnInputNamedLikeAFrame) {
    const std::string frame = write_heightmap(out / "h-0002.png", rough_heights({20, 20}, 1));
    for (const Words& arguments : {Words{"export", in / "", "-o", dem},
                                   Words{"render", frame, "--tour", "turntable", "-o", out / "h.png"}}) {
        EXPECT_THAT(relievo(arguments).err, HasSubstr("it is also an input"));
    }
    EXPECT_EQ(out.names(), Words{"h-0002.png"});
}

TEST_F(Limits, AnInterruptLeavesNoDraft) {
    for (const int interrupt : {SIGINT, SIGTERM}) {
        Process tour({"env", "--default-signal", RELIEVO_PROGRAM, "render", dem, "--tour", "turntable",
                      "--seconds", "600", "-o", out / "a.mp4"});
        ASSERT_TRUE(eventually([&] { return !out.names().empty(); }));
        kill(tour.id(), interrupt);
        EXPECT_EQ(tour.wait().status, -interrupt);
        EXPECT_EQ(out.names(), Words());
    }
}

TEST_F(Limits, AMemoryCapGivesAMessage) {
    const Outcome outcome = run({"prlimit", "--data=600000000", RELIEVO_PROGRAM, "export", dem, "--memory",
                                 "8192", "--heightmap-size", "16384", "-o", out / "a.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("not enough memory"));
    EXPECT_EQ(out.names(), Words());
}

TEST_F(Limits, AFailedGlAllocationGivesAMessageAndTheNextPictureIsWhole) {
    expect_recovery_from<&glad_glTexImage2D>(dem);
    expect_recovery_from<&glad_glBufferData>(dem);
    expect_recovery_from<&glad_glRenderbufferStorageMultisample>(dem);
}

TEST(Programs, OneThatHasGoneIsNotLeftInUse) {
    const HeadlessContext context;
    const std::string empty = "#version 330 core\nvoid main() {}";
    gl::Program(empty, empty).use();
    GLint current = -1;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    EXPECT_EQ(current, 0);
}

TEST(Programs, TheDriverHoldsOnlyTheVariantsLastUsed) {
    const HeadlessContext context;
    ProgramCache cache("stroke");
    const auto use = [&](int variant) {
        cache.use({"VARIANT " + std::to_string(variant)});
        GLint current = 0;
        glGetIntegerv(GL_CURRENT_PROGRAM, &current);
        return static_cast<GLuint>(current);
    };
    const GLuint favourite = use(0);
    std::set<GLuint> names{favourite};
    for (int variant = 1; variant < 40; ++variant) {
        names.insert(use(variant));
        ASSERT_TRUE(glIsProgram(favourite));
        ASSERT_EQ(use(0), favourite);
    }
    EXPECT_EQ(std::ranges::count_if(names, glIsProgram), ProgramCache::kMaxKept);
    GLint shaders = -1;
    glGetProgramiv(favourite, GL_ATTACHED_SHADERS, &shaders);
    EXPECT_EQ(shaders, 0);
}

} // namespace relievo::test
