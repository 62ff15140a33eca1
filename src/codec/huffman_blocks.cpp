// ISA-L makes the codes and the block's header, but has no call that takes tokens.
#include "huffman_blocks.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <isa-l/igzip_lib.h>

namespace tw {

namespace {

static_assert(IGZIP_DECODE_OFFSET == 0);
constexpr std::uint32_t end_of_block = 256;

isal_hufftables tables_for(std::span<const Token> tokens) {
    std::array<std::uint32_t, token::symbol_count> firsts{};
    std::array<std::uint32_t, token::symbol_count> seconds{};
    for (const Token t : tokens) {
        ++firsts[token::first_symbol(t)];
        ++seconds[token::second_symbol(t)];
    }

    isal_huff_histogram counts;
    std::ranges::fill(counts.lit_len_histogram, 0);
    counts.lit_len_histogram[end_of_block] = 1;
    for (std::uint32_t i = 0; i < 256; ++i) {
        counts.lit_len_histogram[i] = firsts[i] + seconds[i];
        // A length's code is its three leading bits and how many follow them, but the longest has its own.
        const std::uint32_t extra = std::bit_width(i | 4) - 3;
        const std::uint32_t code = i == 255 ? 28 : 4 * extra + (i >> extra);
        counts.lit_len_histogram[end_of_block + 1 + code] += firsts[token::first_length + i];
    }
    std::copy_n(&seconds[token::first_distance], ISAL_DEF_DIST_SYMBOLS, counts.dist_histogram);

    isal_hufftables tables;
    isal_create_hufftables_subset(&tables, &counts);
    return tables;
}

struct SymbolCode {
    std::uint32_t bits = 0;
    std::uint16_t length = 0;
    std::uint16_t length_with_extra = 0;
};

struct SymbolCodes {
    explicit SymbolCodes(const isal_hufftables& tables) {
        for (std::uint32_t i = 0; i < 256; ++i) {
            first[i] = second[i] = {tables.lit_table[i], tables.lit_table_sizes[i], tables.lit_table_sizes[i]};
            first[token::first_length + i] = {tables.len_table[i] >> 5,
                                              static_cast<std::uint16_t>(tables.len_table[i] & 31)};
        }
        for (int i = 0; i < ISAL_DEF_DIST_SYMBOLS; ++i)
            second[token::first_distance + i] = {
                tables.dcodes[i], tables.dcodes_sizes[i],
                static_cast<std::uint16_t>(tables.dcodes_sizes[i] + std::max(i / 2 - 1, 0))};
    }

    std::array<SymbolCode, token::symbol_count> first;
    std::array<SymbolCode, token::symbol_count> second;
};

struct BitCursor {
    char* next;
    std::uint64_t waiting;
    std::uint32_t waiting_count;

    /// Up to 56 bits. Writes eight bytes, and moves past those that are whole.
    void put(std::uint64_t bits, std::uint32_t count) {
        waiting |= bits << waiting_count;
        waiting_count += count;
        std::memcpy(next, &waiting, sizeof waiting);
        next += waiting_count / 8;
        waiting >>= waiting_count & 56;
        waiting_count %= 8;
    }
};

}  // namespace

void HuffmanBlocks::write(std::span<const Token> tokens, std::string& out) {
    const isal_hufftables tables = tables_for(tokens);
    const SymbolCodes codes(tables);
    constexpr std::size_t tokens_at_once = 2048;
    constexpr std::size_t most_token_bytes = 6;
    std::array<char, ISAL_DEF_MAX_HDR_SIZE + (tokens_at_once + 2) * most_token_bytes> buffer;
    BitCursor cursor{buffer.data(), waiting_, waiting_count_};

    // The header's first bit says that this block is the last one.
    cursor.put(tables.deflate_hdr[0] & ~1U, 8);
    for (std::uint32_t i = 1; i < tables.deflate_hdr_count; ++i) cursor.put(tables.deflate_hdr[i], 8);
    cursor.put(tables.deflate_hdr[tables.deflate_hdr_count], tables.deflate_hdr_extra_bits);

    for (std::size_t done = 0; done < tokens.size(); done += tokens_at_once) {
        for (const Token t : tokens.subspan(done, std::min(tokens_at_once, tokens.size() - done))) {
            const SymbolCode& first = codes.first[token::first_symbol(t)];
            const SymbolCode& second = codes.second[token::second_symbol(t)];
            cursor.put(first.bits | std::uint64_t{second.bits | token::extra_bits(t) << second.length} << first.length,
                       first.length + second.length_with_extra);
        }
        out.append(buffer.data(), std::exchange(cursor.next, buffer.data()));
    }
    cursor.put(tables.lit_table[end_of_block], tables.lit_table_sizes[end_of_block]);
    out.append(buffer.data(), cursor.next);
    waiting_ = cursor.waiting;
    waiting_count_ = cursor.waiting_count;
}

void HuffmanBlocks::finish(std::string& out) {
    constexpr std::uint32_t stored_header_bits = 3;
    out += static_cast<char>(waiting_);
    if (waiting_count_ + stored_header_bits > 8) out += '\0';
    out.append({0, 0, '\xff', '\xff'});
    *this = {};
}

}  // namespace tw
