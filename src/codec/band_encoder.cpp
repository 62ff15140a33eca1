#include "band_encoder.hpp"

#include <algorithm>
#include <cstring>

#include <libdeflate.h>

namespace tw {

namespace {

constexpr std::int64_t most_strip_bytes = 2 << 20;
/// Rows are handed to the compressor in lots of this size, while they are still in the second-level cache.
constexpr std::int64_t lot_bytes = 128 << 10;
constexpr std::size_t cache_line_bytes = 64;
static_assert(RowWindow::margin >= rows::slack);

std::size_t most_pending(const Banding& banding) {
    return lot_bytes + static_cast<std::size_t>(banding.band_size.width) * banding.stored_bytes;
}

}  // namespace

Banding::Banding(const PngFormat& format)
    : picture(format.size),
      drawn_bytes(format.palette.empty() ? 4 : 1),
      stored_bytes(format.opaque ? std::min(drawn_bytes, 3) : drawn_bytes) {
    const std::int64_t row_bytes = std::int64_t{picture.width} * drawn_bytes;
    if (row_bytes > most_strip_bytes) {
        band_size = {static_cast<int>(most_strip_bytes / drawn_bytes), 1};
        strip_rows = 1;
        return;
    }
    const std::int64_t unit = std::clamp<std::int64_t>(format.row_multiple, 1, most_strip_bytes / row_bytes);
    strip_rows = static_cast<int>(unit * std::max<std::int64_t>(1, lot_bytes / (unit * row_bytes)));
    // Each band starts with an empty window, so bands are as large as still keeps many cores busy.
    const std::int64_t least = format.compression == Compression::best ? 512 << 10 : 256 << 10;
    const std::int64_t band_bytes = std::clamp<std::int64_t>(row_bytes * picture.height / 32, least, 2 << 20);
    band_size = {picture.width,
                 static_cast<int>(strip_rows * std::max<std::int64_t>(1, band_bytes / (strip_rows * row_bytes)))};
    // A strip that leaves the second-level cache costs more than listing its tiles twice.
    while (strip_rows % 2 == 0 && strip_rows * row_bytes > 4 * lot_bytes) strip_rows /= 2;
}

std::size_t Banding::count() const {
    return Size{ceil_div(picture.width, band_size.width), ceil_div(picture.height, band_size.height)}.area();
}

Rect Banding::band(std::size_t index) const {
    const std::size_t across = ceil_div(picture.width, band_size.width);
    const Point corner{static_cast<int>(index % across) * band_size.width,
                       static_cast<int>(index / across) * band_size.height};
    return Rect::at(corner, band_size).intersected(Rect::at({}, picture));
}

BandEncoder::BandEncoder(const PngFormat& format, Packing packing)
    : banding_(format),
      // A stretch of a row cannot see its neighbours.
      filter_(banding_.band_size.width < format.size.width ? RowFilter::none : packing.filter),
      window_(most_pending(banding_)),
      deflater_(Deflater::make(packing, banding_.stored_bytes, most_pending(banding_))) {}

void BandEncoder::encode(const PixelSource& source, Rect band, EncodedBand& out) {
    const std::size_t row_bytes = static_cast<std::size_t>(band.width) * banding_.drawn_bytes;
    // An odd number of cache lines, or the rows of a tile would all compete for one set of the cache.
    const std::size_t stride = (ceil_div(row_bytes + rows::slack, cache_line_bytes) | 1) * cache_line_bytes;
    const int strip_rows = std::min(banding_.strip_rows, band.height);
    drawn_.resize(std::max(drawn_.size(), (stride * (strip_rows + 1) + 2 * cache_line_bytes) / sizeof(std::uint32_t)));
    auto* const start = reinterpret_cast<std::uint8_t*>(drawn_.data());
    std::uint8_t* const carried = start + cache_line_bytes - reinterpret_cast<std::uintptr_t>(start) % cache_line_bytes;
    std::uint8_t* const strip = carried + stride;
    std::memset(carried - banding_.drawn_bytes, 0, banding_.drawn_bytes);

    window_.start(band.width * banding_.stored_bytes + (band.x == 0 ? 1 : 0));
    for (int top = band.y; top < band.bottom(); top += strip_rows) {
        const int count = std::min(strip_rows, band.bottom() - top);
        source({band.x, top, band.width, count}, strip, static_cast<std::ptrdiff_t>(stride) / banding_.drawn_bytes);
        for (int y = 0; y < count; ++y) {
            if (window_.pending().size() >= lot_bytes) compress(false, out);
            std::memset(strip + y * stride - banding_.drawn_bytes, 0, banding_.drawn_bytes);
            append_row(strip + y * stride, top + y == band.y ? nullptr : carried + y * stride, band);
        }
        if (top + count < band.bottom()) std::memcpy(carried, carried + count * stride, row_bytes);
    }
    compress(true, out);
}

void BandEncoder::append_row(const std::uint8_t* row, const std::uint8_t* above, Rect band) {
    RowFilter filter = filter_;
    const rows::Layout layout{static_cast<std::size_t>(band.width), banding_.drawn_bytes, banding_.stored_bytes};
    // A repeated row, as in an enlarged picture, may lie beyond deflate's reach.
    if (above && std::memcmp(row, above, layout.pixels * layout.drawn_bytes) == 0) filter = RowFilter::up;
    if (!above && filter != RowFilter::none) filter = RowFilter::left;
    std::uint8_t* stored = window_.add_row();
    if (band.x == 0) *stored++ = static_cast<std::uint8_t>(filter);
    rows::filter(filter, layout, row, above ? above : row, stored);
}

void BandEncoder::compress(bool last, EncodedBand& out) {
    out.adler = libdeflate_adler32(out.adler, window_.pending().data(), window_.pending().size());
    out.raw_size += window_.pending().size();
    window_.clear_margin();
    deflater_->add(window_, last, out.bytes);
    if (!last) window_.slide();
}

}  // namespace tw
