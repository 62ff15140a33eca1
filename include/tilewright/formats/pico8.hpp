// A PICO-8 cart as a source of art for a game: its sprites, their flags, its map and the palette.
//
//     const auto cart = tw::pico8::load_cart("rally.p8");
//     const tw::Image car = cart->sprite(16, {2, 2});
//     const tw::Image ghost = cart->sprite(16, {2, 2}, tw::pico8::Palette{}.with(8, 12));
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <tilewright/core/file.hpp>
#include <tilewright/world/map.hpp>

namespace tw::pico8 {

inline constexpr int sprite_side = 8;
inline constexpr int sprite_count = 256;
inline constexpr Size sheet_size{128, 128};
inline constexpr Size screen_size{128, 128};
inline constexpr CellRect map_cells{0, 0, 128, 64};
/// From this row down, the map is the same memory as sprites 128 to 255.
inline constexpr int first_shared_row = 32;

/// Colours 0 to 15, and the display palette's 128 to 143. Other numbers wrap as they do in PICO-8.
constexpr Color color(int number) {
    constexpr std::array<std::uint32_t, 32> hex{
        0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8, 0xff004d, 0xffa300, 0xffec27,
        0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa, 0x291814, 0x111d35, 0x422136, 0x125359, 0x742f29, 0x49333b,
        0xa28879, 0xf3ef7d, 0xbe1250, 0xff6c24, 0xa8e72e, 0x00b543, 0x065ab5, 0x754665, 0xff6e59, 0xff9d81};
    return Color::rgb(hex[(number & 15) + (number & 128) / 8]);
}

/// How the sheet's 16 colours are drawn. It starts as PICO-8 does: each as itself, and 0 not at all.
class Palette {
public:
    /// As after `pal(from, to)`.
    [[nodiscard]] constexpr Palette with(int from, int to) const {
        Palette changed = *this;
        changed.shown_[from & 15] = static_cast<std::uint8_t>(to);
        return changed;
    }
    /// As after `palt(number, transparent)`.
    [[nodiscard]] constexpr Palette with_transparent(int number, bool transparent = true) const {
        Palette changed = *this;
        changed.transparent_[number & 15] = transparent;
        return changed;
    }
    constexpr Color operator[](int number) const {
        return transparent_[number & 15] ? Color{} : color(shown_[number & 15]);
    }

private:
    std::array<std::uint8_t, 16> shown_{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    std::array<bool, 16> transparent_{true};
};

struct Cart {
    /// Addresses 0 to 0x30ff: sprites, map and flags.
    using Memory = std::array<std::uint8_t, 0x3100>;
    Memory memory{};

    /// `sget`, `mget` and `fget`. Whatever lies outside is 0.
    std::uint8_t pixel(Point at) const;
    std::uint8_t sprite_at(Cell cell) const;
    std::uint8_t flags(int sprite) const;
    /// `sset`, `mset` and `fset`. They ignore what lies outside.
    void set_pixel(Point at, std::uint8_t number);
    void set_sprite_at(Cell cell, std::uint8_t sprite);
    void set_flags(int sprite, std::uint8_t flags);

    Image sheet(const Palette& palette = {}) const;
    /// What `spr` draws: a block of `extent` sprites whose top left is sprite `number`.
    Image sprite(int number, Size extent = {1, 1}, const Palette& palette = {}) const;
    /// Tile n is sprite n, with its flags in `Traits::flags`. A sprite with any of `solid_flags` blocks.
    Tileset tileset(const Palette& palette = {}, std::uint8_t solid_flags = 1) const;
    /// One layer, named `map`, in which a tile's id is its sprite's number.
    Map map(const Palette& palette = {}, std::uint8_t solid_flags = 1) const;

    friend bool operator==(const Cart&, const Cart&) = default;
};

/// Reads a `.p8` or a `.p8.png`.
[[nodiscard]] Result<Cart> load_cart(const File& file);
[[nodiscard]] Result<Cart> load_cart(std::string_view path);

}  // namespace tw::pico8
