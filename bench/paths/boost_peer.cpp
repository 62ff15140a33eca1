#include "boost_peer.hpp"

#include <numbers>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace tw::bench {

struct Step {
    double cost;
};
using Vertex = std::uint32_t;
using StepGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step, boost::no_property, Vertex>;

/// Throwing is the library's way to end a search early.
struct Arrived : std::exception {};

struct StopAtGoal : boost::default_astar_visitor {
    Vertex goal = 0;

    void examine_vertex(Vertex vertex, const StepGraph& /*graph*/) const {
        if (vertex == goal) throw Arrived();
    }
};

struct BoostPeer::State {
    bool is_hexagonal = false;
    CellStore<Vertex> vertex_at;
    std::vector<Cell> cells;
    std::vector<Cell> lattice_points;
    StepGraph graph;

    std::vector<Vertex> parents;
    std::vector<double> costs;
    std::vector<double> ranks;
    std::vector<boost::default_color_type> colors;
};

BoostPeer::BoostPeer(const Passage& passage) : state_(std::make_unique<State>()) {
    State& s = *state_;
    s.is_hexagonal = passage.grid().kind == GridKind::hexagonal;
    for (Cell cell; cell.y < passage.bounds().height; ++cell.y)
        for (cell.x = 0; cell.x < passage.bounds().width; ++cell.x) {
            if (!passage.at(cell).is_open()) continue;
            s.vertex_at.set(cell, static_cast<Vertex>(s.cells.size()));
            s.cells.push_back(cell);
            s.lattice_points.push_back(to_lattice(passage.grid(), cell));
        }
    std::vector<std::pair<Vertex, Vertex>> edges;
    std::vector<Step> steps;
    for (const Cell cell : s.cells) {
        const Neighbours around = neighbours(passage.grid(), cell, passage.touching());
        for (std::size_t way = 0; way < around.size(); ++way) {
            if (!(passage.steps(cell) >> way & 1)) continue;
            edges.emplace_back(s.vertex_at.at(cell), s.vertex_at.at(around[way]));
            steps.push_back({passage.at(around[way]).cost * (way < 4 || s.is_hexagonal ? 1 : std::numbers::sqrt2)});
        }
    }
    s.graph = StepGraph(boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(), s.cells.size());
    s.parents.resize(s.cells.size());
    s.costs.resize(s.cells.size());
    s.ranks.resize(s.cells.size());
    s.colors.resize(s.cells.size());
}

BoostPeer::~BoostPeer() = default;

bool BoostPeer::find(Cell from, Cell to, Path& path) {
    State& s = *state_;
    const Vertex start = s.vertex_at.at(from);
    StopAtGoal visitor;
    visitor.goal = s.vertex_at.at(to);
    const auto heuristic = [&s, goal = s.lattice_points[visitor.goal]](Vertex vertex) -> double {
        const Cell way = goal - s.lattice_points[vertex];
        const int longer = std::max(std::abs(way.x), std::abs(way.y));
        if (s.is_hexagonal) return std::max(longer, std::abs(way.x + way.y));
        return longer + (std::numbers::sqrt2 - 1) * std::min(std::abs(way.x), std::abs(way.y));
    };
    try {
        boost::astar_search(s.graph, start, heuristic, visitor, s.parents.data(), s.ranks.data(), s.costs.data(),
                            boost::get(&Step::cost, s.graph), boost::get(boost::vertex_index, s.graph), s.colors.data(),
                            std::less<>(), std::plus<>(), std::numeric_limits<double>::infinity(), 0.0);
        return false;
    } catch (const Arrived&) {
        path.length = s.costs[visitor.goal];
        path.cells.assign(1, to);
        for (Vertex at = visitor.goal; at != start; at = s.parents[at]) path.cells.push_back(s.cells[s.parents[at]]);
        std::ranges::reverse(path.cells);
        return true;
    }
}

}  // namespace tw::bench
