#include "platform/idle_closer.hpp"

#include <windows.h>

#include <bit>
#include <cstdint>
#include <utility>

namespace relievo {

IdleCloser::IdleCloser(std::function<void()> close) : close_(std::move(close)) {
    const auto expire = [](PTP_CALLBACK_INSTANCE, void* self, PTP_TIMER) {
        static_cast<IdleCloser*>(self)->close_();
    };
    timer_ = CreateThreadpoolTimer(expire, this, nullptr);
    if (timer_ == nullptr) {
        throw std::bad_alloc();
    }
}

IdleCloser::~IdleCloser() {
    auto* timer = static_cast<PTP_TIMER>(timer_);
    SetThreadpoolTimer(timer, nullptr, 0, 0);
    WaitForThreadpoolTimerCallbacks(timer, TRUE);
    CloseThreadpoolTimer(timer);
}

void IdleCloser::note_use() const {
    constexpr std::int64_t kIdleMs = 300;
    auto due = std::bit_cast<FILETIME>(-kIdleMs * 10'000); // From now, in units of 100 ns.
    SetThreadpoolTimer(static_cast<PTP_TIMER>(timer_), &due, 0, 0);
}

} // namespace relievo
