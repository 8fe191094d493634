// What only the points of a table can tell: which way its axes go, and which of them are blunders.
#pragma once

#include "io/formats/tables/gridding.hpp"

namespace relievo {

enum class AxisOrder : std::uint8_t { Unknown, EastFirst, LatitudeFirst, EitherLatitude, NorthingFirst };

/// By the sizes of the coordinates, and by the CRS's false easting if there is one.
[[nodiscard]] AxisOrder axis_order_of(const TablePoints& points, std::optional<double> false_easting);

/// Removes and returns the points that lie far from all the others, such as a receiver's 0, 0 before its
/// first fix.
[[nodiscard]] TablePoints take_strays(TablePoints& points);

/// Removes the points whose heights mark voids. `nodata` is the user's value for that, if any.
void remove_void_points(TablePoints& points, std::optional<double> nodata, ImportNotes& notes);

} // namespace relievo
