#pragma once

#include <functional>

namespace relievo {

/// On Windows, a file that is open for reading stops other programs from replacing it. There this calls
/// `close`, on a thread of the system's, when it has not been told of a use for a moment. Make it the last
/// member of its owner, so that it goes first.
class IdleCloser {
public:
    explicit IdleCloser(std::function<void()> close);
    ~IdleCloser(); // NOLINT(performance-trivially-destructible): not so on Windows.
    IdleCloser(const IdleCloser&) = delete;
    IdleCloser& operator=(const IdleCloser&) = delete;

    void note_use() const;

private:
    std::function<void()> close_;
    void* timer_ = nullptr;
};

} // namespace relievo
