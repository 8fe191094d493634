#pragma once

#include "analysis/profile.hpp"
#include "core/translation.hpp"
#include "platform/output_file.hpp"
#include "workspace/tools/tool_task.hpp"

namespace relievo {

struct ProfileQuery {
    GroundMetric metric;
    MapPoints path;
    std::shared_ptr<const DemPair> pair; ///< Or null.
    glm::dvec3 shift;
    bool quick = true;

    [[nodiscard]] Profile run(const Progress& progress) const {
        Profile profile = profile_along(metric, path, progress);
        if (pair) {
            add_after(profile, metric, *pair, shift, progress);
        }
        return profile;
    }
    bool operator==(const ProfileQuery&) const = default;
};

template <>
class Task<MeasureTool> final : public QueryTask<ProfileQuery, Profile> {
public:
    using QueryTask::QueryTask;

    void follow(const ToolContext& context) override {
        const MapPoints& path = context.scene.tools.path;
        query().follow(path.size() > 1
                           ? std::optional(ProfileQuery{context.metric, path, context.terrain.pair.value,
                                                        context.scene.comparison.shift})
                           : std::nullopt,
                       context.use.timeout);
        if (const auto& profile = result().value; std::exchange(drawn_, profile) != profile) {
            line_.follow(profile ? profile->route.parts() : std::vector<CellPoints>(),
                         context.metric.dem().size);
        }
    }

    void annotate(Annotations& annotations, bool /*active*/) const override { line_.add_to(annotations); }

    [[nodiscard]] std::optional<ToolOutput> output() const override {
        return ready() ? std::optional(ToolOutput{tr("Save Profile"), "-profile", ".csv"}) : std::nullopt;
    }

    [[nodiscard]] ToolWriter writer(const ToolContext& context) override {
        return [profile = result().value, metric = context.metric,
                units = context.scene.look.units](const std::filesystem::path& file, const Progress&) {
            write_whole(file, to_csv(*profile, metric, units));
            return Paths{file};
        };
    }

private:
    std::shared_ptr<const Profile> drawn_;
    GroundLine line_{MeasureTool::kInfo.colour, 2.6F};
};

} // namespace relievo
