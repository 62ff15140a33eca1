// Writing a PNG or an APNG of any size: bands are drawn and compressed on all cores, and none is kept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <tilewright/core/color.hpp>
#include <tilewright/core/finding.hpp>
#include <tilewright/core/output_file.hpp>
#include <tilewright/core/parallel.hpp>
#include <tilewright/core/time.hpp>

namespace tw {

enum class Compression { fast, best };

/// With PNG's numbers. Its fifth, the mean of two neighbours, hides the repeats of tiles.
enum class RowFilter : std::uint8_t { none = 0, left = 1, up = 2, paeth = 4 };

struct PngFormat {
    Size size;
    std::vector<Color> palette;  ///< With one, a pixel is an index of one byte. Without, it is a `Color`.
    bool opaque = false;         ///< Promises that alpha can be left out.
    Compression compression = Compression::fast;
    int row_multiple = 1;  ///< Parts are a multiple of this high where memory allows.
    int frames = 0;        ///< 0 for a still picture. An animation repeats for ever.
    /// For colours. Otherwise samples choose it, which for a small picture takes longer than writing it.
    std::optional<RowFilter> filter;
};

/// Fills `part` of the picture. Its rows lie `stride` pixels apart. Several threads call it at once.
using PixelSource = std::function<void(Rect part, void* pixels, std::ptrdiff_t stride)>;

/// The same picture and format give the same bytes, on any number of threads.
class PngWriter {
public:
    PngWriter(ByteSink sink, PngFormat format);
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter();

    /// Once for a still picture, or once for each frame. The last call ends the file.
    [[nodiscard]] Result<> write(const PixelSource& source, Time duration = {}, const Progress& progress = {});

private:
    class Workers;

    void write_chunk(std::string_view type, std::string_view data);
    void write_header();
    void write_frame_control(Time duration);
    void write_pixels(const PixelSource& source, const Progress& progress);

    ByteSink sink_;
    PngFormat format_;
    std::unique_ptr<Workers> workers_;
    int frames_written_ = 0;
    std::uint32_t sequence_ = 0;
    std::uint32_t seal_ = 0;
};

}  // namespace tw
