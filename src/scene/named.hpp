#pragma once

#include "core/translation.hpp"

#include <string_view>

namespace relievo {

/// A value's name as a flag takes it, and as the panel shows it.
template <class Value>
struct Named {
    Value value;
    std::string_view key;
    const char* label; ///< Not yet translated.
};

} // namespace relievo
