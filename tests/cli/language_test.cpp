#include "core/languages.hpp"
#include "support/reading.hpp"
#include "text/fonts.hpp"

#include <gmock/gmock.h>

namespace relievo::test {

using testing::HasSubstr;

class Languages : public testing::Test {
protected:
    void TearDown() override { set_language(languages().front()); }

    Folder folder;
    const std::string dem = write_raster(folder / "dem.tif", hills({60, 40}), utm(30));
    const Words chinese{"--language", "zh-CN"};
};

TEST_F(Languages, AreFoundByTagOrLocale) {
    for (const char* name : {"zh-CN", "zh_CN.UTF-8", "ZH_cn", "zh", "zh-Hans-CN"}) {
        EXPECT_EQ(first_language(Words{"fr_FR", name, "en"}).tag, "zh-CN") << name;
    }
    EXPECT_EQ(first_language(Words{"en_GB", "zh_CN"}).tag, "en");
    EXPECT_EQ(find_language("zh_TW"), nullptr);
    EXPECT_EQ(find_language(""), nullptr);
}

TEST_F(Languages, ChooseTheirOwnPluralsAndWordOrder) {
    const auto lines = [](int count) { return trn("{} line", "{} lines", count, count); };
    EXPECT_EQ(lines(1) + lines(0), "1 line0 lines");
    set_language(*find_language("pseudo"));
    EXPECT_THAT(lines(1) + lines(2), testing::MatchesRegex(R"(\[1 line[^s].*\[2 lines.*)"));
    set_language(*find_language("zh-CN"));
    EXPECT_EQ(lines(1) + lines(2), "1 条线2 条线");
    EXPECT_EQ(day_text(std::chrono::local_days(std::chrono::year(2026) / 6 / 21)), "2026年6月21日");
    EXPECT_STRNE(tr("Fill"), tr_in("earthworks", "Fill"));
    EXPECT_STREQ(tr("Not in any catalogue"), "Not in any catalogue");
}

TEST_F(Languages, EveryGlyphOfChineseIsCompiledIn) {
    for (const Language::Message& message : find_language("zh-CN")->messages) {
        for (const char32_t character : code_points(message.forms)) {
            if (character >= 0x3000) {
                ASSERT_EQ(face_with(character, false).bytes.data(), font_file("chinese").data())
                    << message.forms;
            }
        }
    }
}

TEST_F(Languages, CommandsFollowTheSystemOrTheFlag) {
    const Words system{"LC_ALL=", "LC_MESSAGES=", "LANGUAGE=", "LANG=zh_CN.UTF-8"};
    EXPECT_THAT(relievo({"info", dem}, system).out, HasSubstr("假定高程单位为米"));
    EXPECT_THAT(relievo({"info", dem, "--language=en"}, system).out, HasSubstr("Heights assumed"));
    EXPECT_THAT(relievo({"info", dem}, system + Words{"LC_ALL=C"}).out, HasSubstr("Heights assumed"));
    EXPECT_THAT(relievo(chinese + Words{"info", folder / "none.tif"}).err, HasSubstr("没有该文件或文件夹。"));
    EXPECT_THAT(relievo(chinese + Words{"--help"}).out, HasSubstr("要贴合的影像"));
    EXPECT_THAT(relievo(chinese + Words{"render"}).err, HasSubstr("必须提供 --output"));
    const Outcome unknown = relievo({"info", dem, "--language", "xx"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("zh-CN"));
}

TEST_F(Languages, WhatProgramsReadNeverChanges) {
    const std::string there = "500600,4999400";
    for (const Words& call : {Words{"info", dem, "--json", "--at", there, "--layer", "sky-view"},
                              Words{"compare", dem, "--against", "500", "--json"},
                              Words{"profile", dem, "--from", "500100,4999900", "--to", there}}) {
        const Outcome english = relievo(call);
        EXPECT_EQ(english.status, 0) << english.err;
        EXPECT_EQ(relievo(call + chinese).out, english.out);
    }
    for (const auto& [name, product] : {std::pair("a.geojson", "marks"), {"a.tif", "slope"}}) {
        const Words call{"export", dem, "--observer", there, "--product", product, "-o", folder / name};
        ASSERT_EQ(relievo(call).status, 0);
        const std::string english = read_file(folder / name);
        ASSERT_EQ(relievo(call + chinese).status, 0);
        EXPECT_EQ(read_file(folder / name), english) << name;
    }
}

TEST_F(Languages, ALegendIsTranslated) {
    const Outcome outcome = relievo(
        Words{"render", dem, "--legend", "--resolution", "400x300", "-o", folder / "a.pdf"} + chinese);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(run({"pdftotext", folder / "a.pdf", "-"}).out, HasSubstr("高程"));
}

TEST_F(Languages, TheCheckFindsEachKindOfFault) {
    for (const char* part : {"scripts", "src", "assets/languages"}) {
        std::filesystem::create_directories(folder / part);
    }
    run({"cp", RELIEVO_SOURCE "/scripts/catalogues", folder / "scripts"});
    write_file(folder / "src/a.cpp",
               R"(tr("Missing"); tr("{} of {:g}", a, b); tr("Add --num"); throw Error("Bare words");)");
    write_file(folder / "assets/languages/de.po", R"(msgid ""
        msgstr "Plural-Forms: nplurals=2; plural=n != 1;\n"

        msgid "{} of {:g}"
        msgstr "{} von {}"

        msgid "Add --num"
        msgstr "Mit --zahl"

        msgid "Gone"
        msgstr "Weg")");
    const Outcome outcome = run({folder / "scripts/catalogues", "check"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("'Missing' is not translated"), HasSubstr("fields differ"),
                               HasSubstr("flags differ"), HasSubstr("'Gone' is no longer used"),
                               HasSubstr("mark 'Bare words'")));
}

} // namespace relievo::test
