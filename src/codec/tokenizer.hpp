// Finding the repeats in rows of tile art.
#pragma once

#include <array>
#include <cstdint>

#include "row_window.hpp"
#include "token.hpp"

namespace tw {

/// The bytes from `start` to `end` of a window repeat those `distance` before them.
struct Repeat {
    std::uint32_t start;
    std::uint32_t end;
    std::uint32_t distance;
};

/// What is remembered from one lot of a band's rows to the next.
struct RepeatMemory {
    static constexpr int hash_bits = 12;
    /// By hash, the low bits of the place where something was last seen. It is only a hint, and always checked.
    using Places = std::array<std::uint16_t, 1 << hash_bits>;

    Places pixels{};
    Places pairs{};
    Places stretches{};
    std::uint32_t period = 1;  ///< Of the last pattern that repeated itself: the width of a tile, as a rule.
};

/// How many repeats, and how many tokens, that many bytes can need room for.
constexpr std::size_t most_repeats(std::size_t bytes) { return bytes / token::shortest_copy + 2; }
constexpr std::size_t most_tokens(std::size_t bytes) { return bytes / 2 + 16; }

/// Writes tokens for the window's pending rows, and gives their end. A pixel has 1, 3 or 4 bytes.
Token* tokenize(const RowWindow& window, int pixel_bytes, RepeatMemory& memory, Repeat* scratch, Token* out);

}  // namespace tw
