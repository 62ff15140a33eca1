#include "code.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <unordered_map>
#include <vector>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

namespace tw::pico8 {

namespace {

using namespace std::string_view_literals;

constexpr std::string_view old_mark = ":c:\0"sv;
constexpr std::string_view new_mark = "\0pxa"sv;
constexpr std::size_t packed_header = 8;
constexpr std::size_t shortest_repeat = 3;

/// The symbol that a `.p8` has for each of PICO-8's characters.
const std::u32string& symbols() {
    static const std::u32string all = [] {
        std::u32string list = std::u32string(1, U'\0') + U"¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜";
        for (char32_t c = ' '; c < 127; ++c) list += c;
        return list +
               U"○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥"
               U"あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんっゃゅょ"
               U"アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ◜"
               U"◝";
    }();
    return all;
}

/// These are followed by the mark that asks for them as emoji.
constexpr std::u32string_view buttons = U"⬇⬅🅾➡⬆";
constexpr char32_t as_emoji = 0xfe0f;

std::string to_symbols(std::string_view characters) {
    std::u32string text;
    for (const unsigned char c : characters) {
        text += symbols().at(c);
        if (buttons.contains(text.back())) text += as_emoji;
    }
    return to_utf8(text);
}

std::string to_characters(std::string_view text) {
    std::string characters;
    for (const char32_t symbol : to_utf32(text)) {
        if (symbol == as_emoji) continue;
        const std::size_t number = symbols().find(symbol, 1);
        if (number == std::u32string::npos)
            refuse("cannot-save", {}, fmt::format("PICO-8 has no character \"{}\"", to_utf8(symbol)));
        characters += static_cast<char>(number);
    }
    return characters;
}

std::size_t stated_length(std::string_view packed) {
    return static_cast<unsigned char>(packed[4]) << 8 | static_cast<unsigned char>(packed[5]);
}

bool repeat(std::string& text, std::size_t distance, std::size_t length) {
    if (distance == 0 || distance > text.size()) return false;
    while (length-- > 0) text += text[text.size() - distance];
    return true;
}

std::optional<std::string> unpack_old(std::string_view packed) {
    constexpr std::string_view common = "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
    std::string text;
    for (std::size_t at = packed_header; text.size() < stated_length(packed);) {
        if (at + 1 >= packed.size()) return std::nullopt;
        const std::size_t first = static_cast<unsigned char>(packed[at++]);
        if (first > 0 && first <= common.size()) {
            text += common[first - 1];
            continue;
        }
        const auto second = static_cast<unsigned char>(packed[at++]);
        if (first == 0)
            text += static_cast<char>(second);
        else if (!repeat(text, (first - common.size() - 1) * 16 + second % 16, second / 16 + 2))
            return std::nullopt;
    }
    return text;
}

/// Characters by how lately they were used. A character is stored as its place in this list.
class Recent {
public:
    Recent() { std::ranges::iota(order_, std::uint8_t{0}); }

    std::size_t place_of(char c) const {
        return std::ranges::find(order_, static_cast<std::uint8_t>(c)) - order_.begin();
    }
    char use(std::size_t place) {
        std::rotate(order_.begin(), order_.begin() + place, order_.begin() + place + 1);
        return static_cast<char>(order_.front());
    }

private:
    std::array<std::uint8_t, 256> order_{};
};

std::optional<std::string> unpack_new(std::string_view packed) {
    std::size_t at = packed_header * 8;
    const auto bits = [&](std::size_t count) {
        std::size_t number = 0;
        for (std::size_t i = 0; i < count; ++i, ++at)
            if (at / 8 < packed.size()) number |= static_cast<std::size_t>(packed[at / 8] >> at % 8 & 1) << i;
        return number;
    };
    Recent recent;
    std::string text;
    while (text.size() < stated_length(packed) && at <= packed.size() * 8) {
        if (bits(1) == 1) {
            std::size_t width = 4;
            while (width <= 8 && bits(1) == 1) ++width;
            const std::size_t place = bits(width) + (1UZ << width) - 16;
            if (place > 255) return std::nullopt;
            text += recent.use(place);
            continue;
        }
        const std::size_t width = bits(1) == 0 ? 15 : bits(1) == 0 ? 10 : 5;
        const std::size_t distance = bits(width) + 1;
        // No repeat is written so, which frees it to start a run of plain characters.
        if (width == 10 && distance == 1) {
            while (const std::size_t c = bits(8)) text += static_cast<char>(c);
            continue;
        }
        std::size_t length = shortest_repeat;
        for (std::size_t part = 7; part == 7;) length += part = bits(3);
        if (!repeat(text, distance, length)) return std::nullopt;
    }
    return at <= packed.size() * 8 ? std::optional(text) : std::nullopt;
}

class Packer {
public:
    explicit Packer(std::string_view text) : text_(text) {}

    std::string run() {
        for (std::size_t at = 0; at < text_.size();) {
            const Repeat here = best_repeat(at);
            if (here.gain > 0 && here.gain >= best_repeat(at + 1).gain) {
                put_repeat(here);
                at += here.length;
            } else {
                put_character(text_[at++]);
            }
        }
        std::string packed(new_mark);
        for (const std::size_t number : {text_.size(), packed_header + bytes_.size()})
            packed += {static_cast<char>(number >> 8), static_cast<char>(number)};
        return packed + bytes_;
    }

private:
    struct Repeat {
        std::size_t distance = 0;
        std::size_t length = 0;
        int gain = 0;  ///< In bits, roughly.
    };

    static int width_for(std::size_t distance) { return distance <= 32 ? 5 : distance <= 1024 ? 10 : 15; }

    Repeat best_repeat(std::size_t at) {
        constexpr std::size_t farthest = 1 << 15;
        constexpr std::size_t most_tries = 1024;
        constexpr int usual_character_bits = 7;
        for (; listed_ < at; ++listed_) starts_[text_.substr(listed_, shortest_repeat)].push_back(listed_);
        Repeat best;
        const std::string_view rest = text_.substr(at);
        const std::vector<std::size_t>& starts = starts_[rest.substr(0, shortest_repeat)];
        for (std::size_t i = starts.size(); i-- > 0 && starts.size() - i <= most_tries && at - starts[i] <= farthest;) {
            const std::size_t distance = at - starts[i];
            const std::size_t length = std::ranges::mismatch(rest, text_.substr(starts[i])).in1 - rest.begin();
            if (distance == 0 || length < shortest_repeat) continue;
            const int width = width_for(distance);
            const int cost = (width == 15 ? 2 : 3) + width + 3 * static_cast<int>((length - shortest_repeat) / 7 + 1);
            if (const int gain = static_cast<int>(length) * usual_character_bits - cost; gain > best.gain)
                best = {distance, length, gain};
            if (length == rest.size()) break;
        }
        return best;
    }

    void put(std::size_t number, int count) {
        for (int i = 0; i < count; ++i, ++bits_) {
            if (bits_ % 8 == 0) bytes_ += '\0';
            bytes_.back() = static_cast<char>(bytes_.back() | (number >> i & 1) << bits_ % 8);
        }
    }

    void put_character(char c) {
        const std::size_t place = recent_.place_of(c);
        const int width = std::bit_width(place + 16) - 1;
        put(~0UZ, width - 3);
        put(0, 1);
        put(place + 16 - (1UZ << width), width);
        recent_.use(place);
    }

    void put_repeat(Repeat found) {
        const int width = width_for(found.distance);
        put(width == 15 ? 0 : width == 10 ? 0b010 : 0b110, width == 15 ? 2 : 3);
        put(found.distance - 1, width);
        std::size_t rest = found.length - shortest_repeat;
        for (; rest >= 7; rest -= 7) put(7, 3);
        put(rest, 3);
    }

    std::string_view text_;
    std::unordered_map<std::string_view, std::vector<std::size_t>> starts_;  ///< Of each three characters.
    std::size_t listed_ = 0;
    Recent recent_;
    std::string bytes_;
    std::size_t bits_ = 0;
};

}  // namespace

std::optional<std::string> unpack_code(std::string_view packed) {
    const bool is_old = packed.starts_with(old_mark);
    if (!is_old && !packed.starts_with(new_mark)) return to_symbols(packed.substr(0, packed.find('\0')));
    if (packed.size() < packed_header) return std::nullopt;
    return (is_old ? unpack_old(packed) : unpack_new(packed)).transform([](const std::string& text) {
        return to_symbols(std::string_view(text).substr(0, text.find('\0')));
    });
}

std::string pack_code(std::string_view code, std::size_t room) {
    constexpr std::size_t most_characters = 0xffff;
    std::string characters = to_characters(code);
    if (characters.size() < room && characters != old_mark.substr(0, 3)) return characters;
    if (characters.size() > most_characters)
        refuse("cannot-save", {},
               fmt::format("the code has {} characters; a cart holds {}", characters.size(), most_characters));
    std::string packed = Packer(characters).run();
    if (packed.size() > room)
        refuse("cannot-save", {},
               fmt::format("the code takes {} bytes when compressed; a cart holds {}", packed.size(), room),
               "Work on the cart as a .p8.");
    return packed;
}

}  // namespace tw::pico8
