// What the game's binary files have in common.
#pragma once

#include <string>
#include <string_view>

#include <tilewright/core/byte_reader.hpp>
#include <tilewright/core/text.hpp>

namespace tw::celeste {

/// The game reads counts as signed 16-bit numbers.
inline constexpr std::size_t most_count = 32767;

/// A length in groups of seven bits, then that many bytes.
std::string_view read_string(ByteReader& reader);

/// Pairs of a count and a byte.
std::string pack_runs(std::string_view bytes);

}  // namespace tw::celeste
