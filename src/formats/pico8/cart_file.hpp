// The containers of a cart, each of which keeps its source so that only the memory is written anew.
#pragma once

#include <memory>
#include <string>

#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/formats/pico8.hpp>
#include <tilewright/world/cell_rules.hpp>

namespace tw::pico8 {

inline constexpr int map_address = 0x2000;
inline constexpr int flags_address = 0x3000;
inline constexpr std::string_view text_signature = "pico-8 cartridge";
inline constexpr Size png_size{160, 205};

class CartFile {
public:
    virtual ~CartFile() = default;

    const Cart& cart() const { return cart_; }
    int version() const { return version_; }
    const Findings& faults() const { return faults_; }

    /// The file with this memory in place of its own.
    virtual std::string encode(const Cart& edited) const = 0;
    /// Its code, sound and whatever else is not in `Cart`.
    virtual Properties other_parts() const = 0;

protected:
    Cart cart_;
    int version_ = 0;
    Findings faults_;
};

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
