// A passage's cells as flat arrays, which is what searches run on.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "survey.hpp"

namespace tw {

class Passage::Board : public std::enable_shared_from_this<Board> {
public:
    /// A cell as it was before the last change.
    struct Before {
        Cell cell;
        std::uint8_t steps = 0;
        std::uint32_t kind = 0;
    };

    Board(const Map& map, const PassageOptions& options, const nav::Layout& layout, std::vector<CellRect> areas);

    const nav::Layout& layout() const { return layout_; }
    const nav::Survey& survey() const { return survey_; }
    Diagonals diagonals() const { return diagonals_; }
    bool is_side_view() const { return side_view_; }
    /// The name of the room that it is confined to, if any.
    const std::string& room() const { return room_; }
    Cell origin() const { return origin_; }
    /// Every cell that is inside the map lies in one or more of these.
    const std::vector<CellRect>& areas() const { return areas_; }

    std::uint8_t steps(std::uint32_t index) const { return steps_[index]; }
    /// Cells of equal ground are of one kind.
    std::uint32_t kind(std::uint32_t index) const { return kinds_[index]; }
    const Ground& ground_of(std::uint32_t kind) const { return grounds_[kind]; }
    const Ground& ground(std::uint32_t index) const { return grounds_[kinds_[index]]; }
    /// For any cell, wrapped if the map loops.
    const Ground& at(Cell cell) const {
        cell = layout_.wrapped(cell);
        return layout_.bounds().contains(cell) ? ground(layout_.index(cell)) : grounds_.front();
    }

    std::size_t open_cells() const { return open_cells_; }
    double lowest_cost() const { return lowest_cost_; }
    /// Whether all open cells cost the same and can be crossed every way.
    bool is_uniform() const { return uniform_; }

    void update(const Map& map, CellRect area);
    void set(Cell cell, const Ground& ground);
    /// Whether every cell that a shape with these bounds lies in is overruled.
    bool overrules(RectF bounds) const { return !overruled_.empty() && are_all_overruled(bounds); }
    /// Each is called after every change. The key is its owner.
    std::map<const void*, std::function<void()>>& followers() { return followers_; }
    /// How many times any cell has changed.
    std::uint64_t changes() const { return changes_; }
    /// The cells whose ground or steps the last `update` or `set` changed.
    const std::vector<Before>& last_change() const { return last_change_; }

private:
    /// The ways across sides in which one may be going as one leaves a kind of cell, and as one enters it.
    struct Exits {
        std::uint8_t out = 0;
        std::uint8_t in = 0;
    };

    std::uint32_t kind_of(const Ground& ground);
    void put(Cell cell, std::uint32_t kind);
    void read(CellRect area);
    void find_side_steps(Cell cell);
    bool can_squeeze(Cell cell, int first) const;
    void find_corner_steps(Cell cell);
    void summarise();
    CellRect around_overruled_shapes(CellRect area) const;
    void read_again(CellRect area);
    bool are_all_overruled(RectF bounds) const;
    template <class Change>
    void change(CellRect area, Change apply);

    nav::Layout layout_;
    CellRect inner_;  ///< The cells whose neighbours across sides need no wrapping or checking.
    nav::Survey survey_;
    Diagonals diagonals_;
    bool side_view_;
    std::string room_;
    Cell origin_;
    std::vector<CellRect> areas_;

    nav::ZeroArray<std::uint8_t> steps_;
    nav::ZeroArray<std::uint32_t> kinds_;
    /// By kind; the first is the outside.
    std::vector<Ground> grounds_{Ground{}};
    std::vector<Exits> exits_{Exits{}};
    std::vector<std::size_t> uses_{0};
    std::map<std::pair<std::uint64_t, float>, std::uint32_t> known_;

    /// The cells that `set` overruled, which an update of their surroundings leaves alone.
    std::map<Cell, std::uint32_t> overruled_;
    std::map<const void*, std::function<void()>> followers_;
    std::vector<Before> last_change_;
    std::uint64_t changes_ = 0;
    std::size_t open_cells_ = 0;
    double lowest_cost_ = 1;
    bool uniform_ = true;
};

}  // namespace tw
