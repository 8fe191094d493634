#include "io/sets/left_out.hpp"

#include "core/strings.hpp"
#include "io/names.hpp"

#include <fmt/format.h>

#include <set>

namespace relievo {

void warn_left_out(ImportNotes& notes, Topic topic, const std::filesystem::path& file, std::string_view why) {
    notes.warn(topic, fmt::format("{} is left out: {}", file.filename().string(), why));
}

Note set_aside(Topic topic, const Paths& files, std::string_view as) {
    return {.topic = topic,
            .text = fmt::format("{} {} left out as {}", short_name(files),
                                files.size() > 1 ? "are each" : "is", as),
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
        notes.add(topic, fmt::format("{} {} left out, being no DEM or image", short_name(others),
                                     others.size() > 1 ? "are" : "is"));
    }
}

std::string_view ancillary_kind(const std::filesystem::path& file) {
    std::string stem = file.stem().string();
    std::ranges::replace_if(stem, is_digit, ' '); // As in "min075".
    for (const auto& [words, kind] :
         {std::pair("msk mask* wbm swb wam edm flm lsm qa qc quality flag* matchtag bitmask datamask",
                    "a mask"),
          {"num stk count* density cov", "a count of observations"},
          {"tid sid src source* mindate maxdate", "a map of sources"},
          {"min max med bln dsc", "a statistic other than the mean"},
          {"amp intensity ndvi", "another measurement"},
          {"hem mad err error* rmse std stddev stdev sigma uncert* accuracy confidence", "a map of errors"},
          {"ql quicklook preview thumb* browse overview legend logo", "a preview"},
          {"gcp gcps control checkpoints", "a list of control points"},
          {"normal normals normalmap splat* weightmap ao occlusion slope aspect curvature roughness dir upa "
           "upg hnd wth flow "
           "wear deposit*",
           "a map derived from the heights"}}) {
        if (has_word(stem, words)) {
            return kind;
        }
    }
    return has_word(file.parent_path().filename().string(), "aux auxfiles auxiliary ancillary")
               ? "an auxiliary layer"
               : "";
}

} // namespace relievo
