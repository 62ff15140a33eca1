#include "sound.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/core/text.hpp>

#include "rom.hpp"

namespace tw::pico8 {

namespace {

using Row = std::span<const std::uint8_t>;
constexpr std::size_t notes_in_effect = 32;

unsigned digits_at(std::string_view text, std::size_t at, std::size_t count) {
    const std::string_view digits = text.substr(std::min(at, text.size()), count);
    unsigned number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    return number;
}

std::string spell_bytes(Row row) { return fmt::format("{:02x}", fmt::join(row, "")); }

void parse_bytes(std::string_view text, std::span<std::uint8_t> row) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = static_cast<std::uint8_t>(digits_at(text, 2 * i, 2));
}

/// Its four settings, then each note's pitch, instrument, volume and effect.
std::string spell_effect(Row row) {
    std::string text = spell_bytes(row.last(4));
    for (std::size_t i = 0; i < notes_in_effect; ++i) {
        const unsigned note = row[2 * i] | row[2 * i + 1] << 8;
        text += fmt::format("{:02x}{:x}{:x}{:x}", note & 63, (note >> 6 & 7) | note >> 15 << 3, note >> 9 & 7,
                            note >> 12 & 7);
    }
    return text;
}

void parse_effect(std::string_view text, std::span<std::uint8_t> row) {
    parse_bytes(text, row.last(4));
    for (std::size_t i = 0; i < notes_in_effect; ++i) {
        const std::size_t at = 8 + 5 * i;
        const unsigned instrument = digits_at(text, at + 2, 1);
        const unsigned note = digits_at(text, at, 2) | (instrument & 7) << 6 | digits_at(text, at + 3, 1) << 9 |
                              digits_at(text, at + 4, 1) << 12 | instrument >> 3 << 15;
        row[2 * i] = static_cast<std::uint8_t>(note);
        row[2 * i + 1] = static_cast<std::uint8_t>(note >> 8);
    }
}

/// Its flags, which are the channels' top bits, then the four channels.
std::string spell_pattern(Row row) {
    unsigned flags = 0;
    std::string channels;
    for (std::size_t i = 0; i < row.size(); ++i) {
        flags |= row[i] >> 7 << i;
        channels += fmt::format("{:02x}", row[i] & 127);
    }
    return fmt::format("{:02x} {}", flags, channels);
}

void parse_pattern(std::string_view text, std::span<std::uint8_t> row) {
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i] = static_cast<std::uint8_t>(digits_at(text, 3 + 2 * i, 2) | (digits_at(text, 0, 2) >> i & 1) << 7);
}

struct Stretch {
    std::string_view name;
    std::size_t address;
    std::size_t rows;
    std::size_t row_bytes;
    std::string_view unused;  ///< How a row starts that holds nothing; zeros follow.
    std::string (*spell)(Row);
    void (*parse)(std::string_view, std::span<std::uint8_t>);
};

constexpr std::array<Stretch, 3> stretches{
    {{"packed-lua", Rom::code_address, (Rom::size - Rom::code_address) / 64, 64, "", spell_bytes, parse_bytes},
     {"sfx", 0x3200, 64, 68, "0010", spell_effect, parse_effect},
     {"music", 0x3100, 64, 4, "00 41424344", spell_pattern, parse_pattern}}};

}  // namespace

std::vector<CartPart> read_row_parts(std::span<const std::uint8_t> memory, bool with_code) {
    std::vector<CartPart> parts;
    for (const Stretch& stretch : std::span(stretches).subspan(with_code ? 0 : 1)) {
        std::vector<std::uint8_t> unused(stretch.row_bytes);
        stretch.parse(stretch.unused, unused);
        std::vector<std::string> rows;
        rows.reserve(stretch.rows);
        for (std::size_t i = 0; i < stretch.rows; ++i)
            rows.push_back(stretch.spell(memory.subspan(stretch.address + i * stretch.row_bytes, stretch.row_bytes)));
        while (!rows.empty() && rows.back() == stretch.spell(unused)) rows.pop_back();
        if (!rows.empty()) parts.push_back({std::string(stretch.name), fmt::to_string(fmt::join(rows, "\n"))});
    }
    return parts;
}

void write_row_parts(std::span<std::uint8_t> memory, const std::vector<CartPart>& parts) {
    for (const CartPart& part : parts)
        if (part.name != "lua" && !std::ranges::contains(stretches, part.name, &Stretch::name))
            refuse("cannot-save", {}, fmt::format("a binary cart cannot hold a __{}__ section", part.name),
                   "Have PICO-8 save all the versions in one format.");
    for (const Stretch& stretch : stretches) {
        const auto part = std::ranges::find(parts, stretch.name, &CartPart::name);
        if (part == parts.end() && stretch.address == Rom::code_address) continue;
        const auto rows = part == parts.end() ? std::vector<std::string_view>{} : split_lines(part->text);
        for (std::size_t i = 0; i < stretch.rows; ++i) {
            const auto row = memory.subspan(stretch.address + i * stretch.row_bytes, stretch.row_bytes);
            stretch.parse(i < rows.size() ? rows[i] : stretch.unused, row);
            if (rows.size() > stretch.rows || (i < rows.size() && !same_name(stretch.spell(row), rows[i])))
                refuse("cannot-save", {}, fmt::format("the rows of __{}__ do not fit a cart's memory", stretch.name));
        }
    }
}

}  // namespace tw::pico8
