#pragma once

#include "core/tasks/job.hpp"

namespace relievo {

/// How the work on a query stands.
struct QueryState {
    std::string error;              ///< Instead of a value.
    std::optional<double> progress; ///< While a newer value is on its way.
};

/// The latest answer to a query that may have changed since.
template <class Value>
struct QueryResult : QueryState {
    std::shared_ptr<const Value> value;
};

/// Keeps a QueryResult in step with a query that may change, in the background. A Query has `run(progress)`,
/// and `quick`: a quick one is left to finish, or nothing would ever show during a drag.
template <class Query, class Value>
class AsyncQuery {
public:
    explicit AsyncQuery(WakeCallback wake, Priority priority = Priority::Interactive)
        : job_(priority, std::move(wake)) {}

    [[nodiscard]] const QueryResult<Value>& result() const { return result_; }

    [[nodiscard]] const std::optional<Query>& asked() const { return asked_; }
    [[nodiscard]] bool answered() const { return answered_; }

    /// Null unless the result is the answer to `query`.
    [[nodiscard]] std::shared_ptr<const Value> result_for(const Query& query) const {
        return answered_ && asked_ == query ? result_.value : nullptr;
    }

    /// Waits up to `timeout` for work that it starts.
    void follow(const std::optional<Query>& query, Milliseconds timeout) {
        if (!query) {
            job_.cancel();
            asked_.reset();
            result_ = {};
            return;
        }
        collect({});
        if (query != asked_ && !(job_.running() && asked_->quick)) {
            asked_ = query;
            answered_ = false;
            job_.start([query](const Progress& progress) {
                return std::make_shared<const Value>(query->run(progress));
            });
            collect(timeout);
        }
    }

    /// The last answer stays, until the query changes.
    void cancel() { job_.cancel(); }

private:
    void collect(Milliseconds timeout) {
        try {
            if (auto value = job_.take(timeout)) {
                result_ = {{}, std::move(*value)};
                answered_ = true;
            }
        } catch (const std::exception& error) {
            result_ = {{.error = describe(error)}, nullptr};
        }
        result_.progress = job_.running() ? std::optional(job_.progress()) : std::nullopt;
    }

    Job<std::shared_ptr<const Value>> job_;
    std::optional<Query> asked_;
    bool answered_ = false;
    QueryResult<Value> result_;
};

} // namespace relievo
