// Executes a draw list on the processor. Pixels do not depend on which processor that is.
#pragma once

#include <cstddef>

#include <tilewright/render/draw_list.hpp>

namespace tw {

/// Borrowed pixels that show `area` of a view.
template <class P>
struct BasicSurface {
    P* pixels = nullptr;
    Rect area;
    std::ptrdiff_t stride = 0;  ///< In pixels.

    P* at(Point p) const { return pixels + (p.y - area.y) * stride + (p.x - area.x); }
    BasicSurface part(Rect inside) const { return {at(inside.origin()), inside, stride}; }
};
using Surface = BasicSurface<Pixel>;

/// Replaces the part of the target that the list's area covers.
void compose(const DrawList& list, Surface target);
/// Draws over what the target already shows; the list's background is not used.
void compose_over(const DrawList& list, Surface target);
/// The list's area with straight alpha.
Image compose(const DrawList& list);

}  // namespace tw
