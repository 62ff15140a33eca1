// Changes to an input that changing its bytes at random would seldom make.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <random>

#include <zlib.h>

#include <tilewright/codec/png_chunks.hpp>

namespace tw::fuzz {

namespace {

/// Replaces a few of the numbers written in `text`.
std::string with_extreme_numbers(std::string text, unsigned seed) {
    constexpr std::array extremes{"0",         "-1",        "1",          "255",        "2048",        "16384",
                                  "-16384",    "65536",     "524288",     "1048576",    "-1048576",    "16777215",
                                  "-16777216", "134217728", "-134217728", "2147483647", "-2147483648", "4294967295",
                                  "0.5",       "0.001",     "1e-300",     "1e300"};
    constexpr std::string_view digits = "0123456789";
    std::minstd_rand random(seed);
    for (auto left = 1 + random() % 3; left > 0; --left) {
        const std::size_t inside = text.find_first_of(digits, random() % (text.size() + 1));
        if (inside == std::string::npos) continue;
        const std::size_t start = text.find_last_not_of("0123456789.-", inside) + 1;
        text.replace(start, text.find_first_not_of(digits, inside) - start, extremes[random() % extremes.size()]);
    }
    return text;
}

void mend_checksums(std::uint8_t* data, std::size_t size) {
    const std::string_view png(reinterpret_cast<const char*>(data), size);
    if (!png.starts_with(png_signature)) return;
    for (const PngChunk chunk : png_chunks(png, {}).value_or({})) {
        std::uint8_t* summed = data + (chunk.type().data() - png.data());
        const std::size_t length = chunk.type().size() + chunk.data().size();
        const std::uint32_t sum = std::byteswap(static_cast<std::uint32_t>(crc32_z(0, summed, length)));
        std::memcpy(summed + length, &sum, sizeof sum);
    }
}

}  // namespace

}  // namespace tw::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    const bool is_text = std::all_of(data, data + size, [](std::uint8_t byte) { return byte >= '\t'; });
    if (is_text && seed % 2 == 0)
        return tw::fuzz::with_extreme_numbers({data, data + size}, seed).copy(reinterpret_cast<char*>(data), room);
    size = LLVMFuzzerMutate(data, size, room);
    tw::fuzz::mend_checksums(data, size);
    return size;
}
// NOLINTEND(readability-identifier-naming)
