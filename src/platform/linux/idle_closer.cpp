#include "platform/idle_closer.hpp"

#include <utility>

namespace relievo {

IdleCloser::IdleCloser(std::function<void()> close) : close_(std::move(close)) {}

IdleCloser::~IdleCloser() = default;

void IdleCloser::note_use() const {}

} // namespace relievo
