#include "packing.hpp"

#include <algorithm>
#include <array>

#include <tilewright/core/hash.hpp>

namespace tw {

namespace {

/// Some rows from all over a picture. Each sample starts with enough rows to fill deflate's window. Those are not
/// counted: with nothing to point back to, they would hide the repeats that favour no filter.
class Samples {
public:
    Samples(const PngFormat& format, const PixelSource& source) : format_(format) {
        const Banding banding(format);
        pixel_bytes_ = banding.drawn_bytes;
        // Wide enough that the row above is out of reach, if it is in the picture.
        constexpr int reach = RowWindow::reach;
        const int width = std::min(format.size.width, ceil_div(reach, banding.stored_bytes));
        const int window_rows = ceil_div(reach, width * banding.stored_bytes);
        const int height = std::min(format.size.height, window_rows + std::max(2, window_rows / 2));
        format_.size = {width, height};
        lead_rows_ = std::min(window_rows, height * 2 / 3);

        const int wanted = format.compression == Compression::best ? 16 : std::clamp(format.size.height / 512, 3, 8);
        pixels_.resize(std::clamp(format.size.height / (8 * height), 1, wanted));
        counted_bytes_ = 1.0 * std::ssize(pixels_) * (height - lead_rows_) * width * banding.stored_bytes;
        parallel_for(pixels_.size(), [&](std::size_t i) {
            // Not evenly spaced, or every sample might meet the same rows of its tiles.
            const std::size_t spare_rows = format.size.height - height;
            const std::size_t top =
                (spare_rows * i + pick(hash_cell({static_cast<int>(i), 0}, 0), spare_rows)) / pixels_.size();
            pixels_[i].resize(ceil_div(width * height * pixel_bytes_, 4));
            source({(format.size.width - width) / 2, static_cast<int>(top), width, height}, pixels_[i].data(), width);
        });
    }

    std::size_t count() const { return pixels_.size(); }

    /// What they compress to, over their size.
    double share_left(RowFilter filter) const {
        BandEncoder encoder(format_, {filter, Packing::Search::pixels});
        const auto size_of = [&](const std::vector<std::uint32_t>& sample, int rows) {
            const auto source = [&](Rect part, void* out, std::ptrdiff_t stride) {
                const int row_bytes = part.width * pixel_bytes_;
                for (int y = 0; y < part.height; ++y)
                    std::copy_n(reinterpret_cast<const std::uint8_t*>(sample.data()) + (part.y + y) * row_bytes,
                                row_bytes, static_cast<std::uint8_t*>(out) + y * stride * pixel_bytes_);
            };
            EncodedBand band;
            encoder.encode(source, {0, 0, format_.size.width, rows}, band);
            return static_cast<double>(band.bytes.size());
        };
        double bytes = 0;
        for (const auto& sample : pixels_) bytes += size_of(sample, format_.size.height) - size_of(sample, lead_rows_);
        return bytes / counted_bytes_;
    }

private:
    PngFormat format_;  ///< Of one sample.
    int pixel_bytes_;
    int lead_rows_;
    double counted_bytes_;
    std::vector<std::vector<std::uint32_t>> pixels_;
};

/// Tile art repeats, and deflate finds that best in unfiltered rows; painted art wants a filter.
RowFilter choose_filter(const Samples& samples, bool best) {
    constexpr std::array filters{RowFilter::none, RowFilter::up, RowFilter::paeth};
    // Each is slower than the one before, so where time counts it must win by more than chance.
    std::array costs = best ? std::array{1.0, 1.0, 1.0} : std::array{1.0, 1.03, 1.06};
    const auto weigh = [&](std::size_t i) { costs[i] *= samples.share_left(filters[i]); };
    // A picture too small for a second sample is not worth starting the thread pool for.
    if (samples.count() > 1)
        parallel_for(filters.size(), weigh);
    else
        for (std::size_t i = 0; i < filters.size(); ++i) weigh(i);
    return filters[std::ranges::min_element(costs) - costs.begin()];
}

/// Indexes make a small file either way, and where repeats are short ISA-L finds them in two thirds of the time.
bool is_large_and_busy(const PngFormat& format, const PixelSource& source) {
    return format.size.area() >= 1 << 22 && Samples(format, source).share_left(RowFilter::none) > 0.04;
}

}  // namespace

Packing choose_packing(const PngFormat& format, const PixelSource& source) {
    const bool indexed = !format.palette.empty();
    const bool best = format.compression == Compression::best;
    const RowFilter filter = indexed         ? RowFilter::none
                             : format.filter ? *format.filter
                                             : choose_filter(Samples(format, source), best);
    if (best) return {filter, Packing::Search::best};
    return {filter, indexed && is_large_and_busy(format, source) ? Packing::Search::isal : Packing::Search::pixels};
}

}  // namespace tw
