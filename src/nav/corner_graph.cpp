#include "corner_graph.hpp"

namespace tw::nav {

namespace {

/// Their ratio is √2 to seven places, so equal paths tie exactly and unequal ones keep their order.
constexpr std::uint32_t straight_units = 2378;
constexpr std::uint32_t diagonal_units = 3363;

constexpr int longest_run = (1 << 15) - 1;

/// These keep the work within about half a second for every 512x512 open cells.
constexpr std::size_t least_counted_cells = 1 << 18;
constexpr std::size_t cells_per_corner = 8;
constexpr std::uint64_t effort_per_cell = 1000;

/// Whether two open sides of a cell enclose a blocked corner.
constexpr bool is_corner(unsigned steps) {
    const unsigned sides = steps & 15;
    return (sides & (sides >> 1 | sides << 3) & ~(steps >> 4)) != 0;
}

}  // namespace

CornerGraph::CornerGraph(const Passage::Board& board)
    : layout_(board.layout()), runs_(layout_.size()), corner_numbers_(layout_.size()) {
    for (int way = 0; way < 8; ++way)
        strides_[way] = square_offsets[way].y * layout_.bounds().width + square_offsets[way].x;
    // A run is one longer than its neighbour's, so the ways that lead to lower indexes are measured going up.
    constexpr unsigned backward = bit(2) | bit(3) | bit(6) | bit(7);
    const auto count = static_cast<std::uint32_t>(layout_.size());
    for (std::uint32_t index = 0; index < count; ++index) {
        measure_runs(board, index, backward);
        if (!is_corner(board.steps(index))) continue;
        corners_.push_back(layout_.cell(index));
        corner_numbers_[index] = static_cast<std::uint32_t>(corners_.size());
    }
    for (std::uint32_t index = count; index-- > 0;) measure_runs(board, index, ~backward);
}

void CornerGraph::measure_runs(const Passage::Board& board, std::uint32_t index, unsigned ways) {
    for_each_way(board.steps(index) & ways, [&](int way) {
        const std::uint32_t next = index + strides_[way];
        runs_[index][way] = 2 + (is_corner(board.steps(next)) ? 1 : runs_[next][way]);
    });
}

std::optional<CornerGraph> CornerGraph::make(const Passage::Board& board) {
    if (std::max(board.layout().bounds().width, board.layout().bounds().height) > longest_run) return std::nullopt;
    CornerGraph made(board);
    const std::size_t cells = std::max(board.open_cells(), least_counted_cells);
    if (made.corners_.size() > cells / cells_per_corner) return std::nullopt;
    Graph graph;
    std::vector<Edge> buffer;
    for (const Cell corner : made.corners_) {
        const std::span<const Edge> edges = made.connect(made.layout_.index(corner), buffer);
        graph.emplace_back(edges.begin(), edges.end());
    }
    std::optional<HubLabels> labels = HubLabels::make(graph, cells * effort_per_cell);
    if (!labels) return std::nullopt;
    made.labels_ = std::move(*labels);
    return made;
}

std::size_t CornerGraph::bytes() const {
    return layout_.size() * (sizeof(Runs) + sizeof(std::uint32_t)) + corners_.size() * sizeof(Cell) + labels_.bytes();
}

std::span<const Edge> CornerGraph::connect(std::uint32_t from, std::vector<Edge>& buffer) const {
    const Runs own = runs_[from];
    const std::size_t most = 9 + std::size_t{own[4]} + own[5] + own[6] + own[7];
    if (buffer.size() < most) buffer.resize(std::bit_ceil(most));

    // Each run is written, and kept only if it counts: which ones do is too irregular to branch on.
    Edge* out = buffer.data();
    for (int way = 0; way < 8; ++way) {
        const std::uint32_t steps = own[way] / 2U;
        *out = {from + steps * strides_[way], steps * (way < 4 ? straight_units : diagonal_units)};
        out += own[way] & 1;
    }
    const auto free_cells = [](std::uint32_t run) { return run / 2 - (run & 1); };
    for (int first = 0; first < 4; ++first) {
        const int second = (first + 1) % 4;
        std::uint32_t at = from;
        std::uint32_t length = 0;
        // A run off the diagonal counts only if it ends short of all those before it.
        const auto branch_off = [&](int way, std::uint32_t stride, std::uint32_t& clear) {
            const std::uint32_t run = runs_[at][way];
            *out = {at + run / 2 * stride, length + run / 2 * straight_units};
            out += run & static_cast<std::uint32_t>(run / 2 <= clear);
            clear = std::min(clear, free_cells(run));
        };
        const std::array strides{strides_[first], strides_[second], strides_[4 + first]};
        std::array clear{free_cells(own[first]), free_cells(own[second])};
        for (std::uint32_t left = free_cells(own[4 + first]); left > 0; --left) {
            at += strides[2];
            length += diagonal_units;
            branch_off(first, strides[0], clear[0]);
            branch_off(second, strides[1], clear[1]);
        }
    }
    const std::span edges(buffer.data(), out);
    for (Edge& edge : edges) edge.to = corner_numbers_[edge.to] - 1;
    return edges;
}

bool CornerGraph::is_straight_walk(Cell from, Cell to) const {
    std::uint32_t at = layout_.index(from);
    const auto can_go = [&](int way, int count) {
        while (count > 0 && runs_[at][way] != 0) {
            const int steps = std::min(count, runs_[at][way] / 2);
            at += steps * strides_[way];
            count -= steps;
        }
        return count == 0;
    };
    const Cell left = to - from;
    const int across = std::abs(left.x);
    const int down = std::abs(left.y);
    const int diagonal = left.y > 0 ? (left.x > 0 ? 4 : 5) : (left.x > 0 ? 7 : 6);
    const int straight = across > down ? (left.x > 0 ? 0 : 2) : (left.y > 0 ? 1 : 3);
    return can_go(diagonal, std::min(across, down)) && can_go(straight, std::abs(across - down));
}

bool CornerGraph::find(Cell from, Cell to, Memory& memory, std::vector<Cell>& route) const {
    route.assign(1, from);
    if (!is_straight_walk(from, to)) {
        const auto attach = [&](Cell end, std::vector<Edge>& buffer) -> std::span<const Edge> {
            const std::uint32_t index = layout_.index(end);
            if (corner_numbers_[index] == 0) return connect(index, buffer);
            if (buffer.empty()) buffer.emplace_back();
            return {&(buffer.front() = {corner_numbers_[index] - 1, 0}), 1};
        };
        if (!labels_.find(attach(from, memory.starts), attach(to, memory.ends), memory.labels)) return false;
        for (const std::uint32_t corner : memory.labels.nodes) route.push_back(corners_[corner]);
    }
    route.push_back(to);
    return true;
}

}  // namespace tw::nav
