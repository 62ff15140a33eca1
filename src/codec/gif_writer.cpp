#include <tilewright/codec/gif_writer.hpp>

#include <algorithm>

#include <cgif.h>

namespace tw {

struct GifWriter::Encoder {
    ByteSink sink;
    bool opaque;
    Result<> status;
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif{nullptr, cgif_close};

    static int write(void* context, const std::uint8_t* bytes, std::size_t count) {
        auto& encoder = *static_cast<Encoder*>(context);
        if (encoder.status) encoder.status = encoder.sink({reinterpret_cast<const char*>(bytes), count});
        return encoder.status ? 0 : -1;
    }

    Result<> outcome(int code) const {
        if (status && code != CGIF_OK) return fail("bad-gif", {}, "the GIF could not be encoded");
        return status;
    }
};

GifWriter::GifWriter(ByteSink sink, Size size, std::span<const Color> palette, bool opaque)
    : encoder_(std::make_unique<Encoder>(std::move(sink), opaque)) {
    std::vector<std::uint8_t> channels;
    for (const Color color : palette) channels.insert(channels.end(), {color.r, color.g, color.b});
    CGIF_Config config{};
    config.pGlobalPalette = channels.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.size());
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | (opaque ? 0 : CGIF_ATTR_HAS_TRANSPARENCY);
    config.width = static_cast<std::uint16_t>(size.width);
    config.height = static_cast<std::uint16_t>(size.height);
    config.numLoops = CGIF_INFINITE_LOOP;
    config.pWriteFn = Encoder::write;
    config.pContext = encoder_.get();
    if (std::max(size.width, size.height) <= longest_side) encoder_->gif.reset(cgif_newgif(&config));
}

GifWriter::~GifWriter() = default;

Result<> GifWriter::write(std::span<const std::uint8_t> indexes, Time duration) {
    if (!encoder_->gif) return encoder_->outcome(CGIF_ERROR);
    elapsed_ += duration;
    const std::int64_t delay = std::min<std::int64_t>((elapsed_.count() + 5000) / 10000 - hundredths_written_, 0xffff);
    hundredths_written_ += delay;
    CGIF_FrameConfig frame{};
    frame.pImageData = const_cast<std::uint8_t*>(indexes.data());
    frame.delay = static_cast<std::uint16_t>(delay);
    frame.genFlags = encoder_->opaque ? CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW : 0;
    return encoder_->outcome(cgif_addframe(encoder_->gif.get(), &frame));
}

Result<> GifWriter::finish() {
    return encoder_->outcome(encoder_->gif ? cgif_close(encoder_->gif.release()) : CGIF_ERROR);
}

}  // namespace tw
