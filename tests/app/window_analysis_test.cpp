// The real window: two DEMs, and the real sun.
#include "support/answers.hpp"
#include "support/real_window.hpp"

namespace relievo::test {

TEST_F(RealWindow, OffersToCompareTwoDemsAndShowsAndSavesWhatTheCommandsDo) {
    const Grid<float> ground = hills({99, 67});
    const auto dug = [&](int x, int y) {
        return ground(x, y) - std::max(0.0, 200 - (10 * std::hypot(x - 50, y - 30)));
    };
    const std::string before = write_raster(folder / "1990.tif", ground, utm(30));
    const std::string after = write_raster(folder / "2020.tif", heights_from(ground.size(), dug), utm(30));
    const Desktop desktop({before, after});
    desktop.click("Compare Them");
    desktop.click("Save Map…");
    desktop.enter(folder / "window.tif");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "window.tif"); }));
    printed({"compare", before, after, "-o", folder / "command.tif"});
    EXPECT_EQ(largest_difference(band_of(folder / "window.tif"), band_of(folder / "command.tif")), 0);

    desktop.click("After");
    desktop.act({"key", "Escape"});
    expect_shows(desktop, {before, "--compare", after, "--swipe", "0", "--layer", "difference"});
}

TEST_F(RealWindow, TheDateAndTimeSlidersPlaceTheSunAsTheFlagDoes) {
    const std::string ground = write_raster(folder / "hills.tif", hills({99, 67}), utm(30));
    const Desktop desktop({ground});
    desktop.click("Light");
    desktop.click("Real sun");
    desktop.type_into_slider("Date", "2025-02-03");
    desktop.type_into_slider("Time", "9:45");
    expect_shows(desktop, {ground, "--time", "2025-02-03T09:45+01:00"});
}

} // namespace relievo::test
