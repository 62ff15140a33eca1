#include "jump_points.hpp"

namespace tw::nav {

namespace {

/// The sides that open up at a cell for someone who came straight along `way`.
unsigned turns_at(const Passage::Board& board, std::uint32_t index, int way) {
    const Cell step = square_offsets[way];
    const std::uint32_t before = index - (step.y * board.layout().bounds().width + step.x);
    return board.steps(index) & ~board.steps(before) & (way % 2 ? bit(0) | bit(2) : bit(1) | bit(3));
}

class Jumper {
public:
    Jumper(const Passage::Board& board, const Stops& stops, Search& search, Cell goal, const Estimate& estimate)
        : board_(&board),
          layout_(&board.layout()),
          stops_(&stops),
          search_(&search),
          goal_(goal),
          estimate_(&estimate),
          unit_(board.lowest_cost()) {}

    void expand(Cell cell) {
        parent_ = layout_->index(cell);
        if (estimate_->has_landmarks()) search_->prefetch_around<2>(*layout_, parent_, *estimate_);
        const Search::Node node = *search_->node(parent_);
        unsigned ways = board_->steps(parent_);
        if (node.parent != parent_) {
            const unsigned turns = turns_at(*board_, parent_, node.way);
            const int left = (node.way + 3) % 4;
            ways &= bit(node.way) | turns | (turns & bit((node.way + 1) % 4) ? bit(4 + node.way) : 0) |
                    (turns & bit(left) ? bit(4 + left) : 0);
        }
        const bool four_ways = layout_->touching() == Touching::sides;
        for_each_way(ways, [&](int way) {
            if (way >= 4)
                sweep(cell, node.cost, way, way - 4, (way - 3) % 4);
            else if (four_ways && way % 2)
                sweep(cell, node.cost, way, 0, 2);
            else
                run(cell, node.cost, way);
        });
        make_offers();
    }

private:
    struct Offer {
        Cell cell;
        double cost = 0;
        int way = 0;
    };

    /// Offers are held back, so that what they need from memory is fetched while the jumping goes on.
    void offer(Cell cell, double cost, int way) {
        search_->prefetch(layout_->index(cell), *estimate_);
        held_[held_count_++] = {cell, cost, way};
        if (held_count_ == held_.size()) make_offers();
    }

    void make_offers() {
        for (const Offer& one : std::span(held_).first(std::exchange(held_count_, 0)))
            search_->offer(one.cell, layout_->index(one.cell), one.cost, parent_, one.way, *estimate_);
    }

    void run(Cell from, double cost, int way) {
        const Cell step = square_offsets[way];
        const int length = stops_->run(from, way);
        if (const Cell left = goal_ - from; (way % 2 ? left.x : left.y) == 0) {
            if (const int ahead = left.x * step.x + left.y * step.y; ahead > 0 && ahead <= length) {
                offer(goal_, cost + ahead * unit_, way);
                return;
            }
        }
        const Cell end = from + step * length;
        if (turns_at(*board_, layout_->index(end), way)) offer(end, cost + length * unit_, way);
    }

    /// Goes along `way` until it is stopped, running off both ways at each cell.
    void sweep(Cell at, double cost, int way, int first, int second) {
        const double step_cost = layout_->length(way) * unit_;
        for (unsigned steps = bit(way); steps & bit(way);) {
            at += square_offsets[way];
            cost += step_cost;
            if (at == goal_) {
                offer(at, cost, first);
                return;
            }
            steps = board_->steps(layout_->index(at));
            if (steps & bit(first)) run(at, cost, first);
            if (steps & bit(second)) run(at, cost, second);
        }
    }

    const Passage::Board* board_;
    const Layout* layout_;
    const Stops* stops_;
    Search* search_;
    Cell goal_;
    const Estimate* estimate_;
    double unit_;
    std::uint32_t parent_ = 0;
    std::array<Offer, 16> held_;
    std::size_t held_count_ = 0;
};

}  // namespace

bool JumpPoints::suits(const Passage::Board& board) {
    return board.is_uniform() && !board.layout().grid().is_staggered() && !board.layout().wraps() &&
           (board.diagonals() == Diagonals::none || board.diagonals() == Diagonals::no_corner_cutting);
}

JumpPoints::JumpPoints(const Passage::Board& board) : stops_(board.layout().bounds()) {
    for (const CellRect area : board.areas())
        for_each_cell(area, [&](Cell cell) {
            if (board.steps(board.layout().index(cell))) mark(board, cell);
        });
}

void JumpPoints::mark(const Passage::Board& board, Cell cell) {
    const std::uint32_t index = board.layout().index(cell);
    const unsigned steps = board.steps(index);
    unsigned ways = ~steps;
    for (int way = 0; way < 4; ++way)
        if ((steps & bit(way ^ 2)) && turns_at(board, index, way)) ways |= bit(way);
    stops_.set(cell, ways);
}

void JumpPoints::update(const Passage::Board& board) {
    for (const Passage::Board::Before& before : board.last_change())
        for_each_cell(CellRect::at(before.cell, {1, 1}).grown(1).intersected(board.layout().bounds()),
                      [&](Cell cell) { mark(board, cell); });
}

bool JumpPoints::find(const Passage::Board& board, Search& search, Cell to, const Estimate& estimate) const {
    const Layout& layout = board.layout();
    Jumper jumper(board, stops_, search, to, estimate);
    for (Cell cell; search.take(layout, cell);) {
        if (cell == to) return true;
        jumper.expand(cell);
    }
    return false;
}

void walk(std::span<const Cell> corners, Touching touching, std::vector<Cell>& cells) {
    const bool four_ways = touching == Touching::sides;
    std::size_t count = 1;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const int across = std::abs(corners[i].x - corners[i - 1].x);
        const int down = std::abs(corners[i].y - corners[i - 1].y);
        count += four_ways ? across + down : std::max(across, down);
    }
    cells.resize(count);

    Cell* out = cells.data();
    Cell at = *out++ = corners.front();
    const auto go = [&](Cell step, int steps) {
        for (int i = 0; i < steps; ++i) *out++ = at += step;
    };
    for (const Cell corner : corners.subspan(1)) {
        const Cell way = corner - at;
        const Cell step{way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
        const int across = std::abs(way.x);
        const int down = std::abs(way.y);
        if (four_ways) {
            go({0, step.y}, down);
            go({step.x, 0}, across);
        } else {
            go(step, std::min(across, down));
            go(across > down ? Cell{step.x, 0} : Cell{0, step.y}, std::abs(across - down));
        }
    }
}

}  // namespace tw::nav
