// The containers of a cart, each of which keeps its source so that only what changed is written anew.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/formats/pico8.hpp>
#include <tilewright/world/cell_rules.hpp>

namespace tw::pico8 {

inline constexpr int map_address = 0x2000;
inline constexpr int flags_address = 0x3000;
inline constexpr std::string_view text_signature = "pico-8 cartridge";
inline constexpr Size png_size{160, 205};

/// Its code, its sound or another of the sections that are not in `Cart`.
struct CartPart {
    std::string name;
    std::string text;  ///< Line feeds lie between its lines, and nothing blank at its end.

    friend bool operator==(const CartPart&, const CartPart&) = default;
};

struct CartContent {
    Cart cart;
    int version = 0;
    std::vector<CartPart> parts;
};

class CartFile {
public:
    virtual ~CartFile() = default;

    const Cart& cart() const { return cart_; }
    int version() const { return version_; }
    const Findings& faults() const { return faults_; }
    virtual std::vector<CartPart> parts() const = 0;

    /// The file with this in place of its own. Throws a Refusal for what it cannot hold.
    virtual std::string encode(const CartContent& edited) const = 0;

protected:
    Cart cart_;
    int version_ = 0;
    Findings faults_;
};

inline std::string_view without_blank_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// These throw a Refusal for a damaged file.
std::unique_ptr<CartFile> read_text_cart(std::string bytes, const std::string& name);
std::unique_ptr<CartFile> read_png_cart(std::string bytes, const std::string& name);
std::unique_ptr<CartFile> read_rom_cart(std::string bytes, const std::string& name);

inline std::unique_ptr<CartFile> read_cart_file(std::string bytes, const File& file) {
    if (bytes.starts_with(png_signature)) return read_png_cart(std::move(bytes), file.display());
    return (file.extension() == ".rom" ? read_rom_cart : read_text_cart)(std::move(bytes), file.display());
}

/// Keeps the sheet, as drawn with this palette, in step with the lower half of the map.
std::shared_ptr<const CellRules> cart_rules(const Palette& palette);

}  // namespace tw::pico8
