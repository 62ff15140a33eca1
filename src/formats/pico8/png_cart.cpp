// The `.p8.png` container: each pixel's four channels carry one byte of the cart in their two lowest bits.
#include <algorithm>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

#include "cart_file.hpp"
#include "rom.hpp"

namespace tw::pico8 {

namespace {

std::uint8_t hidden_byte(Color c) {
    return static_cast<std::uint8_t>((c.a & 3) << 6 | (c.r & 3) << 4 | (c.g & 3) << 2 | (c.b & 3));
}

Color hiding(Color c, std::uint8_t byte) {
    const auto with = [&](std::uint8_t channel, int shift) {
        return static_cast<std::uint8_t>((channel & ~3) | (byte >> shift & 3));
    };
    return {with(c.r, 4), with(c.g, 2), with(c.b, 0), with(c.a, 6)};
}

class PngCart final : public CartFile {
public:
    PngCart(std::string bytes, const std::string& name)
        : bytes_(std::move(bytes)), chunks_(require(png_chunks(bytes_, name))) {
        const auto [size, has_alpha] = require(probe_image(bytes_, name));
        constexpr const char* remedy = "Resizing or converting a cart's picture destroys it. Get the original file.";
        if (size != png_size)
            refuse("bad-cart", {name}, fmt::format("the picture is {}x{}; a cart is 160x205", size.width, size.height),
                   remedy);
        if (!has_alpha) refuse("bad-cart", {name}, "the picture has lost the alpha channel that a cart needs", remedy);
        picture_ = require(decode_image(bytes_, name));
        std::vector<std::uint8_t> hidden;
        for (const Color pixel : picture_.pixels()) hidden.push_back(hidden_byte(pixel));
        rom_ = Rom(std::move(hidden));
        cart_ = rom_.cart();
        version_ = rom_.version();
        if (!rom_.matches_checksum())
            faults_.push_back(
                {Severity::error, "bad-checksum", {name}, "the cart does not match its own checksum", remedy});
    }

    std::string encode(const CartContent& edited) const override {
        Image picture = picture_;
        std::ranges::transform(picture.pixels(), rom_.with(edited).bytes(), picture.pixels().begin(), hiding);

        const std::string fresh = picture == picture_ ? bytes_ : encode_png(picture);
        return with_pixels_of(require(png_chunks(fresh, {})));
    }

    std::vector<CartPart> parts() const override { return rom_.parts(); }

private:
    /// The file's own chunks, and whatever follows them, around the header and the pixels of another PNG.
    std::string with_pixels_of(const std::vector<PngChunk>& fresh) const {
        constexpr std::array<std::string_view, 5> tied_to_header{"PLTE", "tRNS", "sBIT", "bKGD", "hIST"};
        const bool same_header = fresh.front().whole == chunks_.front().whole;
        std::string png(png_signature);
        png += fresh.front().whole;
        bool pixels_written = false;
        for (const PngChunk& chunk : std::span(chunks_).subspan(1)) {
            if (chunk.type() != "IDAT") {
                if (same_header || !std::ranges::contains(tied_to_header, chunk.type())) png += chunk.whole;
            } else if (!std::exchange(pixels_written, true)) {
                for (const PngChunk& data : fresh)
                    if (data.type() == "IDAT") png += data.whole;
            }
        }
        const std::string_view end = chunks_.back().whole;
        return png.append(bytes_, end.data() + end.size() - bytes_.data());
    }

    std::string bytes_;
    std::vector<PngChunk> chunks_;
    Image picture_;
    Rom rom_{{}};
};

}  // namespace

std::unique_ptr<CartFile> read_png_cart(std::string bytes, const std::string& name) {
    return std::make_unique<PngCart>(std::move(bytes), name);
}

}  // namespace tw::pico8
