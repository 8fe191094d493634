// Configuring the build against libraries that are too old.
#include "support/system.hpp"

#include <gmock/gmock.h>

namespace relievo::test {

TEST(Configure, RefusesAnOldLibraryInOneLine) {
    const Folder folder;
    // Like GDAL 3.4, which has no CMake package.
    write_file(folder / "gdal.pc", "Name: gdal\nDescription: gdal\nVersion: 3.4.1\n");
    const Outcome gdal = run({"cmake", "-S", RELIEVO_SOURCE, "-B", folder / "gdal", "-G", "Ninja",
                              "-DCMAKE_DISABLE_FIND_PACKAGE_GDAL=ON"},
                             {"PKG_CONFIG_PATH=" + folder / ""});
    EXPECT_NE(gdal.status, 0);
    EXPECT_THAT(gdal.err,
                testing::HasSubstr("Relievo needs GDAL 3.6 or later, and this system has 3.4.1.\n"));

    const std::string program =
        write_file(folder / "glad1", "#!/bin/sh\necho 'usage: glad --generator {c,d}'\n");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    const Outcome glad = run(
        {"cmake", "-S", RELIEVO_SOURCE, "-B", folder / "glad", "-G", "Ninja", "-DGLAD_PROGRAM=" + program});
    EXPECT_NE(glad.status, 0);
    EXPECT_THAT(glad.err, testing::HasSubstr("Relievo needs glad 2 or later, and this system has 1.\n"));
}

} // namespace relievo::test
