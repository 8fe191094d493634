#include "scene/options/options.hpp"
#include "support/fixtures.hpp"
#include "support/system.hpp"

#include <gmock/gmock.h>

#include <regex>

namespace relievo::test {

TEST(Package, UnpacksAnywhereAndWorksFromThere) {
    using testing::HasSubstr;
    const Folder folder;
    const Outcome packed = run({"cpack", "--config", std::string(RELIEVO_BUILD) + "/CPackConfig.cmake", "-B",
                                folder / "", "-G", "DEB"});
    ASSERT_EQ(packed.status, 0) << packed.out << packed.err;
    const std::string package = folder / folder.names().back();
    EXPECT_THAT(run({"dpkg-deb", "--field", package, "Depends"}).out,
                testing::AllOf(HasSubstr("libgdal"), HasSubstr("libglfw3"), HasSubstr("libegl1")));
    ASSERT_EQ(run({"dpkg-deb", "--extract", package, folder / "a root"}).status, 0);
    const std::string share = folder / "a root/usr/share/";

    const Outcome entry = run({"desktop-file-validate", share + "applications/relievo.desktop"});
    EXPECT_EQ(entry.out + entry.err, "");
    const Outcome page =
        run({"groff", "-man", "-Tascii", "-ww", "-P-cbou", "-rLL=200n", share + "man/man1/relievo.1"});
    EXPECT_EQ(page.err, "");
    for (const Option& option : scene_options()) {
        EXPECT_EQ(page.out.find("--" + option.key) != std::string::npos, option.is_flag) << option.key;
    }
    EXPECT_EQ(
        run({"bash", "-c",
             R"(. "$0"; COMP_WORDS=(relievo profile --fro); COMP_CWORD=2; _relievo; echo "${COMPREPLY[*]}")",
             share + "bash-completion/completions/relievo"})
            .out,
        "--from\n");
    EXPECT_THAT(run({"fish", "--no-config", "-c", "source $argv; complete -C 'relievo render --look d'",
                     share + "fish/vendor_completions.d/relievo.fish"},
                    {"HOME=" + folder / ""})
                    .out,
                testing::StartsWith("dusk"));
    // zsh completes only in a terminal, so this prints what its _arguments is given.
    EXPECT_THAT(run({"zsh", "-fc", R"(_arguments() { print -l -- $@ }; words=(relievo profile); . $0)",
                     share + "zsh/vendor-completions/_relievo"})
                    .out,
                testing::AllOf(HasSubstr("*--from["), testing::Not(HasSubstr("*--flight["))));

    // The thumbnailer's own command.
    std::smatch command;
    const std::string thumbnailer = read_file(share + "thumbnailers/relievo.thumbnailer");
    ASSERT_TRUE(std::regex_search(thumbnailer, command, std::regex("\nExec=(.*)")));
    write_heightmap(folder / "dem.png", rough_heights({30, 30}, 1));
    std::string line = command[1];
    for (const auto& [code, value] : {std::pair("%i", "dem.png"), {"%o", ".thumb.X3k9"}, {"%s", "64"}}) {
        line = std::regex_replace(line, std::regex(code), value);
    }
    ASSERT_EQ(
        run({"env", "-C", folder / "", "PATH=" + folder / "a root/usr/bin", "/bin/sh", "-c", line}).status,
        0);
    const Image thumbnail = read_image(folder / ".thumb.X3k9");
    EXPECT_EQ(thumbnail.size(), glm::ivec2(64));
    EXPECT_EQ(thumbnail(32, 32).a - thumbnail(0, 0).a, 255);
}

} // namespace relievo::test
