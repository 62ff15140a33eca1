// A cart as it lies in memory, which is what both binary containers hold.
#pragma once

#include <span>
#include <vector>

#include "cart_file.hpp"

namespace tw::pico8 {

class Rom {
public:
    static constexpr std::size_t code_address = 0x4300;
    /// A version and a checksum may follow this many bytes.
    static constexpr std::size_t size = 0x8000;

    /// Whatever is missing up to `size` is 0.
    explicit Rom(std::vector<std::uint8_t> bytes);

    const std::vector<std::uint8_t>& bytes() const { return bytes_; }
    Cart cart() const;
    /// 0 if it does not say.
    int version() const { return bytes_.size() > size ? bytes_[size] : 0; }
    /// True also if it has no checksum.
    bool matches_checksum() const;
    /// Its code, and its sound effects and music as rows of hex digits.
    std::vector<CartPart> parts() const;
    /// With a checksum to match, if it had one.
    Rom with(const CartContent& content) const;

private:
    /// Empty if there is none.
    std::span<const std::uint8_t> stored_checksum() const;

    std::vector<std::uint8_t> bytes_;
};

}  // namespace tw::pico8
