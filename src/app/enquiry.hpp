#pragma once

#include "analysis/findings.hpp"
#include "core/job.hpp"
#include "core/parallel.hpp"

namespace relievo {

/// Keeps a Finding in step with a question, in the background. A Question has `answer(progress)`, and
/// `quick`: a quick one is left to finish, or nothing would ever show during a drag.
template <class Question, class Value>
class Enquiry {
public:
    explicit Enquiry(Wake wake) : job_(std::move(wake)) {}

    [[nodiscard]] const Finding<Value>& finding() const { return finding_; }

    /// Null unless the finding is the answer to `question`.
    [[nodiscard]] std::shared_ptr<const Value> answer_to(const Question& question) const {
        return answered_ && asked_ == question ? finding_.value : nullptr;
    }

    /// Waits up to `patience` for work that it starts.
    void follow(const std::optional<Question>& question, Milliseconds patience) {
        if (!question) {
            job_.cancel();
            asked_.reset();
            finding_ = {};
            return;
        }
        collect({});
        if (question != asked_ && !(job_.running() && asked_->quick)) {
            asked_ = question;
            answered_ = false;
            job_.start([question](const Progress& progress) {
                lower_thread_priority();
                return std::make_shared<const Value>(question->answer(progress));
            });
            collect(patience);
        }
    }

    /// The last answer stays, until the question changes.
    void cancel() { job_.cancel(); }

private:
    void collect(Milliseconds patience) {
        try {
            if (auto value = job_.take(patience)) {
                finding_ = {.value = std::move(*value)};
                answered_ = true;
            }
        } catch (const std::exception& error) {
            finding_ = {.error = describe(error)};
        }
        finding_.progress = job_.running() ? std::optional(job_.progress()) : std::nullopt;
    }

    Job<std::shared_ptr<const Value>> job_;
    std::optional<Question> asked_;
    bool answered_ = false;
    Finding<Value> finding_;
};

} // namespace relievo
