#include "io/sets/left_out.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/names.hpp"

#include <set>

namespace relievo {

void warn_left_out(ImportNotes& notes, Topic topic, const std::filesystem::path& file, std::string_view why) {
    notes.warn(topic, tr("{} is left out: {}", file.filename().string(), why));
}

Note set_aside(Topic topic, const Paths& files, std::string_view as) {
    return {.topic = topic,
            .text = trn("{} is left out as {}", "{} are each left out as {}", files.size(), short_name(files),
                        as),
            .left_out = files};
}

void report_failures(const std::vector<ImportError>& failures, const Paths& sound, Topic topic,
                     ImportNotes& notes) {
    if (sound.empty()) {
        throw ImportError(std::ranges::min(failures, {}, [](const ImportError& error) {
            return std::pair(error.remedy().unknown_format, !error.remedy().topic);
        }));
    }
    std::set<std::filesystem::path> extensions;
    std::ranges::for_each(sound,
                          [&](const std::filesystem::path& file) { extensions.insert(file.extension()); });
    Paths others;
    for (const ImportError& failure : failures) {
        const std::filesystem::path file = failure.file();
        const bool like_the_tiles = extensions.contains(file.extension());
        if (!like_the_tiles && (failure.remedy().unknown_format || !ancillary_kind(file).empty())) {
            others.push_back(file);
        } else {
            warn_left_out(notes, topic, file, failure.cause());
        }
    }
    if (!others.empty()) {
        notes.add(topic, trn("{} is left out, being no DEM or image",
                             "{} are left out, being no DEM or image", others.size(), short_name(others)));
    }
}

std::string_view ancillary_kind(const std::filesystem::path& file) {
    std::string stem = file.stem().string();
    std::ranges::replace_if(stem, is_digit, ' '); // As in "min075".
    const bool photo =
        has_word(stem, "ortho orthophoto orthomosaic photo imagery"); // As in "north_slope_ortho".
    for (const auto& [words, kind] :
         {std::pair("msk mask masks maskmap wbm swb wam edm flm lsm qa qc quality flag flags matchtag "
                    "bitmask datamask",
                    tr("a mask")),
          {"num stk count counts countmap density cov", tr("a count of observations")},
          {"tid sid src source sources mindate maxdate", tr("a map of sources")},
          {"min max med bln dsc", tr("a statistic other than the mean")},
          {"amp intensity ndvi", tr("another measurement")},
          {"hem mad err error errors errormap rmse std stddev stdev sigma uncert* accuracy confidence",
           tr("a map of errors")},
          {"ql quicklook preview thumb thumbs thumbnail* browse overview legend logo", tr("a preview")},
          {kControlPointWords, tr("a list of control points")},
          {"normal normals normalmap splat* weightmap ao occlusion aspect curvature roughness dir upa upg "
           "hnd wth wear deposition depositmap",
           tr("a map derived from the heights")},
          {photo ? "flowmap" : "flowmap slope flow deposit deposits",
           tr("a map derived from the heights")}}) {
        if (has_word(stem, words)) {
            return kind;
        }
    }
    return has_word(file.parent_path().filename().string(), "aux auxfiles auxiliary ancillary")
               ? tr("an auxiliary layer")
               : "";
}

} // namespace relievo
