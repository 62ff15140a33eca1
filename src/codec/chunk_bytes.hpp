// What the writers of PNG chunks share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tw {

std::string big_endian(std::uint64_t number, int bytes = 4);
/// The four bytes that end a chunk.
std::string chunk_crc(std::string_view type, std::string_view data);
/// A seal's sum, from 0, after one more chunk that ends in `crc`.
std::uint32_t seal_with(std::uint32_t seal, std::string_view crc);

}  // namespace tw
