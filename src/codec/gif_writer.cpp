#include <tilewright/codec/gif_writer.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <mutex>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <gif_lib.h>

#include <tilewright/core/limits.hpp>

#include "quantizer.hpp"

namespace tw {

namespace {

/// giflib writes only whole files, so each frame is one, and what would stand twice is left out.
class GifFrame {
public:
    GifFrame(Size size, std::span<const Color> palette, bool is_first) {
        if (!gif_) throw std::bad_alloc();
        std::vector<GifColorType> colors(std::bit_ceil(std::max<std::size_t>(palette.size(), 2)));
        std::ranges::transform(palette, colors.begin(), [](Color c) { return GifColorType{c.r, c.g, c.b}; });
        const ColorMapObject table{.ColorCount = static_cast<int>(colors.size()),
                                   .BitsPerPixel = std::countr_zero(colors.size()),
                                   .Colors = colors.data()};
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, &table));
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), application.size(), application.data()));
        check(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
        if (!is_first) bytes_.clear();
    }
    GifFrame(const GifFrame&) = delete;
    GifFrame& operator=(const GifFrame&) = delete;
    ~GifFrame() = default;

    void start(Rect part, int delay, bool stays) {
        const GraphicsControlBlock control{
            .DisposalMode = stays ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND, .DelayTime = delay, .TransparentColor = 0};
        std::array<GifByteType, 4> packed{};
        EGifGCBToExtension(&control, packed.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));
        check(EGifPutImageDesc(gif_.get(), part.x, part.y, part.width, part.height, false, nullptr));
    }

    void add(std::span<std::uint8_t> indexes) {
        check(EGifPutLine(gif_.get(), indexes.data(), static_cast<int>(indexes.size())));
    }

    std::string finish(bool is_last) {
        if (is_last) gif_.reset();
        return std::move(bytes_);
    }

private:
    static int append(GifFileType* file, const GifByteType* bytes, int count) {
        static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
        return count;
    }

    static void check(int code) {
        if (code != GIF_OK) refuse("bad-gif", {}, "the GIF could not be encoded");
    }

    std::string bytes_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{EGifOpen(&bytes_, append, nullptr),
                                                              [](GifFileType* file) { EGifCloseFile(file, nullptr); }};
};

/// Drawing costs a small part of what compressing does, so a frame is drawn again whenever it is needed, band by band.
/// `P` is an index, or the bits of a `Color`.
template <class P>
class GifJob {
public:
    GifJob(const GifFormat& format, const FrameSource& source) : format_(&format), source_(&source) {}

    void write(const ByteSink& sink, const Progress& progress) {
        choose_palette();
        const std::vector<int> delays = hundredths();
        std::vector<std::string> waiting(pipeline_slots());
        const auto take = [&](std::size_t frame, std::size_t slot) {
            require(sink(std::exchange(waiting[slot], {})));
            if (progress && !progress(static_cast<double>(frame + 1) / static_cast<double>(delays.size())))
                refuse("cancelled", {}, "cancelled");
        };
        ordered_pipeline(
            delays.size(),
            [&](std::size_t frame, std::size_t slot) { waiting[slot] = encode(frame, delays[frame], slot); }, take);
    }

private:
    static constexpr bool is_indexed = sizeof(P) == 1;

    static std::span<const Color> as_colors(std::span<const P> pixels) {
        return {reinterpret_cast<const Color*>(pixels.data()), pixels.size()};
    }

    Rect whole() const { return Rect::at({}, format_->size); }

    std::vector<int> hundredths() const {
        std::vector<int> delays;
        Time owed{};
        for (const Time duration : format_->durations) {
            owed += duration;
            delays.push_back(static_cast<int>(std::clamp<std::int64_t>((owed.count() + 5000) / 10000, 0, 0xffff)));
            owed -= Time(std::int64_t{delays.back()} * 10000);
        }
        return delays;
    }

    bool is_drawn_over(std::size_t frame) const { return format_->opaque && frame > 0; }

    /// Calls `visit(band, pixels, before)`. `before` is the same band of the frame before, or empty if not wanted.
    template <class Visit>
    void for_each_band(std::size_t frame, Rect area, bool wants_before, Visit visit) const {
        const int rows = std::clamp((256 << 10) / area.width, 8, 128);
        std::vector<P> pixels;
        std::vector<P> before;
        for (int top = area.y; top < area.bottom(); top += rows) {
            const Rect band = Rect{area.x, top, area.width, rows}.intersected(area);
            pixels.resize(band.size().area());
            (*source_)(frame, band, pixels.data(), band.width);
            if (wants_before) {
                before.resize(pixels.size());
                (*source_)(frame - 1, band, before.data(), band.width);
            }
            visit(band, std::span(pixels), std::span<const P>(before));
        }
    }

    /// What stays as it was is left clear, which makes long runs.
    static void clear_unchanged(std::span<P> pixels, std::span<const P> before) {
        P* __restrict now = pixels.data();
        const P* __restrict old = before.data();
        for (std::size_t i = 0, count = before.size(); i < count; ++i) now[i] = now[i] == old[i] ? P{} : now[i];
    }

    void choose_palette() {
        if constexpr (is_indexed) {
            palette_ = format_->palette;
        } else {
            constexpr std::size_t most_samples = 16;
            const std::size_t step = ceil_div(format_->durations.size(), most_samples);
            Quantizer all;
            std::mutex mutex;
            parallel_for(ceil_div(format_->durations.size(), step), [&](std::size_t sample) {
                Quantizer own;
                for_each_band(sample * step, whole(), false,
                              [&](Rect /*band*/, std::span<const P> pixels, std::span<const P> /*before*/) {
                                  own.count(as_colors(pixels));
                              });
                const std::scoped_lock lock(mutex);
                all.absorb(std::move(own));
            });
            palette_ = all.choose_palette();
            quantizers_.assign(std::min(pipeline_slots(), format_->durations.size()), all);
        }
    }

    /// The box around what differs from the frame before. A frame needs at least one pixel.
    Rect changed_part(std::size_t frame) const {
        if (!is_drawn_over(frame)) return whole();
        Rect box;
        for_each_band(frame, whole(), true, [&](Rect band, std::span<const P> pixels, std::span<const P> before) {
            for (int y = 0; y < band.height; ++y) {
                const auto row = pixels.subspan(1UZ * y * band.width, band.width);
                const auto old = before.subspan(1UZ * y * band.width, band.width);
                if (std::memcmp(row.data(), old.data(), row.size_bytes()) == 0) continue;
                const auto left = std::ranges::mismatch(row, old).in1 - row.begin();
                const auto right = row.rend() - std::mismatch(row.rbegin(), row.rend(), old.rbegin()).first;
                box = box.united({static_cast<int>(left), band.y + y, static_cast<int>(right - left), 1});
            }
        });
        return box.empty() ? Rect{0, 0, 1, 1} : box;
    }

    std::string encode(std::size_t frame, int delay, std::size_t slot) {
        const Rect part = changed_part(frame);
        GifFrame out(format_->size, palette_, frame == 0);
        out.start(part, delay, format_->opaque);
        std::vector<std::uint8_t> indexes;
        for_each_band(frame, part, is_drawn_over(frame),
                      [&](Rect /*band*/, std::span<P> pixels, std::span<const P> before) {
                          clear_unchanged(pixels, before);
                          if constexpr (is_indexed) {
                              out.add(pixels);
                          } else {
                              indexes.resize(pixels.size());
                              quantizers_[slot].map(as_colors(pixels), indexes);
                              out.add(indexes);
                          }
                      });
        return out.finish(frame + 1 == format_->durations.size());
    }

    const GifFormat* format_;
    const FrameSource* source_;
    std::vector<Color> palette_;
    std::vector<Quantizer> quantizers_;  ///< One for each slot, since it remembers its answers.
};

}  // namespace

Result<> write_gif(const ByteSink& sink, const GifFormat& format, const FrameSource& source, const Progress& progress) {
    return attempt([&] {
        const Size size = format.size;
        if (size.empty() || format.durations.empty()) refuse("empty-picture", {}, "a picture needs at least one pixel");
        if (std::max(size.width, size.height) > 0xffff || size.area() > limits::gif_pixels)
            refuse("too-large", {}, fmt::format("{}x{} is too large for a GIF", size.width, size.height),
                   "Write a .png with --animate, or use --size.");
        if (format.palette.empty())
            GifJob<std::uint32_t>(format, source).write(sink, progress);
        else
            GifJob<std::uint8_t>(format, source).write(sink, progress);
    });
}

}  // namespace tw
