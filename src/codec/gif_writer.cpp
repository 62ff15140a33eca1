#include <tilewright/codec/gif_writer.hpp>

#include <algorithm>
#include <array>
#include <bit>

#include <gif_lib.h>

namespace tw {

struct GifWriter::Encoder {
    ByteSink sink;
    Size size;
    bool opaque;
    Result<> status;
    std::vector<std::uint8_t> shown;  ///< The frame before, where the next can be drawn over it.
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif{nullptr,
                                                             [](GifFileType* file) { EGifCloseFile(file, nullptr); }};

    static int write(GifFileType* file, const GifByteType* bytes, int count) {
        auto& encoder = *static_cast<Encoder*>(file->UserData);
        if (encoder.status) encoder.status = encoder.sink({reinterpret_cast<const char*>(bytes), std::size_t(count)});
        return encoder.status ? count : 0;
    }

    /// After the first failure the sink gets nothing more, so the calls that follow do no harm.
    void check(int code) {
        if (status && code != GIF_OK) status = fail("bad-gif", {}, "the GIF could not be encoded");
    }

    void start(std::span<const Color> palette) {
        if (std::max(size.width, size.height) <= longest_side) gif.reset(EGifOpen(this, write, nullptr));
        check(gif ? GIF_OK : GIF_ERROR);
        if (!status) return;
        std::vector<GifColorType> colors(std::bit_ceil(std::max<std::size_t>(palette.size(), 2)));
        std::ranges::transform(palette, colors.begin(), [](Color c) { return GifColorType{c.r, c.g, c.b}; });
        const ColorMapObject table{.ColorCount = static_cast<int>(colors.size()),
                                   .BitsPerPixel = std::countr_zero(colors.size()),
                                   .Colors = colors.data()};
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
        EGifSetGifVersion(gif.get(), true);
        check(EGifPutScreenDesc(gif.get(), size.width, size.height, 8, 0, &table));
        check(EGifPutExtensionLeader(gif.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif.get(), application.size(), application.data()));
        check(EGifPutExtensionBlock(gif.get(), for_ever.size(), for_ever.data()));
        check(EGifPutExtensionTrailer(gif.get()));
    }

    /// The box around what differs from the frame before. A frame needs at least one pixel.
    Rect changed_part(std::span<const std::uint8_t> indexes) const {
        if (shown.empty()) return Rect::at({}, size);
        Rect box;
        for (int y = 0; y < size.height; ++y) {
            const std::size_t start = static_cast<std::size_t>(y) * size.width;
            const auto row = indexes.subspan(start, size.width);
            const auto old = std::span(shown).subspan(start, size.width);
            if (std::ranges::equal(row, old)) continue;
            const auto left = std::ranges::mismatch(row, old).in1 - row.begin();
            const auto right = row.rend() - std::mismatch(row.rbegin(), row.rend(), old.rbegin()).first;
            box = box.united({static_cast<int>(left), y, static_cast<int>(right - left), 1});
        }
        return box.empty() ? Rect{0, 0, 1, 1} : box;
    }

    void add_frame(std::span<const std::uint8_t> indexes, int delay) {
        const GraphicsControlBlock control{
            .DisposalMode = opaque ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND, .DelayTime = delay, .TransparentColor = 0};
        std::array<GifByteType, 4> packed{};
        EGifGCBToExtension(&control, packed.data());
        const Rect part = changed_part(indexes);
        check(EGifPutExtension(gif.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));
        check(EGifPutImageDesc(gif.get(), part.x, part.y, part.width, part.height, false, nullptr));

        std::vector<GifPixelType> line(part.width);
        for (int y = part.y; y < part.bottom() && status; ++y) {
            const std::size_t start = static_cast<std::size_t>(y) * size.width + part.x;
            // What stays as it was is left clear, which makes long runs.
            for (std::size_t x = 0; x < line.size(); ++x)
                line[x] = !shown.empty() && shown[start + x] == indexes[start + x] ? 0 : indexes[start + x];
            check(EGifPutLine(gif.get(), line.data(), part.width));
        }
        if (opaque) shown.assign_range(indexes);
    }
};

GifWriter::GifWriter(ByteSink sink, Size size, std::span<const Color> palette, bool opaque)
    : encoder_(std::make_unique<Encoder>(std::move(sink), size, opaque)) {
    encoder_->start(palette);
}

GifWriter::~GifWriter() = default;

Result<> GifWriter::write(std::span<const std::uint8_t> indexes, Time duration) {
    elapsed_ += duration;
    const std::int64_t delay = std::min<std::int64_t>((elapsed_.count() + 5000) / 10000 - hundredths_written_, 0xffff);
    hundredths_written_ += delay;
    if (encoder_->status) encoder_->add_frame(indexes, static_cast<int>(delay));
    return encoder_->status;
}

Result<> GifWriter::finish() {
    encoder_->gif.reset();
    return encoder_->status;
}

}  // namespace tw
