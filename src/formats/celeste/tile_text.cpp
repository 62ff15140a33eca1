#include "tile_text.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/text.hpp>

namespace tw::celeste {

namespace {

constexpr std::int64_t most_chunks = 40'000;

bool is_ascii(std::string_view text) {
    unsigned char seen = 0;
    for (const char c : text) seen |= static_cast<unsigned char>(c);
    return seen < 0x80;
}

constexpr std::uint32_t value_of(char32_t character) { return character == '0' ? 0 : character; }

void decode_row(std::string_view text, std::vector<std::uint32_t>& values) {
    if (is_ascii(text)) {
        values.resize(text.size());
        std::ranges::transform(text, values.begin(), [](char c) { return value_of(c); });
        return;
    }
    const std::u32string characters = to_utf32(text);
    values.resize(characters.size());
    std::ranges::transform(characters, values.begin(), value_of);
}

}  // namespace

void CellBudget::spend(std::int64_t chunks, const Place& place) {
    spent_ += chunks;
    if (spent_ > most_chunks)
        refuse("too-large", place, fmt::format("the tiles spread over more than {} million cells", most_chunks / 1000));
}

TileText::TileText(std::string_view text, Kind kind) : kind_(kind) {
    // One row too many is enough for `write_to` to refuse the text.
    for (bool more = true; more && std::ssize(rows_) <= limits::cell_coordinate;) {
        std::string_view row(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
        const std::string_view rest = text.substr(row.size());
        const std::size_t whole = row.size() + (rest.starts_with("\r\n") || rest.starts_with("\n\r") ? 2
                                                : rest.empty()                                       ? 0
                                                                                                     : 1);
        if (kind == Kind::grid) row = row.substr(0, row.find_last_not_of(" \t") + 1);
        const auto length = static_cast<int>(is_ascii(row) ? row.size() : to_utf32(row).size());
        rows_.push_back({row, text.substr(row.size(), whole - row.size()), length});
        if (length > size_.width) widest_row_ = static_cast<int>(rows_.size()) - 1;
        if (length > 0) size_ = {std::max(size_.width, length), static_cast<int>(rows_.size())};
        text.remove_prefix(whole);
        more = !rest.empty();
    }
}

bool TileText::covers(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.y < size_.height && cell.x < rows_[cell.y].length;
}

bool TileText::has_trailing_air() const {
    for (int y = 0; y < size_.height; ++y)
        if (rows_[y].text.ends_with('0') && std::cmp_greater(rows_[y].length, least_length(y))) return true;
    return false;
}

bool TileText::is_ragged(Size whole) const {
    return std::ranges::count_if(rows_, [&](const Row& row) { return row.length >= whole.width; }) < whole.height;
}

std::int64_t TileText::count_solid(Size limit) const {
    std::int64_t count = 0;
    std::vector<std::uint32_t> values;
    for (int y = 0; y < std::min(limit.height, size_.height); ++y) {
        decode_row(rows_[y].text, values);
        values.resize(std::clamp(limit.width, 0, rows_[y].length));
        count += std::ssize(values) - std::ranges::count(values, 0U);
    }
    return count;
}

void TileText::write_to(Characters& cells, Cell origin, std::u32string& used, CellBudget& budget,
                        const Place& place) const {
    if (size_.width > limits::cell_coordinate || std::ssize(rows_) > limits::cell_coordinate)
        refuse("too-large", place, fmt::format("tile text may be {} cells each way", limits::cell_coordinate));
    constexpr int side = Characters::chunk_side;
    for (int top = 0; top < size_.height; top += side) {
        const auto band = std::span(rows_).subspan(top, std::min(side, size_.height - top));
        budget.spend(ceil_div(std::ranges::max(band, {}, &Row::length).length, side), place);
    }

    std::vector<std::uint32_t> values;
    std::uint32_t last = 0;
    for (int y = 0; y < size_.height; ++y) {
        decode_row(rows_[y].text, values);
        cells.write_row(origin + Cell{0, y}, values);
        for (const std::uint32_t value : values) {
            if (value == last || value == 0) continue;
            last = value;
            if (!used.contains(value)) used += static_cast<char32_t>(value);
            if (used.size() > 4096) refuse("too-large", place, "the tiles have more than 4096 different ids");
        }
    }
}

std::size_t TileText::least_length(int y) const {
    if (kind_ == Kind::room) return 0;
    if (y == widest_row_) return size_.width;
    return y + 1 == size_.height ? 1 : 0;
}

std::string TileText::rewritten(std::span<const Cell> changed, const std::function<std::uint32_t(Cell)>& value_at,
                                bool trim) const {
    std::vector<Row> rows = rows_;
    if (!changed.empty()) rows.resize(std::max<std::size_t>(rows.size(), changed.back().y + 1));
    const std::string_view line_end = rows_.size() > 1 ? rows_.front().end : "\n";
    const bool ends_with_line_end = rows_.size() > 1 && rows_.back().text.empty();

    std::string text;
    std::size_t content_end = 0;
    for (int y = 0; y < std::ssize(rows); ++y) {
        if (changed.empty() || changed.front().y != y) {
            text += rows[y].text;
        } else {
            std::u32string row = to_utf32(rows[y].text);
            const auto character = [&](int x) {
                const char32_t value = value_at({x, y});
                return value == 0 ? U'0' : value;
            };
            for (; !changed.empty() && changed.front().y == y; changed = changed.subspan(1)) {
                while (std::ssize(row) <= changed.front().x) row += character(static_cast<int>(row.size()));
                row[changed.front().x] = character(changed.front().x);
            }
            while (trim && row.size() > least_length(y) && row.back() == '0' &&
                   value_at({static_cast<int>(row.size()) - 1, y}) == 0)
                row.pop_back();
            text += to_utf8(row);
        }
        if (!text.empty() && text.back() != '\n' && text.back() != '\r') content_end = text.size();
        text += y + 1 < std::ssize(rows) && y + 1 >= std::ssize(rows_) ? line_end : rows[y].end;
    }
    if (trim && kind_ == Kind::room && !ends_with_line_end) text.resize(content_end);
    return text;
}

}  // namespace tw::celeste
