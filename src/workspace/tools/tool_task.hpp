#pragma once

#include "analysis/probe.hpp"
#include "terrain/ground_metric.hpp"
#include "terrain/overlay.hpp"
#include "terrain/terrain.hpp"
#include "workspace/async_query.hpp"

namespace relievo {

struct WebGround;

/// How the tools are being used at the moment.
struct ToolInteraction {
    std::optional<Tool> active;
    std::optional<CellPoint> hovered; ///< The cell under the cursor.
    bool dragging = false;            ///< Quick, coarse answers will do meanwhile.
    Milliseconds timeout{0};          ///< How long to wait for work that has just started.
    bool drawing = false;             ///< Whether clicks add the corners of a cut.
    glm::dvec2 preview_turn{0.0};     ///< See PrintPreviewQuery.
    glm::ivec2 preview_pixels{0};     ///< 0 for no preview.
};

/// What a tool works from. The DEM is no preview.
struct ToolContext {
    const Terrain& terrain;
    const Scene& scene;
    const GroundMetric& metric;
    std::span<const std::shared_ptr<const Overlay>> overlays;
    const ToolInteraction& use;
    bool active;
    std::shared_ptr<const Probe> probe;      ///< See ToolRunner::probe().
    std::shared_ptr<const WebGround> ground; ///< Only for a writer whose output needs it.
};

/// The kind of file that a tool saves.
struct ToolOutput {
    const char* title;
    std::string name_ending; ///< After the DEM's name, as in "-profile".
    const char* extensions;  ///< The usual one first, parted by spaces.
    /// All the files that saving under a name writes.
    std::function<Paths(const std::filesystem::path&)> files = [](const std::filesystem::path& file) {
        return Paths{file};
    };
    bool needs_ground = false; ///< See WebGroundRenderer.
};

/// Writes such a file, on any thread, and returns all that it has written.
using ToolWriter = std::function<Paths(const std::filesystem::path&, const Progress&)>;

/// The work behind one tool, on one DEM. It follows the scene, in the background.
class ToolTask {
public:
    ToolTask() = default;
    virtual ~ToolTask() = default;
    ToolTask(const ToolTask&) = delete;
    ToolTask& operator=(const ToolTask&) = delete;

    virtual void follow(const ToolContext& context) = 0;
    /// The last result stays.
    virtual void cancel() = 0;
    [[nodiscard]] virtual const QueryState& state() const = 0;

    /// Adds what it shows on the terrain.
    virtual void annotate(Annotations& /*annotations*/, bool /*active*/) const {}
    /// Makes any other edit that goes with a click on ground of that height.
    virtual void after_click(Scene& /*scene*/, const Dem& /*dem*/, double /*height*/) const {}

    /// Whether it is at work on anything but its result.
    [[nodiscard]] virtual bool busy() const { return false; }

    /// Empty while there is nothing to save.
    [[nodiscard]] virtual std::optional<ToolOutput> output() const { return std::nullopt; }
    /// Only if there is an output().
    [[nodiscard]] virtual ToolWriter writer(const ToolContext& /*context*/) { return {}; }
};

/// Each tool's file specialises this for the tool's row of the ToolInputs.
template <class ToolRow>
class Task;

/// A task whose result is the answer to one query.
template <class Query, class Value>
class QueryTask : public ToolTask {
public:
    explicit QueryTask(const WakeCallback& wake) : query_(wake) {}

    [[nodiscard]] const QueryResult<Value>& result() const { return query_.result(); }
    [[nodiscard]] const QueryState& state() const final { return result(); }
    void cancel() final { query_.cancel(); }

protected:
    [[nodiscard]] AsyncQuery<Query, Value>& query() { return query_; }
    [[nodiscard]] const AsyncQuery<Query, Value>& query() const { return query_; }
    /// Whether the result answers the latest query. One that was cancelled leaves an older result on show.
    [[nodiscard]] bool ready() const { return query_.answered() && result().value && !result().progress; }

    /// For a Query of up to `samples` cells. While a drag changes it, it takes only as many as cost a few
    /// milliseconds.
    void follow_coarse_while_dragged(std::optional<Query> wanted, const ToolInteraction& use) {
        constexpr std::size_t kDraggingSamples = 300'000;
        dragged_ = use.dragging && (dragged_ || wanted != last_);
        last_ = wanted;
        if (wanted && dragged_) {
            wanted->samples = kDraggingSamples;
            wanted->quick = true;
        }
        query_.follow(wanted, use.timeout);
    }

private:
    AsyncQuery<Query, Value> query_;
    std::optional<Query> last_;
    bool dragged_ = false;
};

[[nodiscard]] inline CellPoints cells_of(const MapPoints& points, const Georeference& place) {
    CellPoints cells;
    std::ranges::transform(points, std::back_inserter(cells),
                           [&](MapPoint point) { return place.cell_of(point); });
    return cells;
}

/// Lines on the ground through some cells, made anew only when they change.
class GroundLine {
public:
    GroundLine(Rgba colour, float width_px, bool aid = false)
        : style_{.colour = colour, .width_px = width_px, .aid = aid} {}

    void follow(const std::vector<CellPoints>& parts, glm::ivec2 size) {
        if (parts_ != parts) {
            parts_ = parts;
            Polylines drawn = style_;
            for (const CellPoints& cells : parts) {
                drawn.add(cells.size() > 1 ? std::span(cells) : std::span<const CellPoint>(), size);
            }
            lines_ = drawn.runs.empty() ? nullptr : std::make_shared<Polylines>(std::move(drawn));
        }
    }

    void add_to(Annotations& annotations) const {
        if (lines_) {
            annotations.lines.push_back(lines_);
        }
    }

private:
    Polylines style_;
    std::vector<CellPoints> parts_;
    std::shared_ptr<const Polylines> lines_;
};

} // namespace relievo
