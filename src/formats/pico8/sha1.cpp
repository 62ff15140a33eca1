#include "sha1.hpp"

#include <bit>
#include <vector>

namespace tw::pico8 {

namespace {

using Sha1State = std::array<std::uint32_t, 5>;

void absorb(Sha1State& state, std::span<const std::uint8_t> block) {
    std::array<std::uint32_t, 80> words{};
    for (int i = 0; i < 64; ++i) words[i / 4] = words[i / 4] << 8 | block[i];
    for (int i = 16; i < 80; ++i) words[i] = std::rotl(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);

    constexpr std::array<std::uint32_t, 4> constants{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
    Sha1State working = state;
    for (int i = 0; i < 80; ++i) {
        const auto [a, b, c, d, e] = working;
        const std::array<std::uint32_t, 4> mixes{(b & c) | (~b & d), b ^ c ^ d, (b & c) | (b & d) | (c & d), b ^ c ^ d};
        working = {std::rotl(a, 5) + mixes[i / 20] + e + constants[i / 20] + words[i], a, std::rotl(b, 30), c, d};
    }
    for (int i = 0; i < 5; ++i) state[i] += working[i];
}

}  // namespace

std::array<std::uint8_t, 20> sha1(std::span<const std::uint8_t> bytes) {
    std::vector<std::uint8_t> padded(bytes.begin(), bytes.end());
    padded.push_back(0x80);
    padded.resize((padded.size() + 8 + 63) / 64 * 64);
    for (int i = 0; i < 8; ++i)
        padded[padded.size() - 1 - i] = static_cast<std::uint8_t>(std::uint64_t{bytes.size()} * 8 >> 8 * i);

    Sha1State state{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    for (std::size_t at = 0; at < padded.size(); at += 64) absorb(state, std::span(padded).subspan(at, 64));
    std::array<std::uint8_t, 20> digest{};
    for (int i = 0; i < 20; ++i) digest[i] = static_cast<std::uint8_t>(state[i / 4] >> (24 - i % 4 * 8));
    return digest;
}

}  // namespace tw::pico8
