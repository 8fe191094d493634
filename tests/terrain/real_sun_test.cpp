// The sun by date and time, against PyEphem and closed forms.
#include "geo/sun.hpp"
#include "scene/local_time.hpp"
#include "support/answers.hpp"
#include "support/pictures.hpp"

#include <glm/trigonometric.hpp>

#include <sstream>

namespace relievo::test {
namespace {

/// Runs Python with `here` as a PyEphem observer in standard air, and returns what it prints.
std::istringstream from_pyephem(const std::string& lines) {
    const Outcome outcome = run({"/usr/bin/python3", "-c",
                                 "import ephem, math, random\nhere = ephem.Observer()\n"
                                 "def unix(date): return (date - ephem.Date('1970/1/1')) * 86400\n" +
                                     lines});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return std::istringstream(outcome.out);
}

Instant instant_of(double unix_seconds) {
    return Instant(std::chrono::duration<double>(unix_seconds));
}

/// 45 degrees north, on its zone's central meridian at 9 east. A wall of 30 m runs along row 40.
Grid<float> walled_plain() {
    return heights_from({200, 60}, [](int, int y) { return y == 40 ? 130 : 100; });
}

} // namespace

TEST(RealSun, StandsWherePyEphemHasItInBothHemispheres) {
    auto cases = from_pyephem(R"(
random.seed(1)
for _ in range(2000):
    here.lon, here.lat = random.uniform(-3.14, 3.14), random.uniform(-1.5, 1.5)
    here.date = ephem.Date('1850/1/1') + random.uniform(0, 300 * 365)
    sun = ephem.Sun(here)
    if sun.alt > 0: print(unix(here.date), *map(math.degrees, (here.lon, here.lat, sun.az, sun.alt))))");
    int count = 0;
    glm::dvec2 place;
    SkyPosition truth{};
    for (double time = 0; cases >> time >> place.x >> place.y >> truth.azimuth >> truth.altitude; ++count) {
        const SkyPosition ours = sun_position(instant_of(time), place);
        const double across =
            std::remainder(ours.azimuth - truth.azimuth, 360) * std::cos(glm::radians(truth.altitude));
        EXPECT_LT(std::hypot(across, ours.altitude - truth.altitude), 0.03) << time;
    }
    EXPECT_GT(count, 900);
}

TEST(RealSun, RisesAndSetsWithinAMinuteOfPyEphem) {
    auto cases = from_pyephem(R"(
here.pressure, here.horizon = 0, '-0:34'
for here.lon, here.lat, here.date in (('-122.2', '46.2', '2026/12/21 20:00'), ('170.1', '-43.6', '2026/7/1 0:30')):
    print(*map(unix, (here.date, here.previous_rising(ephem.Sun()), here.next_setting(ephem.Sun())))))");
    for (const glm::dvec2 place : {glm::dvec2(-122.2, 46.2), {170.1, -43.6}}) {
        glm::dvec3 times;
        ASSERT_TRUE(cases >> times[0] >> times[1] >> times[2]);
        const Daytime day = daytime_around(instant_of(times[0]), place);
        EXPECT_NEAR(day.rise.time_since_epoch().count(), times[1], 60);
        EXPECT_NEAR(day.set.time_since_epoch().count(), times[2], 60);
        EXPECT_EQ(daytime_around(instant_of(times[0]), {0, 80}).kind,
                  place.y > 0 ? Daytime::Kind::PolarNight : Daytime::Kind::MidnightSun);
    }
}

TEST(RealSun, IsTurnedToGridNorthAndTakesAnyZone) {
    const Folder folder;
    // At 15 east, the north of a polar grid about the meridian of 45 west is turned by 60 degrees.
    const std::string dem =
        write_raster(folder / "a.tif", hills({20, 20}),
                     {.transform = {{1732040.8, 1, 0, -999990, 0, -1}}, .crs = "EPSG:3413"});
    const auto sun = reported({"info", dem, "--time", "2026-06-21T10:00Z"})["sun"];
    EXPECT_NEAR(sun["azimuth"].get<double>() - sun["grid_azimuth"].get<double>(), 60, 0.01);
    for (const char* same : {"2026-06-21 02:00-08:00", "2026-06-21t15:30:00+0530", "2026-06-21T11:00"}) {
        EXPECT_EQ(reported({"info", dem, "--time", same})["sun"]["azimuth"], sun["azimuth"]) << same;
    }
    for (const char* wrong : {"2026-02-30", "21/06/2026", "2026-06-21T25:00", "noon"}) {
        EXPECT_THROW(std::ignore = parse_time(wrong), Error) << wrong;
    }
}

TEST(RealSun, HoursOnAPlainAreTheDaysAndAWallTakesThemAway) {
    const Folder folder;
    const std::string dem = write_raster(folder / "a.tif", walled_plain(), utm(10));
    const auto hours_on = [&](const char* day) {
        printed({"export", dem, "--product", "sun-hours", "--time", day, "-o", folder / "hours.tif"});
        return band_of(folder / "hours.tif");
    };
    // At the equinox, the shadow of a wall that runs east ends at its height times tan(latitude) all day.
    const Grid<float> equinox = hours_on("2026-03-20");
    EXPECT_NEAR(equinox(100, 55), 12.1, 0.2);
    EXPECT_LT(equinox(100, 38), 1);
    EXPECT_GT(equinox(100, 35), 11.5);
    const double half_day = std::acos(std::tan(glm::radians(45.15)) * std::tan(glm::radians(23.44)));
    const Grid<float> winter = hours_on("2026-12-21");
    EXPECT_NEAR(winter(100, 55), (2 * glm::degrees(half_day) / 15) + 0.1, 0.15);
    EXPECT_EQ(winter(100, 35), 0);
}

TEST_F(Picture, TheRealSunLightsAsItsAnglesDoAndWarnsOfExaggeration) {
    const std::string dem = measured(walled_plain());
    const Words time{dem, "--time", "2026-12-21T14:30+01:00"};
    const auto sun = reported(Words{"info"} + time)["sun"];
    const Image real = render(time);
    EXPECT_LT(mean_difference(
                  real, render({dem, "--sun", sun["grid_azimuth"].dump() + "," + sun["altitude"].dump()})),
              0.01);
    EXPECT_GT(mean_difference(real, render({dem})), 1);
    const Words small{"render", "--resolution", "32x32", "-o", folder / "a.png"};
    EXPECT_THAT(relievo(small + time + Words{"--exaggeration", "2"}).err, testing::HasSubstr("hadows"));
    EXPECT_THAT(relievo(small + time).err, testing::Not(testing::HasSubstr("hadows")));
}

TEST_F(Picture, TheDayRunsFromSunriseToSunset) {
    const auto ridge = [](int x, int) { return 400 - (8 * std::abs(x - 40)); };
    printed({"render", measured(heights_from({81, 81}, ridge)), "--time", "2026-03-20", "--tour", "day",
             "--seconds", "1", "--fps", "7", "--camera", "top", "--surface", "clay", "--resolution", "96x96",
             "-o", folder / "day.png"});
    const Image morning = read_image(folder / "day-0002.png");
    const Image evening = read_image(folder / "day-0006.png");
    EXPECT_GT(morning(72, 80).r, morning(24, 80).r + 40);
    EXPECT_GT(evening(24, 80).r, evening(72, 80).r + 40);
}

} // namespace relievo::test
