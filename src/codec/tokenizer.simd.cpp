// zlib finds good repeats by trying a hundred places at every byte. Knowing that the bytes are tiles, a few places at
// every pixel do as well: the pixel to the left, the row above, the last sight of the next two pixels, and the last
// sight of a stretch about as long as a tile's row.
#include "tokenizer.hpp"

#include <bit>
#include <cstring>

#include <tilewright/core/vector_unit.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tokenizer.simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::tokenizer::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Bytes are compared this many at a time on every processor, so that all write the same file.
constexpr std::uint32_t glance = 32;

/// Bit i says whether `at[i]` differs from the byte `distance` before it.
HWY_INLINE std::uint64_t differences(const std::uint8_t* at, std::uint32_t distance) {
    const hn::CappedTag<std::uint8_t, glance> d;
    std::uint32_t equal = 0;
    HWY_UNROLL(2)
    for (std::size_t i = 0; i < glance; i += hn::Lanes(d)) {
        std::uint64_t bits = 0;
        hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, at + i), hn::LoadU(d, at + i - distance)),
                          reinterpret_cast<std::uint8_t*>(&bits));
        equal |= static_cast<std::uint32_t>(bits) << i;
    }
    return ~equal;
}

/// How many bytes from `at` on repeat, and how many before it, up to a glance.
HWY_INLINE std::uint32_t glance_ahead(const std::uint8_t* at, std::uint32_t distance) {
    return std::countr_zero(differences(at, distance) | std::uint64_t{1} << glance);
}
HWY_INLINE std::uint32_t glance_back(const std::uint8_t* at, std::uint32_t distance) {
    return std::countl_zero(differences(at - glance, distance) << glance | 1U << (glance - 1));
}

HWY_INLINE std::uint32_t repeat_length(const std::uint8_t* at, std::uint32_t distance, std::uint32_t most) {
    const hn::CappedTag<std::uint8_t, 64> d;
    for (std::uint32_t length = 0; length < most; length += hn::Lanes(d)) {
        const auto differs = hn::Ne(hn::LoadU(d, at + length), hn::LoadU(d, at + length - distance));
        if (!hn::AllFalse(d, differs))
            return std::min<std::uint32_t>(most, length + hn::FindKnownFirstTrue(d, differs));
    }
    return most;
}

HWY_INLINE std::uint64_t word_at(const std::uint8_t* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
}

/// Of a long stretch, only the two ends count.
template <int Bytes>
HWY_INLINE std::size_t hash_of(const std::uint8_t* at) {
    constexpr std::uint64_t odd = 0xcf1bbcdcb7a56463;
    constexpr int shift = 64 - RepeatMemory::hash_bits;
    if constexpr (Bytes <= 8)
        return word_at(at) * (odd << (64 - 8 * Bytes)) >> shift;
    else
        return (word_at(at) * 0x9e3779b185ebca87 + word_at(at + Bytes - 8) * odd) >> shift;
}

/// Goes through the pending rows and lists their repeats, of any length.
template <std::uint32_t Pixel>
class Search {
public:
    HWY_INLINE Search(const RowWindow& window, RepeatMemory& memory, Repeat* out)
        : data_(window.data()),
          end_(window.end()),
          row_size_(window.row_size()),
          dropped_(window.dropped()),
          memory_(&memory),
          out_(out) {}

    HWY_INLINE Repeat* run(std::uint32_t first) {
        std::uint32_t at = std::max(first, Pixel);
        for (std::uint32_t row = first; row < end_; row += row_size_) {
            const std::uint32_t row_end = row + row_size_;
            if (at < row_end) at += (row_end - at) % Pixel;
            const bool plain_colours = Pixel > 1 && data_[row] == 0;
            while (at < row_end) at += step(at, plain_colours);
        }
        return out_;
    }

private:
    static constexpr std::uint32_t pair = std::max(2 * Pixel, 4U);
    static constexpr int stretch = Pixel == 1 ? 16 : 64;
    /// Inside a repeat, a stretch is remembered this often. What is not would soon be out of reach.
    static constexpr std::uint32_t spacing = 16 * Pixel;

    template <int Bytes>
    HWY_INLINE void remember(RepeatMemory::Places& places, std::uint32_t at) const {
        places[hash_of<Bytes>(data_ + at)] = static_cast<std::uint16_t>(dropped_ + at);
    }

    /// The distance to the last sight of these bytes, which are then remembered here.
    template <int Bytes>
    HWY_INLINE std::uint32_t recall(RepeatMemory::Places& places, std::uint32_t at) const {
        const std::uint32_t seen = places[hash_of<Bytes>(data_ + at)];
        remember<Bytes>(places, at);
        return std::min((dropped_ + at - 1 - seen) % RowWindow::reach + 1, at);
    }

    /// Gives how far to go on.
    HWY_INLINE std::uint32_t step(std::uint32_t at, bool plain_colours) {
        // The longest wins, and then the nearest. As one number, they are compared without a branch.
        const auto rank = [&](std::uint32_t distance)
                              HWY_ATTR { return glance_ahead(data_ + at, distance) << 16 | (0xffff - distance); };
        const std::uint32_t to_stretch = recall<stretch>(memory_->stretches, at);
        const std::uint32_t best =
            std::max(std::max(rank(Pixel), rank(recall<pair>(memory_->pairs, at))), rank(to_stretch));
        Repeat found{at, at + (best >> 16), 0xffff - (best & 0xffff)};

        // An index or a filtered pixel is small numbers, which cost less than pointing to it does.
        if (best >> 16 < (plain_colours ? 4 : pair)) {
            if (plain_colours) try_lone_pixel(at);
            return Pixel;
        }
        remember<pair>(memory_->pairs, at + Pixel);
        if (best >> 16 == glance) found = followed(found, to_stretch);
        *out_++ = found;
        return (found.end - at + Pixel - 1) / Pixel * Pixel;
    }

    HWY_INLINE void try_lone_pixel(std::uint32_t at) {
        const std::uint32_t distance = recall<Pixel>(memory_->pixels, at);
        *out_ = {at, at + Pixel, distance};
        out_ += (word_at(data_ + at) ^ word_at(data_ + at - distance)) << (64 - 8 * Pixel) == 0 ? 1 : 0;
    }

    /// Follows a repeat to its end, and takes a rival instead if that is longer or much nearer.
    HWY_INLINE Repeat followed(Repeat found, std::uint32_t to_stretch) {
        const std::uint32_t at = found.start;
        std::uint32_t length = repeat_length(data_ + at, found.distance, end_ - at);
        const auto worth = [](std::uint32_t bytes, std::uint32_t distance) {
            return static_cast<int>(std::min(bytes, token::longest_copy)) - static_cast<int>(std::bit_width(distance));
        };
        const auto challenge = [&](std::uint32_t distance) HWY_ATTR {
            if (distance == found.distance || (length >= token::longest_copy && distance > found.distance)) return;
            const std::uint32_t rival = repeat_length(data_ + at, distance, end_ - at);
            if (rival < glance || worth(rival, distance) <= worth(length, found.distance)) return;
            length = rival;
            found.distance = distance;
        };
        challenge(to_stretch);
        if (row_size_ <= std::min(at, RowWindow::reach)) challenge(row_size_);

        found.end = at + length;
        if (found.distance > Pixel)
            for (std::uint32_t inside = at + spacing; inside < found.end; inside += spacing)
                remember<stretch>(memory_->stretches, inside);
        return found;
    }

    const std::uint8_t* data_;
    std::uint32_t end_;
    std::uint32_t row_size_;
    std::uint32_t dropped_;
    RepeatMemory* memory_;
    Repeat* out_;
};

/// A long repeat is often noticed late, after some short ones. From the last to the first, each grows backwards over
/// literals and over the repeats that it covers whole. Gives those that are left.
HWY_INLINE std::span<const Repeat> grown_backwards(const RowWindow& window, std::span<Repeat> repeats) {
    const std::uint8_t* const data = window.data();
    Repeat* kept = repeats.data() + repeats.size();
    std::uint32_t limit = window.end();
    for (std::size_t i = repeats.size(); i-- > 0;) {
        Repeat repeat = repeats[i];
        if (repeat.start >= limit) continue;
        const std::uint32_t room =
            std::min(repeat.start - std::max(window.first(), repeat.distance), token::longest_copy);
        std::uint32_t growth = glance_back(data + repeat.start, repeat.distance);
        for (std::uint32_t seen = glance; growth == seen && seen < room; seen += glance)
            growth += glance_back(data + repeat.start - seen, repeat.distance);
        repeat.start -= std::min(growth, room);
        if (i > 0 && repeat.start >= repeats[i - 1].start + token::shortest_copy)
            repeat.start = std::max(repeat.start, repeats[i - 1].end);
        repeat.end = std::min(repeat.end, limit);

        const bool keep = repeat.start + token::shortest_copy <= repeat.end;
        kept[-1] = repeat;
        kept -= keep ? 1 : 0;
        limit = keep ? repeat.start : limit;
    }
    return {kept, repeats.data() + repeats.size()};
}

/// Two to a token. Most gaps between repeats take one turn of the loop, whatever their length.
HWY_INLINE Token* add_literals(const std::uint8_t* first, const std::uint8_t* end, Token* out) {
    const hn::CappedTag<std::uint32_t, 8> d;
    const hn::Rebind<std::uint16_t, decltype(d)> d16;
    const hn::Repartition<std::uint8_t, decltype(d16)> d8;
    const std::size_t count = end - first;
    std::size_t done = 0;
    do {
        const auto pairs = hn::PromoteTo(d, hn::BitCast(d16, hn::LoadU(d8, first + 2 * done)));
        static_assert(token::symbol_bits == 9);
        const auto tokens = hn::Add(pairs, hn::And(pairs, hn::Set(d, 0xff00)));
        const hn::Repartition<std::uint8_t, decltype(d)> bytes;
        hn::StoreU(hn::BitCast(bytes, tokens), bytes, reinterpret_cast<std::uint8_t*>(out + done));
        done += hn::Lanes(d);
    } while (done < count / 2);
    out[count / 2] = token::literal(end[-1]);
    return out + (count + 1) / 2;
}

/// Cuts a repeat into copies. A far distance costs up to 13 bits more than a near one, so each piece is first tried
/// as a run of one pixel and as more of the last pattern.
HWY_INLINE Token* add_long_repeat(const std::uint8_t* data, Repeat repeat, std::uint32_t pixel, std::uint32_t& period,
                                  Token* out) {
    for (std::uint32_t at = repeat.start, length = 0; at < repeat.end; at += length) {
        const std::uint32_t left = repeat.end - at;
        length = left <= token::longest_copy ? left : std::min(token::longest_copy, left - token::shortest_copy);
        const auto serves = [&](std::uint32_t distance) HWY_ATTR {
            return distance < repeat.distance && repeat_length(data + at, distance, length) == length;
        };
        *out++ = token::copy(length, serves(pixel) ? pixel : serves(period) ? period : repeat.distance);
    }
    if (repeat.distance > pixel && 2 * repeat.distance < repeat.end - repeat.start) period = repeat.distance;
    return out;
}

template <std::uint32_t Pixel>
HWY_NOINLINE Repeat* search(const RowWindow& window, RepeatMemory& memory, Repeat* out) {
    return Search<Pixel>(window, memory, out).run(window.first());
}

Token* tokenize_rows(const RowWindow& window, int pixel_bytes, RepeatMemory& memory, Repeat* scratch, Token* out) {
    Repeat* const found = pixel_bytes == 1   ? search<1>(window, memory, scratch)
                          : pixel_bytes == 3 ? search<3>(window, memory, scratch)
                                             : search<4>(window, memory, scratch);
    const std::uint8_t* const data = window.data();
    std::uint32_t done = window.first();
    for (const Repeat repeat : grown_backwards(window, {scratch, found})) {
        out = add_literals(data + done, data + repeat.start, out);
        if (repeat.end - repeat.start <= token::longest_copy)
            *out++ = token::copy(repeat.end - repeat.start, repeat.distance);
        else
            out = add_long_repeat(data, repeat, pixel_bytes, memory.period, out);
        done = repeat.end;
    }
    return add_literals(data + done, data + window.end(), out);
}

}  // namespace tw::tokenizer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw {

Token* tokenize(const RowWindow& window, int pixel_bytes, RepeatMemory& memory, Repeat* scratch, Token* out) {
    using namespace tokenizer;
    return TW_DISPATCH(tokenize_rows)(window, pixel_bytes, memory, scratch, out);
}

}  // namespace tw
#endif
