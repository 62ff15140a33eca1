// The `.p8.png` container: each pixel's four channels carry one byte of the cart in their two lowest bits.
#include <algorithm>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

#include "cart_file.hpp"
#include "sha1.hpp"

namespace tw::pico8 {

namespace {

constexpr std::size_t code_address = 0x4300;
constexpr std::size_t version_address = 0x8000;
constexpr std::size_t checksum_address = 0x8006;

using Rom = std::vector<std::uint8_t>;

std::uint8_t hidden_byte(Color c) {
    return static_cast<std::uint8_t>((c.a & 3) << 6 | (c.r & 3) << 4 | (c.g & 3) << 2 | (c.b & 3));
}

Color hiding(Color c, std::uint8_t byte) {
    const auto with = [&](std::uint8_t channel, int shift) {
        return static_cast<std::uint8_t>((channel & ~3) | (byte >> shift & 3));
    };
    return {with(c.r, 4), with(c.g, 2), with(c.b, 0), with(c.a, 6)};
}

auto checksum_of(const Rom& rom) { return sha1(std::span(rom).first(version_address)); }

/// Rows of hex digits, leaving out the zeros at the end.
List hex_rows(std::span<const std::uint8_t> bytes, std::size_t per_row) {
    while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
    List rows;
    for (std::size_t at = 0; at < bytes.size(); at += per_row) {
        std::string row;
        for (const std::uint8_t byte : bytes.subspan(at, std::min(per_row, bytes.size() - at)))
            row += fmt::format("{:02x}", byte);
        rows.emplace_back(std::move(row));
    }
    return rows;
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
        for (const Color pixel : picture_.pixels()) rom_.push_back(hidden_byte(pixel));
        std::copy_n(rom_.begin(), cart_.memory.size(), cart_.memory.begin());
        version_ = rom_[version_address];
        if (has_checksum() && !std::ranges::equal(stored_checksum(), checksum_of(rom_)))
            faults_.push_back(
                {Severity::error, "bad-checksum", {name}, "the cart does not match its own checksum", remedy});
    }

    std::string encode(const Cart& edited) const override {
        Rom rom = rom_;
        std::ranges::copy(edited.memory, rom.begin());
        if (rom != rom_ && has_checksum()) std::ranges::copy(checksum_of(rom), rom.begin() + checksum_address);
        Image picture = picture_;
        std::ranges::transform(picture.pixels(), rom, picture.pixels().begin(), hiding);

        const std::string fresh = picture == picture_ ? bytes_ : encode_png(picture);
        return with_pixels_of(require(png_chunks(fresh, {})));
    }

    Properties other_parts() const override {
        const auto part = [&](std::size_t begin, std::size_t end) {
            return std::span(rom_).subspan(begin, end - begin);
        };
        return {{"code", hex_rows(part(code_address, version_address), 64)},
                {"sfx", hex_rows(part(0x3200, code_address), 68)},
                {"music", hex_rows(part(0x3100, 0x3200), 4)}};
    }

private:
    std::span<const std::uint8_t> stored_checksum() const { return std::span(rom_).subspan(checksum_address, 20); }
    bool has_checksum() const {
        return std::ranges::any_of(stored_checksum(), [](std::uint8_t byte) { return byte != 0; });
    }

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
    Rom rom_;
};

}  // namespace

std::unique_ptr<CartFile> read_png_cart(std::string bytes, const std::string& name) {
    return std::make_unique<PngCart>(std::move(bytes), name);
}

}  // namespace tw::pico8
