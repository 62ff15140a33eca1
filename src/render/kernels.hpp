// The compositor's inner loops, compiled for each kind of vector unit and chosen at run time.
#pragma once

#include <span>

#include <tilewright/render/compositor.hpp>

namespace tw::kernels {

/// All of these clip to the target's area.
void blit(std::span<const DrawList::Blit> blits, Surface target);
void blit(std::span<const DrawList::Blit> blits, IndexSurface target);
void copy_run(const DrawList::Run& run, std::span<const Stamp* const> cells, Surface target);
void copy_run(const DrawList::Run& run, std::span<const Stamp* const> cells, IndexSurface target);
void fill(Surface target, Pixel pixel);
void fill(IndexSurface target, std::uint8_t index);

/// Source over target, and source plus target.
void blend_row(std::span<const Pixel> source, Pixel* target);
void add_row(std::span<const Pixel> source, Pixel* target);
/// Multiplies each byte by the matching one of `factors`, over 255.
void scale_row(std::span<Pixel> pixels, Pixel factors);
/// The mean of rows that lie `stride` apart, by weights that add up to 256.
void mix_rows(const Pixel* first, std::ptrdiff_t stride, std::span<const std::uint16_t> weights, std::span<Pixel> out);
/// Pixel x is `source[lefts[x]]` mixed with `shares[x]` in 256 of the pixel after it. `lefts` rises by at most one at a
/// time. Up to `stretch_slack` pixels after the last that it names are read.
void stretch_row(const Pixel* source, const std::int32_t* lefts, const std::uint32_t* shares, std::span<Pixel> out);
inline constexpr std::size_t stretch_slack = 16;

/// Bit i says whether `values[i]` is other than zero.
std::uint32_t nonzero_of_32(const std::uint32_t* values);

/// From the bytes of straight colours, in place, and back.
Coverage premultiply(std::span<Pixel> pixels, Color tint);
void unpremultiply(std::span<Pixel> pixels);

}  // namespace tw::kernels
