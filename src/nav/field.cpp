#include <tilewright/nav/field.hpp>

#include "search.hpp"

namespace tw {

struct Field::State {
    nav::Layout layout;
    nav::Search search;
    std::vector<Cell> cells;
    double budget = 0;
    bool flows = false;

    const nav::Search::Node* node(Cell cell) const {
        cell = layout.wrapped(cell);
        const nav::Search::Node* found = layout.bounds().contains(cell) ? search.node(layout.index(cell)) : nullptr;
        return found && found->done && found->cost <= budget ? found : nullptr;
    }

    void begin(const Passage::Board& board, std::span<const Cell> ends, double most, bool flowing) {
        layout = board.layout();
        flows = flowing;
        // Costs are floats, in which ten steps of 0.1 come to a little over 1.
        budget = most * (1 + 1e-7);
        cells.clear();
        search.begin(board);
        for (Cell end : ends) {
            end = layout.wrapped(end);
            if (board.at(end).is_open())
                search.offer(end, layout.index(end), 0, layout.index(end), 0, nav::NoEstimate{});
        }
    }

    void fill(const Passage::Board& board, std::size_t most_cells = nav::Search::all_cells) {
        const auto is_beyond = [&](Cell cell, double cost) {
            if (cost <= budget) cells.push_back(cell);
            return !(cost <= budget);
        };
        if (flows)
            search.run(layout, nav::Backward{&board}, nav::NoEstimate{}, is_beyond, most_cells);
        else
            search.run(layout, nav::Forward{&board}, nav::NoEstimate{}, is_beyond, most_cells);
    }
};

Field::Field() : state_(std::make_unique<State>()) {}
Field::Field(Field&& other) noexcept = default;
Field& Field::operator=(Field&& other) noexcept = default;
Field::~Field() = default;

void Field::spread_from(const Passage& passage, std::span<const Cell> sources, double budget) {
    state_->begin(passage.board(), sources, budget, false);
    state_->fill(passage.board());
}

void Field::flow_to(const Passage& passage, std::span<const Cell> goals, double budget) {
    state_->begin(passage.board(), goals, budget, true);
    state_->fill(passage.board());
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

struct Pursuit::State {
    std::size_t cells_per_update = 0;
    Field newer;
    Field older;
    /// What `newer` was begun for.
    std::weak_ptr<const Passage::Board> board;
    std::uint64_t changes = 0;
    std::vector<Cell> goals;
};

Pursuit::Pursuit(std::size_t cells_per_update)
    : state_(std::make_unique<State>(std::max<std::size_t>(cells_per_update, 1))) {}
Pursuit::Pursuit(Pursuit&& other) noexcept = default;
Pursuit& Pursuit::operator=(Pursuit&& other) noexcept = default;
Pursuit::~Pursuit() = default;

void Pursuit::update(const Passage& passage, std::span<const Cell> goals) {
    State& state = *state_;
    const Passage::Board& board = passage.board();
    const bool is_another_map = state.board.lock().get() != &board;
    const bool is_outdated = state.changes != board.changes() || !std::ranges::equal(state.goals, goals);
    // A fill is always finished, or on a large map the far cells would never be reached.
    if (is_another_map || (is_outdated && state.newer.state_->search.is_exhausted())) {
        std::swap(state.newer, state.older);
        if (is_another_map) state.older = Field();
        state.board = board.weak_from_this();
        state.changes = board.changes();
        state.goals.assign_range(goals);
        state.newer.state_->begin(board, goals, no_limit, true);
    }
    state.newer.state_->fill(board, state.cells_per_update);
}

std::optional<Cell> Pursuit::next(Cell cell) const {
    const bool is_known = state_->newer.state_->search.is_exhausted() || state_->newer.distance(cell);
    return (is_known ? state_->newer : state_->older).next(cell);
}

Field reach(const Passage& passage, Cell from, double budget) {
    Field field;
    field.spread_from(passage, {&from, 1}, budget);
    return field;
}

}  // namespace tw
