#include "export/print/three_mf.hpp"

#include "core/strings.hpp"
#include "io/writers/zip_writer.hpp"
#include "text/typesetting.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

namespace relievo {
namespace {

constexpr std::string_view kXmlHead = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

constexpr std::string_view kContentTypes =
    R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
    R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
    R"(<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>)";

constexpr std::string_view kRelationships =
    R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
    R"(<Relationship Target="/3D/3dmodel.model" Id="rel0" )"
    R"(Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";

void write_mesh(ZipWriter& zip, const Solid& solid, const Progress& progress) {
    fmt::memory_buffer text;
    const auto flush_past = [&](std::size_t bytes) {
        if (text.size() > bytes) {
            progress.throw_if_cancelled();
            zip.write({text.data(), text.size()});
            text.clear();
        }
    };
    constexpr std::size_t kAtOnce = 1U << 16U;
    text.append(std::string_view("<mesh><vertices>\n"));
    for (const glm::vec3& at : solid.vertices) {
        fmt::format_to(fmt::appender(text), FMT_COMPILE("<vertex x=\"{}\" y=\"{}\" z=\"{}\"/>\n"), at.x, at.y,
                       at.z);
        flush_past(kAtOnce);
    }
    text.append(std::string_view("</vertices><triangles>\n"));
    for (auto corner = solid.corners.begin(); corner != solid.corners.end(); corner += 3) {
        fmt::format_to(fmt::appender(text), FMT_COMPILE("<triangle v1=\"{}\" v2=\"{}\" v3=\"{}\"/>\n"),
                       corner[0], corner[1], corner[2]);
        flush_past(kAtOnce);
    }
    text.append(std::string_view("</triangles></mesh>"));
    flush_past(0);
}

} // namespace

void write_3mf(const PrintTile& tile, std::string_view title, std::string_view credit, OutputFile& output,
               const Progress& progress) {
    ZipWriter zip(output);
    for (const auto& [name, content] :
         {std::pair("[Content_Types].xml", kContentTypes), {"_rels/.rels", kRelationships}}) {
        zip.begin(name);
        zip.write(fmt::format("{}{}", kXmlHead, content));
    }
    zip.begin("3D/3dmodel.model");
    zip.write(fmt::format(
        R"({}<model unit="millimeter" xml:lang="en-US" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">)",
        kXmlHead));
    for (const auto& [name, words] : {std::pair<const char*, std::string_view>("Application", "Relievo"),
                                      {"Title", title},
                                      {"Copyright", credit}}) {
        if (!words.empty()) {
            zip.write(
                fmt::format(R"(<metadata name="{}">{}</metadata>)", name, escaped_markup(valid_utf8(words))));
        }
    }

    // The materials are resource 1, the parts follow, and the object that holds them comes last.
    zip.write(R"(<resources><basematerials id="1">)");
    for (const PrintPart& part : tile.parts) {
        zip.write(fmt::format(R"(<base name="{}" displaycolor="#{:02X}{:02X}{:02X}"/>)", part.name,
                              part.colour.r, part.colour.g, part.colour.b));
    }
    zip.write("</basematerials>");
    std::string components;
    for (std::size_t i = 0; i < tile.parts.size(); ++i) {
        zip.write(fmt::format(R"(<object id="{}" name="{}" type="model" pid="1" pindex="{}">)", i + 2,
                              tile.parts[i].name, i));
        write_mesh(zip, tile.parts[i].solid, progress);
        zip.write("</object>");
        components += fmt::format(R"(<component objectid="{}"/>)", i + 2);
    }
    zip.write(fmt::format(
        R"(<object id="{0}" type="model"><components>{1}</components></object></resources><build><item objectid="{0}"/></build></model>)",
        tile.parts.size() + 2, components));
    zip.finish();
}

} // namespace relievo
