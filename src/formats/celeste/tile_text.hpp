// Rows of characters, as a room or a character grid holds them: read into cells, and rewritten only where edited.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>

#include "layout.hpp"

namespace tw::celeste {

/// Keeps a small file from asking for a huge grid.
class CellBudget {
public:
    /// Throws a Refusal once the document's texts need too many chunks.
    void spend(std::int64_t chunks, const Place& place);

private:
    std::int64_t spent_ = 0;
};

/// Borrows its text.
class TileText {
public:
    /// A grid, being typed by people, may have spaces after a row and blank lines at its end.
    enum class Kind { room, grid };
    TileText(std::string_view text, Kind kind);

    Size size() const { return size_; }
    /// Whether the text has a character there, even if it is `0`.
    bool covers(Cell cell) const;
    int length_of(int row) const { return rows_[row].length; }
    bool has_trailing_air() const;
    /// Whether it stops short of this size in any row.
    bool is_ragged(Size whole) const;
    /// The cells within `limit` that are not air.
    std::int64_t count_solid(Size limit) const;

    /// Writes its first cell at `origin`, and adds the ids that are new to `used`.
    void write_to(Characters& cells, Cell origin, std::u32string& used, CellBudget& budget, const Place& place) const;

    /// The text with the `changed` cells, which are in reading order, as `value_at` has them now. Rows are lengthened
    /// and added as needed. With `trim`, air at the end of a changed row is left out, unless `value_at` gives it
    /// as the character `0`.
    std::string rewritten(std::span<const Cell> changed, const std::function<std::uint32_t(Cell)>& value_at,
                          bool trim) const;

private:
    struct Row {
        std::string_view text;
        std::string_view end;
        int length = 0;  ///< In characters.
    };

    /// A grid takes its size from its longest row and its last one, so those cannot be trimmed away.
    std::size_t least_length(int y) const;

    std::vector<Row> rows_;
    int widest_row_ = 0;
    Kind kind_;
    Size size_;
};

}  // namespace tw::celeste
