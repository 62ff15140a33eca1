#include "digit_text.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../budget.hpp"
#include "../text/scan.hpp"
#include "../text/splice.hpp"

namespace tw::digit_map {

namespace {

/// The lines that are not blank, trimmed. DOS programs end a text with Ctrl-Z.
std::vector<std::string_view> rows_of(std::string_view text) {
    if (text.ends_with('\x1a')) text.remove_suffix(1);
    std::vector<std::string_view> rows = split_lines(text);
    std::ranges::transform(rows, rows.begin(), trim);
    std::erase(rows, std::string_view{});
    return rows;
}

/// The length that the rows should have, so that the odd one out is blamed even if it comes first.
std::size_t usual_length(const std::vector<std::string_view>& rows) {
    std::map<std::size_t, std::size_t> counts;
    for (const std::string_view row : rows)
        if (row.size() % digits_per_cell == 0) ++counts[row.size()];
    if (counts.empty()) return std::max<std::size_t>(1, rows.front().size() / digits_per_cell) * digits_per_cell;
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

void write_row(const Values& layer, int y, std::span<std::uint32_t> scratch, char* out) {
    layer.read_row({0, y}, scratch);
    for (const std::uint32_t value : scratch) {
        *out++ = static_cast<char>('0' + value / 100);
        *out++ = static_cast<char>('0' + value / 10 % 10);
        *out++ = static_cast<char>('0' + value % 10);
    }
}

}  // namespace

DigitText::DigitText(Text text, const std::string& name, int layers) : text_(std::move(text)) {
    const std::vector<std::string_view> rows = rows_of(text_.utf8);
    if (rows.empty()) refuse("bad-digit-map", {name}, "the file has no rows");
    const auto place = [&](const char* at) { return LineIndex(text_.utf8, name).place(at - text_.utf8.data()); };
    const std::size_t length = usual_length(rows);
    for (const std::string_view row : rows) {
        if (!std::ranges::all_of(row, is_digit))
            refuse("bad-digit-map", place(&*std::ranges::find_if_not(row, is_digit)),
                   "a digit map holds only digits, three to a cell");
        if (row.size() > length)
            refuse("misaligned-row", place(row.data()),
                   fmt::format("the row has {} digits instead of {}, so its cells cannot be told apart", row.size(),
                               length),
                   "A writer that puts \"00\" before every value gives one over 9 four characters, such as 0012.\n"
                   "Write every value with exactly three digits: 012.");
        if (row.size() < length)
            refuse("misaligned-row", place(row.data()),
                   fmt::format("the row has only {} digits instead of {}", row.size(), length),
                   "Give every row the same number of cells, with three digits each.");
        rows_.push_back(row.data() - text_.utf8.data());
    }
    if (rows.size() % layers != 0)
        refuse(
            "bad-digit-map", {name},
            fmt::format("{} cannot be shared evenly among {}", counted(rows.size(), "row"), counted(layers, "layer")),
            "There is one layer for each picture folder. Name the folders with --tiles, lowest layer first.");
    size_ = {static_cast<int>(length / digits_per_cell), static_cast<int>(rows.size()) / layers};
    if (std::max(size_.width, size_.height) > limits::cell_coordinate ||
        chunked_area(CellRect::at({}, size_)) * layers > limits::map_cells)
        refuse("too-large", {name}, "the map has more cells than can be held");
}

void DigitText::read_row(int layer, int y, std::span<std::uint32_t> out) const {
    const char* digits = text_.utf8.data() + rows_[static_cast<std::size_t>(layer) * size_.height + y];
    for (std::uint32_t& value : out) {
        value = digits[0] * 100 + digits[1] * 10 + digits[2] - '0' * 111;
        digits += digits_per_cell;
    }
}

std::string DigitText::encode(Size size, std::span<const Values* const> layers) const {
    const std::string& old = text_.utf8;
    const std::size_t old_length = static_cast<std::size_t>(size_.width) * digits_per_cell;
    const std::size_t count = layers.size() * size.height;
    const std::string_view line_end = first_line_end(old).value_or("\r\n");
    // What stood between the rows stays, as long as there are as many of them.
    const auto after = [&](std::size_t row) -> std::string_view {
        if (row + 1 == count && !rows_.empty()) return std::string_view(old).substr(rows_.back() + old_length);
        if (count != rows_.size()) return line_end;
        return std::string_view(old).substr(rows_[row] + old_length, rows_[row + 1] - rows_[row] - old_length);
    };

    std::string text = rows_.empty() ? "" : old.substr(0, rows_.front());
    std::vector<std::uint32_t> scratch(size.width);
    for (std::size_t row = 0; row < count; ++row) {
        const std::size_t start = text.size();
        text.resize(start + scratch.size() * digits_per_cell);
        write_row(*layers[row / size.height], static_cast<int>(row % size.height), scratch, &text[start]);
        text += after(row);
    }
    return encode_text({std::move(text), text_.encoding});
}

bool is_mostly_digits(std::string_view start) {
    start = trim(start);
    if (start.empty() || !is_digit(start.front())) return false;
    const auto others = std::ranges::count_if(start, [](char c) { return !is_digit(c) && c != '\r' && c != '\n'; });
    return others * 10 <= std::ssize(start);
}

bool is_plainly_digit_map(std::string_view start) {
    const std::vector<std::string_view> rows = rows_of(start);
    // The start of a very wide map holds too few rows to compare.
    const bool is_shaped = rows.size() < 3
                               ? !rows.empty() && rows[0].size() >= 3000
                               : rows[0].size() == rows[1].size() && rows[0].size() >= 9 && rows[0].size() % 3 == 0;
    if (!is_shaped) return false;
    const auto is_padded = [](std::string_view row) {
        for (std::size_t i = 0; i < row.size(); i += digits_per_cell)
            if (row[i] != '0') return false;
        return true;
    };
    return std::ranges::count_if(rows, is_padded) * 10 >= std::ssize(rows) * 9 &&
           start.find_first_of("123456789") != std::string_view::npos;
}

}  // namespace tw::digit_map
