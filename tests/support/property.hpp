#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>

namespace relievo::test {

/// Checks `property` on `cases` inputs, the same ones every run.
template <class Property>
void for_all(int cases, Property property) {
    rc::detail::TestParams parameters;
    parameters.seed = 2024;
    parameters.maxSuccess = cases;
    parameters.disableShrinking = true;
    rc::detail::TestListenerAdapter silent;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silent);
    if (!result.template is<rc::detail::SuccessResult>()) {
        std::ostringstream report;
        rc::detail::printResultMessage(result, report);
        ADD_FAILURE() << report.str();
    }
}

/// Both ends included, and evenly spread from the first case on.
inline int any_int(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

inline double any_real(double low, double high) {
    return low + ((high - low) * any_int(0, 1'000'000) / 1e6);
}

} // namespace relievo::test
