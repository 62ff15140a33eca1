// The compositor's rarer work: blend modes, warps and polygons. Each clips to its target's area.
#pragma once

#include <span>

#include <tilewright/render/compositor.hpp>

namespace tw {

/// Painters work a piece of a row at a time, in a buffer of this many pixels on the stack.
inline constexpr int row_piece = 512;

void blend_row(std::span<const Pixel> source, Pixel* target, BlendMode mode);

void paint_warp(const DrawList::Warp& warp, Surface target, BlendMode mode);
void paint_warp(const DrawList::Warp& warp, IndexSurface target);
void paint_polygon(std::span<const Vec2> corners, Color color, Surface target, BlendMode mode);

}  // namespace tw
