#include <tilewright/nav/field.hpp>

#include "search.hpp"

namespace tw {

struct Field::State {
    nav::Layout layout;
    nav::Search search;
    std::vector<Cell> cells;
    double budget = 0;
    bool flows = false;

    static double no_estimate(Cell /*cell*/, std::uint32_t /*index*/) { return 0; }

    const nav::Search::Node* node(Cell cell) const {
        cell = layout.wrapped(cell);
        const nav::Search::Node* found = layout.bounds().contains(cell) ? search.node(layout.index(cell)) : nullptr;
        return found && found->cost <= budget ? found : nullptr;
    }

    /// Offers each neighbour that can step to the cell.
    void step_to(const Passage::Board& board, Cell cell) {
        const std::uint32_t index = layout.index(cell);
        const double cost = search.node(index)->cost;
        const int ways = layout.touching() == Touching::sides ? layout.side_count() : 8;
        for (int way = 0; way < ways; ++way) {
            const Cell from = layout.neighbour(cell, way);
            if (layout.bounds().contains(from) && (board.steps(layout.index(from)) & nav::bit(layout.opposite(way))))
                search.offer(from, layout.index(from), cost + board.ground(index).cost * layout.length(way), index, way,
                             no_estimate);
        }
    }

    void fill(const Passage::Board& board, std::span<const Cell> ends, double most, bool flowing) {
        layout = board.layout();
        flows = flowing;
        // Costs are floats, in which ten steps of 0.1 come to a little over 1.
        budget = most * (1 + 1e-7);
        cells.clear();
        search.begin(layout);
        for (Cell end : ends) {
            end = layout.wrapped(end);
            if (board.at(end).is_open()) search.offer(end, layout.index(end), 0, layout.index(end), 0, no_estimate);
        }
        for (auto cell = search.take(layout); cell && node(*cell); cell = search.take(layout)) {
            cells.push_back(*cell);
            if (flows)
                step_to(board, *cell);
            else
                search.step_from(board, *cell, no_estimate);
        }
    }
};

Field::Field() : state_(std::make_unique<State>()) {}
Field::Field(Field&& other) noexcept = default;
Field& Field::operator=(Field&& other) noexcept = default;
Field::~Field() = default;

void Field::spread_from(const Passage& passage, std::span<const Cell> sources, double budget) {
    state_->fill(passage.board(), sources, budget, false);
}

void Field::flow_to(const Passage& passage, std::span<const Cell> goals, double budget) {
    state_->fill(passage.board(), goals, budget, true);
}

std::span<const Cell> Field::cells() const { return state_->cells; }

std::optional<double> Field::distance(Cell cell) const {
    const nav::Search::Node* node = state_->node(cell);
    return node ? std::optional(node->cost) : std::nullopt;
}

std::optional<Cell> Field::next(Cell cell) const {
    const nav::Search::Node* node = state_->node(cell);
    if (!node || node->cost == 0) return std::nullopt;
    return state_->layout.cell(node->parent);
}

std::vector<Cell> Field::route(Cell cell) const {
    if (!distance(cell)) return {};
    std::vector<Cell> way;
    for (std::optional<Cell> at = state_->layout.wrapped(cell); at; at = next(*at)) way.push_back(*at);
    if (!state_->flows) std::ranges::reverse(way);
    return way;
}

Field reach(const Passage& passage, Cell from, double budget) {
    Field field;
    field.spread_from(passage, {&from, 1}, budget);
    return field;
}

}  // namespace tw
