// An exported page, in a real browser that can reach no host.
#include "core/strings.hpp"
#include "support/exporting.hpp"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <random>

namespace relievo::test {
namespace {

/// Plays a user, and leaves what it saw in the document. It runs after the page's own scripts.
constexpr std::string_view kVisitor = R"(<script>
const seen = {errors: []};
addEventListener('error', event => seen.errors.push(event.message));
addEventListener('securitypolicyviolation', event => seen.errors.push(event.blockedURI));
const canvas = document.querySelector('canvas');
const label = () => { const box = document.querySelector('.label').getBoundingClientRect(); return [box.x + box.width / 2, box.bottom]; };
const finger = (type, x) => canvas.dispatchEvent(new TouchEvent(type, {cancelable: true,
    touches: type == 'touchend' ? [] : [new Touch({identifier: 1, target: canvas, pageX: x, pageY: 200})]}));
const mouse = (type, x) => canvas.dispatchEvent(new MouseEvent(type, {bubbles: true, clientX: x, clientY: 200}));
addEventListener('load', () => {
    seen.text = ['#title', '#caption', '#credit', '.label', '#views :last-child'].map(name => document.querySelector(name).textContent);
    seen.title = document.title;
    const controls = document.getElementById('controls').getBoundingClientRect();
    seen.fits = controls.left >= 0 && controls.right <= innerWidth && controls.bottom <= innerHeight;
    seen.width = innerWidth;
    seen.start = label();
    const slider = document.getElementById('height');
    slider.value = 1;
    slider.dispatchEvent(new Event('input'));
    seen.taller = label();
    mouse('mousedown', 100); mouse('mousemove', 160); mouse('mouseup', 160);
    seen.dragged = label();
    finger('touchstart', 160); finger('touchmove', 100); finger('touchend');
    seen.touched = label();
    document.querySelector('#views :last-child').click();
    seen.visited = label();
    seen.requests = performance.getEntriesByType('resource').length;
    document.body.textContent = 'SEEN' + encodeURIComponent(JSON.stringify(seen)) + 'SEEN';
});
</script>)";

class WebPage : public Exporting {
protected:
    std::string browse(const std::string& name, const Words& flags) {
        const Outcome outcome = run(
            Words{"chromium", "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
                  "--no-first-run", "--disable-background-networking", "--disable-component-update",
                  "--disable-sync", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND",
                  "--force-prefers-reduced-motion", "--user-data-dir=" + folder / "profile"} +
                (geteuid() == 0 ? Words{"--no-sandbox"} : Words()) + flags + Words{"file://" + folder / name},
            {"HOME=" + folder / ""});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }
};

} // namespace

TEST_F(WebPage, ShowsWhatAPictureFromTheSameCameraDoes) {
    const Words scene{"--texture",    paint,    "--cut",  "hexagon", "--camera", "10,45,70,350,-35",
                      "--background", "ff00ff", "--base", "off",     "--sun",    "90,15"};
    save("a.html", scene);
    // A frame of its own, since a headless window's page is not as large as the window on every version.
    write_file(
        folder / "frame.html",
        R"(<body style="margin:0"><iframe src="a.html" style="border:0;width:600px;height:420px"></iframe>)");
    browse("frame.html",
           {"--window-size=800,700", "--virtual-time-budget=5000", "--screenshot=" + folder / "page.png"});
    ASSERT_EQ(
        relievo(Words{"render", dem, "--resolution", "600x420", "-o", folder / "picture.png"} + scene).status,
        0);
    const CellRect above_controls{{0, 0}, {600, 340}};
    const Image picture = read_image(folder / "picture.png").crop(above_controls);
    EXPECT_LT(mean_difference(read_image(folder / "page.png").crop(above_controls), picture), 1.5);
    EXPECT_GT(mean_difference(Image(picture.size(), {255, 0, 255, 255}), picture), 15);
}

TEST_F(WebPage, KeepsTextAsTextAndFollowsMouseTouchAndItsControlsOnAPhone) {
    const std::string nasty = R"(</script><script>document.title='x'</script><!-- `data` & "山" \)";
    save("a.html", {"--title", nasty, "--caption", nasty, "--credit", nasty, "--label",
                    "1500,-300," + nasty.substr(0, 9), "--viewpoint", "</script>=25,200,-10,0,-90"});
    // No window is as narrow as a phone, so the page is in a frame, which sends out what it holds in the end.
    write_file(folder / "b.html", read_file(folder / "a.html") + std::string(kVisitor) +
                                      "<script>addEventListener('load', () => "
                                      "parent.postMessage(document.body.textContent, '*'))</script>");
    write_file(folder / "phone.html",
               R"(<script>onmessage = event => document.body.textContent = event.data</script>)"
               R"(<iframe src="b.html" style="border:0;width:360px;height:640px"></iframe>)");
    const std::string document =
        browse("phone.html", {"--touch-events=enabled", "--virtual-time-budget=5000", "--dump-dom"});
    std::smatch found;
    ASSERT_TRUE(std::regex_search(document, found, std::regex("SEEN(.*)SEEN"))) << document;
    const auto seen = nlohmann::json::parse(percent_decoded(found[1].str()));

    EXPECT_EQ(seen["errors"], nlohmann::json::array());
    EXPECT_EQ(seen["requests"], 0);
    EXPECT_EQ(seen["text"], nlohmann::json({nasty, nasty, nasty, "</script>", "</script>"}));
    EXPECT_EQ(seen["title"], nasty);
    EXPECT_TRUE(seen["fits"] == true && seen["width"] == 360);
    const auto at = [&](const char* moment) {
        return glm::dvec2(seen[moment][0].get<double>(), seen[moment][1].get<double>());
    };
    EXPECT_LT(at("taller").y, at("start").y - 10);
    EXPECT_GT(glm::distance(at("dragged"), at("taller")), 20);
    EXPECT_LT(glm::distance(at("touched"), at("taller")), 1) << "the finger turns it back";
    EXPECT_LT(glm::distance(at("visited"), {180, 320}), 2) << "that viewpoint is right over the label";
}

TEST_F(WebPage, OfNoisyGroundIsUnderTenMegabytesAndHasItsLicence) {
    std::mt19937 random(1);
    dem = write_raster(folder / "dem.tif",
                       heights_from({1100, 1100}, [&](int, int) { return random() % 100; }), twenties);
    save("a.html", {"--shadows", "off", "--occlusion", "0"});
    const std::string page = read_file(folder / "a.html");
    EXPECT_LT(page.size(), 10'000'000);
    EXPECT_GT(page.size(), 6'000'000);
    EXPECT_NE(page.find("three.js authors\n\nPermission is hereby granted"), std::string::npos);
}

TEST_F(WebPage, LightsItsWallsByTheRealSun) {
    dem = write_raster(folder / "placed.tif", heights_from({101, 51}, lopsided), utm(20));
    const auto eastwards = [&](const char* time) {
        save("a.html", {"--quality", "draft", "--time", time});
        const std::string page = read_file(folder / "a.html");
        return std::stod(page.substr(page.find("\"sun\":[") + 7, 30));
    };
    EXPECT_GT(eastwards("2026-03-20T07:00"), 0.9);
    EXPECT_LT(eastwards("2026-03-20T17:00"), -0.9);
}

} // namespace relievo::test
