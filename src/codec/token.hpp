// One step of a deflate stream before it has Huffman codes: a copy, or one or two literal bytes.
#pragma once

#include <bit>
#include <cstdint>

namespace tw {

/// Every kind has two symbols and some extra bits, so that coding one takes no branch.
enum class Token : std::uint32_t {};

namespace token {

inline constexpr std::uint32_t shortest_copy = 3;
inline constexpr std::uint32_t longest_copy = 258;

/// Either symbol is a literal if it is below 256. Above that, the first is a length and the second a distance code.
inline constexpr int symbol_bits = 9;
inline constexpr std::uint32_t symbol_count = 1 << symbol_bits;
inline constexpr std::uint32_t first_length = 256;
inline constexpr std::uint32_t nothing = 256;
inline constexpr std::uint32_t first_distance = 257;

constexpr std::uint32_t first_symbol(Token t) { return static_cast<std::uint32_t>(t) % symbol_count; }
constexpr std::uint32_t second_symbol(Token t) { return static_cast<std::uint32_t>(t) / symbol_count % symbol_count; }
constexpr std::uint32_t extra_bits(Token t) { return static_cast<std::uint32_t>(t) >> 2 * symbol_bits; }

constexpr Token literal(std::uint8_t byte) { return Token{byte | nothing << symbol_bits}; }

/// RFC 1951, 3.2.5: a distance's code is its two leading bits and how many follow them.
constexpr Token copy(std::uint32_t length, std::uint32_t distance) {
    const std::uint32_t value = distance - 1;
    const std::uint32_t extra = std::bit_width(value | 2) - 2;
    return Token{(first_length + length - shortest_copy) |
                 (first_distance + 2 * extra + (value >> extra)) << symbol_bits |
                 (value & ((1U << extra) - 1)) << 2 * symbol_bits};
}

}  // namespace token

}  // namespace tw
