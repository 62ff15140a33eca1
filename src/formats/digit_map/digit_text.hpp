// The text of a digit map: rows of three-digit numbers, one layer after another.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <tilewright/core/text.hpp>
#include <tilewright/grid/cell_store.hpp>

namespace tw::digit_map {

inline constexpr int digits_per_cell = 3;
inline constexpr std::uint32_t highest_value = 999;

using Values = CellStore<std::uint32_t>;

class DigitText {
public:
    /// Throws a Refusal that names the line.
    DigitText(Text text, const std::string& name, int layers);
    /// An empty one, with the line ends of the games that use the format.
    DigitText() = default;

    Size size() const { return size_; }
    /// One row's numbers; `out` is as long as the map is wide.
    void read_row(int layer, int y, std::span<std::uint32_t> out) const;
    /// The file with these numbers, none above `highest_value`, in place of its own.
    std::string encode(Size size, std::span<const Values* const> layers) const;

private:
    Text text_;
    Size size_;
    std::vector<std::size_t> rows_;  ///< Where each starts.
};

/// Whether a file that starts like this can only be meant as rows of digits, however damaged.
bool is_mostly_digits(std::string_view start);
/// Whether it is plainly a digit map even without pictures to go with it: equal rows of small numbers.
bool is_plainly_digit_map(std::string_view start);

}  // namespace tw::digit_map
