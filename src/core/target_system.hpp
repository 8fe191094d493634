#pragma once

namespace relievo {

/// For a difference in behaviour that needs no system call. Those are all in platform/.
#ifdef _WIN32
inline constexpr bool kOnWindows = true;
#else
inline constexpr bool kOnWindows = false;
#endif

} // namespace relievo
