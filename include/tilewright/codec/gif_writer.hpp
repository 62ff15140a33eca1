// Writing an endlessly repeating GIF. Frames are compressed on all cores, and none is ever whole in memory.
#pragma once

#include <vector>

#include <tilewright/codec/png_writer.hpp>

namespace tw {

struct GifFormat {
    Size size;
    /// With one, a pixel is an index of one byte, and entry 0 is clear. Without, it is a `Color`, and the colours are
    /// reduced to 255.
    std::vector<Color> palette;
    bool opaque = false;  ///< Promises that no pixel is clear, which makes a smaller file.
    /// Of each frame. GIF counts in hundredths of a second; what a frame loses to that is given to the next.
    std::vector<Time> durations;
};

/// A `PixelSource` for any frame. It is asked for the same part more than once.
using FrameSource = std::function<void(std::size_t frame, Rect part, void* pixels, std::ptrdiff_t stride)>;

[[nodiscard]] Result<> write_gif(const ByteSink& sink, const GifFormat& format, const FrameSource& source,
                                 const Progress& progress = {});

}  // namespace tw
