#include "ui/widgets/slider.hpp"

#include <gtest/gtest.h>

namespace relievo::ui {

const SliderSpec kSize{.label = "Size", .ends = {10, 1000}, .limits = kSizeLimits, .logarithmic = true};

TEST(Slider, ReadsNumbersAsPeopleTypeThem) {
    for (const auto& [text, value] : {std::pair("2.5", 2.5),
                                      {"2,5", 2.5},
                                      {" +2.5 ", 2.5},
                                      {"0,125", 0.125},
                                      {"1,024", 1024},
                                      {"1,024.5", 1024.5},
                                      {"5e3", 5000},
                                      {"-4", kSizeLimits.low}}) {
        EXPECT_EQ(typed_number(text, kSize), value) << text;
    }
    for (const char* text : {"", "abc", "nan", "inf", "1.2.3", "12 34"}) {
        EXPECT_EQ(typed_number(text, kSize), std::nullopt) << text;
    }
    for (const char* text : {"-0,125", "-,125"}) {
        EXPECT_EQ(typed_number(text, {.limits = {-1e4, 1e4}}), -0.125) << text;
    }
    EXPECT_EQ(typed_number("-1,024", {.limits = {-1e4, 1e4}}), -1024);
    EXPECT_EQ(typed_number("3x", {.limits = kExaggerationLimits, .unit = "×"}), 3);
    EXPECT_EQ(typed_number("20.6", {.limits = kNumLimits, .whole = true}), 21);
}

TEST(Slider, AnArrowKeyTakesOneStepEvenBeyondTheTrack) {
    const SliderSpec height{.label = "", .ends = {10, 100}, .limits = {0, 1000}};
    EXPECT_DOUBLE_EQ(nudged(height, 20, 1), 20.9);
    EXPECT_DOUBLE_EQ(nudged(height, 10, -1), 10);
    EXPECT_DOUBLE_EQ(nudged(height, 3.7, 1), 4.6);
    EXPECT_DOUBLE_EQ(nudged(height, 0.5, -1), 0);
    EXPECT_NEAR(nudged(kSize, 5000, -1), 5000 / std::pow(100, 0.01), 1e-9);
}

TEST(Slider, MapsItsTrackToRoundValues) {
    EXPECT_EQ(value_at(kSize, -1), 10);
    EXPECT_EQ(value_at(kSize, 0.25), 31.6);
    EXPECT_EQ(value_at(kSize, 0.5), 100);
    EXPECT_EQ(value_at(kSize, 2), 1000);
    EXPECT_DOUBLE_EQ(fraction_of(kSize, 100), 0.5);
    EXPECT_EQ(fraction_of(kSize, 5000), 1);
}

TEST(Slider, ShowsAsManyDigitsAsItsStepsNeed) {
    EXPECT_EQ(shown_number(1005.42, {.ends = {1000, 1012}}), "1005.4");
    EXPECT_EQ(shown_number(52.127, {.ends = {51, 53}}), "52.13");
    EXPECT_EQ(shown_number(1005.42, {.ends = {0, 3000}}), "1005");
    EXPECT_EQ(shown_number(5.537, {.ends = {10, 100}}), "5.54");
    EXPECT_EQ(shown_number(316.2, kSize), "316");
}

} // namespace relievo::ui
