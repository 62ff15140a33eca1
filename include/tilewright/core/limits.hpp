// The most that a file may ask for. Each lies well above real use; docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace tw::limits {

inline constexpr std::int64_t file_bytes = std::int64_t{512} << 20;    ///< Also after unpacking.
inline constexpr std::int64_t image_pixels = std::int64_t{1} << 27;    ///< One image held in memory.
inline constexpr std::int64_t map_cells = std::int64_t{1} << 27;       ///< Stored cells, all layers together.
inline constexpr int cell_coordinate = 1 << 20;                        ///< Either way from the origin.
inline constexpr int pixel_coordinate = 1 << 27;                       ///< Either way from the origin.
inline constexpr int tile_side = 1 << 14;                              ///< Pixels.
inline constexpr std::uint32_t tile_ids = 1U << 24;                    ///< All tilesets of a map together.
inline constexpr std::int64_t picture_pixels = std::int64_t{1} << 37;  ///< One PNG, which is never held whole.
inline constexpr std::int64_t gif_pixels = std::int64_t{1} << 26;      ///< One frame.
/// A picture may take as much work as copying it `overdraw` times, and that of copying `overdrawn_pixels` on top.
inline constexpr int overdraw = 64;
inline constexpr std::int64_t overdrawn_pixels = std::int64_t{1} << 33;
inline constexpr std::int64_t blended_pixels = std::int64_t{1} << 30;  ///< The layers of an Aseprite picture.
inline constexpr int layers = 1 << 14;
inline constexpr int nesting = 128;

}  // namespace tw::limits
