#pragma once

namespace relievo {

/// The values that a setting accepts, both ends included.
struct Limits {
    double low;
    double high;
};

inline constexpr Limits kSizeLimits{.low = 0.001, .high = 1e7};
inline constexpr Limits kHeightLimits{.low = 0, .high = 1e7};
inline constexpr Limits kExaggerationLimits{.low = 0.001, .high = 1e4};
inline constexpr Limits kNumLimits{.low = 1, .high = 2048};
inline constexpr Limits kWidthLimits{.low = 0, .high = 30};
inline constexpr Limits kFractionLimits{.low = 0, .high = 1};
inline constexpr Limits kAzimuthLimits{.low = -360, .high = 360};
inline constexpr Limits kAltitudeLimits{.low = 0, .high = 90};
inline constexpr Limits kSoftnessLimits{.low = 0, .high = 30};
inline constexpr Limits kThicknessLimits{.low = 0, .high = 100};
inline constexpr Limits kLevelLimits{.low = -1e9, .high = 1e9};
inline constexpr Limits kIntervalLimits{.low = 1e-6, .high = 1e6};
inline constexpr Limits kResolutionLimits{.low = 1, .high = 16384};
inline constexpr Limits kSecondsLimits{.low = 0.1, .high = 3600};
inline constexpr Limits kHoldLimits{.low = 0, .high = 3600};
inline constexpr Limits kFovLimits{.low = 5, .high = 120};
inline constexpr Limits kFrameRateLimits{.low = 1, .high = 120};
inline constexpr Limits kErrorLimits{.low = 0, .high = 1e9};
inline constexpr Limits kTriangleLimits{.low = 2, .high = 5e8};
inline constexpr Limits kMillimetreLimits{.low = 0.01, .high = 1000};
inline constexpr Limits kHeightmapLimits{.low = 2, .high = 16384};
inline constexpr Limits kTileLimits{.low = 1, .high = 32};
inline constexpr Limits kMapScaleLimits{.low = 0.001, .high = 1e10};
inline constexpr Limits kSheetLimits{.low = 10, .high = 5000}; ///< Of paper or a printer's bed, in mm.
inline constexpr Limits kDpiLimits{.low = 10, .high = 2400};
inline constexpr Limits kMemoryLimits{.low = 64, .high = 65536};

} // namespace relievo
