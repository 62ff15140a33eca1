#include "corner_graph.hpp"

namespace tw::nav {

namespace {

/// Their ratio is √2 to seven places, so equal paths tie exactly and unequal ones keep their order.
constexpr std::uint32_t straight_units = 2378;
constexpr std::uint32_t diagonal_units = 3363;

/// Each of these keeps the work within about half a second for every 512x512 open cells.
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
    : layout_(board.layout()), steps_(layout_.size()), stops_(layout_.bounds()), corner_numbers_(layout_.size()) {
    for (const CellRect area : board.areas())
        for_each_cell(area, [&](Cell cell) {
            const std::uint32_t index = layout_.index(cell);
            const std::uint8_t steps = board.steps(index);
            if (steps == steps_[index]) return;
            steps_[index] = steps;
            stops_.set(cell, is_corner(steps) ? ~0U : ~unsigned{steps});
            if (!is_corner(steps)) return;
            corner_numbers_[index] = static_cast<std::uint32_t>(corners_.size());
            corners_.push_back(cell);
        });
}

std::optional<CornerGraph> CornerGraph::make(const Passage::Board& board) {
    const Size size = board.layout().bounds().size();
    if (std::uint64_t{diagonal_units} * std::max(size.width, size.height) > HubLabels::longest) return std::nullopt;
    CornerGraph made(board);
    const std::size_t cells = std::max(board.open_cells(), least_counted_cells);
    if (made.corners_.size() > cells / cells_per_corner) return std::nullopt;
    Graph graph(made.corners_.size());
    for (std::size_t i = 0; i < graph.size(); ++i) made.connect(made.corners_[i], graph[i]);
    std::optional<HubLabels> labels = HubLabels::make(graph, cells * effort_per_cell);
    if (!labels) return std::nullopt;
    made.labels_ = std::move(*labels);
    return made;
}

std::size_t CornerGraph::bytes() const {
    return layout_.size() * (sizeof(std::uint8_t) + sizeof(std::uint32_t)) + stops_.bytes() +
           corners_.size() * sizeof(Cell) + labels_.bytes();
}

template <int Way>
void CornerGraph::connect_quarter(Cell from, std::array<int, 4> clear, std::vector<Edge>& edges) const {
    // A run counts only if it ends short of all the runs before it.
    const auto run = [&](Cell at, unsigned steps, int way, std::uint32_t so_far) {
        if (!(steps & bit(way))) clear[way] = 0;
        if (clear[way] == 0) return;
        const int length = stops_.run(at, way);
        if (length > clear[way]) return;
        clear[way] = length;
        const std::uint32_t end = layout_.index(at + square_offsets[way] * length);
        if (!is_corner(steps_[end])) return;
        edges.push_back({corner_numbers_[end], so_far + length * straight_units});
        --clear[way];
    };
    std::uint32_t length = 0;
    for (unsigned steps = steps_[layout_.index(from)]; steps & bit(4 + Way);) {
        from += square_offsets[4 + Way];
        length += diagonal_units;
        const std::uint32_t index = layout_.index(from);
        steps = steps_[index];
        if (is_corner(steps)) {
            edges.push_back({corner_numbers_[index], length});
            return;
        }
        run(from, steps, Way, length);
        run(from, steps, (Way + 1) % 4, length);
    }
}

void CornerGraph::connect(Cell from, std::vector<Edge>& edges) const {
    std::array<int, 4> clear{};
    for_each_way(steps_[layout_.index(from)] & 15U, [&](int way) {
        clear[way] = stops_.run(from, way);
        const std::uint32_t end = layout_.index(from + square_offsets[way] * clear[way]);
        if (is_corner(steps_[end])) edges.push_back({corner_numbers_[end], clear[way]-- * straight_units});
    });
    connect_quarter<0>(from, clear, edges);
    connect_quarter<1>(from, clear, edges);
    connect_quarter<2>(from, clear, edges);
    connect_quarter<3>(from, clear, edges);
}

bool CornerGraph::is_straight_walk(Cell from, Cell to) const {
    const auto can_go = [&](int way, int count) {
        for (; count > 0; --count, from += square_offsets[way])
            if (!(steps_[layout_.index(from)] & bit(way))) return false;
        return true;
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
        const auto attach = [&](Cell end, std::vector<Edge>& edges) {
            edges.clear();
            if (is_corner(steps_[layout_.index(end)]))
                edges.push_back({corner_numbers_[layout_.index(end)], 0});
            else
                connect(end, edges);
        };
        attach(from, memory.starts);
        attach(to, memory.ends);
        if (!labels_.find(memory.starts, memory.ends, memory.labels)) return false;
        for (const std::uint32_t corner : memory.labels.nodes) route.push_back(corners_[corner]);
    }
    route.push_back(to);
    return true;
}

}  // namespace tw::nav
