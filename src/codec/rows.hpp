// Vector loops over the rows of a PNG.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tw::rows {

/// How many bytes past its end `drop_alpha` may write.
inline constexpr std::size_t slack = 64;

/// RGBA to RGB.
void drop_alpha(const std::uint8_t* rgba, std::size_t pixels, std::uint8_t* rgb);
/// Each byte of `a` less the matching one of `b`. `out` may be `a`.
void subtract(const std::uint8_t* a, const std::uint8_t* b, std::size_t count, std::uint8_t* out);

}  // namespace tw::rows
