#pragma once

#include <future>

namespace relievo::test {

/// Holds threads until it is opened, once. On Windows, GCC 12's std::latch can miss that.
class Gate {
public:
    void open() { opening_.set_value(); }
    void wait() const { opened_.wait(); }

private:
    std::promise<void> opening_;
    std::shared_future<void> opened_ = opening_.get_future();
};

} // namespace relievo::test
