// The input is a picture of any kind.
#include <tilewright/codec/aseprite.hpp>
#include <tilewright/codec/image_file.hpp>

#include "target.hpp"

namespace tw::fuzz {

namespace {

/// A vast picture is rightly slow.
constexpr std::int64_t most_pixels = 1 << 16;

void play_frames(const Aseprite& art) {
    for (const Aseprite::Tag& tag : art.tags())
        expect(art.frame_at(tag, std::chrono::seconds(7)) < art.durations().size(), "a tag left the frames");
    if (art.sheet_size().area() < most_pixels)
        expect(require(art.sheet()).size() == art.sheet_size(), "a sheet has another size");
}

void decode_both_ways(std::string_view bytes) {
    const Size size = require(probe_image(bytes, "sheet")).size;
    if (size.area() > most_pixels) return;
    const TopDecoder decode_top = top_decoder(std::string(bytes), "sheet");
    Image top;
    const Result<> in_parts = decode_top(top, 1).and_then([&] { return decode_top(top, size.height); });
    const Image whole = require(decode_image(bytes, "sheet"));
    expect(whole.size() == size, "a picture has another size than its header says");
    expect(!in_parts || top == whole, "a picture is another when it is decoded in parts");
}

Result<> decode_picture(std::string_view bytes) {
    return attempt([&] {
        if (const Result<Aseprite> art = Aseprite::read(std::string(bytes), "sheet")) play_frames(*art);
        decode_both_ways(bytes);
    });
}

}  // namespace

Target picture_target() { return {"pictures", decode_picture}; }

}  // namespace tw::fuzz
