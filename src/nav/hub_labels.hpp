// Shortest paths of an undirected graph, worked out in advance. Each node lists a few hubs and how far they are, in
// such a way that any two nodes share a hub that lies on a shortest path between them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tw::nav {

struct Edge {
    std::uint32_t to;
    std::uint32_t length;
};

/// The edges of each node.
using Graph = std::vector<std::vector<Edge>>;

class HubLabels {
public:
    /// No path may be longer, so that sums of a few lengths fit.
    static constexpr std::uint32_t longest = 1U << 29;

    struct Memory {
        /// By hub: the query's number, above the length from the nearest start, above which start that is. The numbers
        /// count down, so what earlier queries left is always larger and needs no clearing.
        std::vector<std::uint64_t> nearest;
        std::uint64_t query = 0;
        std::vector<std::uint32_t> nodes;  ///< The path that was found.
    };

    /// Gives up after about `effort` elementary steps: a graph with no natural crossroads needs long labels.
    static std::optional<HubLabels> make(const Graph& graph, std::uint64_t effort);

    std::size_t bytes() const;
    /// The shortest path that starts and ends with one of the edges given. False if there is none. There are fewer
    /// than 2^18 of each, none longer than a quarter of `longest`.
    bool find(std::span<const Edge> starts, std::span<const Edge> ends, Memory& memory) const;

private:
    struct Entry {
        std::uint32_t hub;
        std::uint32_t length;
    };
    struct Step {
        std::uint32_t node;  ///< Whose entry this is.
        std::uint32_t next;  ///< The entry for the same hub of the next node on the way; its own at the hub.
    };

    /// Labels are padded to whole groups, so that their loops are short and their ends easier to predict.
    static constexpr std::uint32_t group = 8;

    template <class Visit>
    void for_each_entry(std::uint32_t node, Visit visit) const;
    /// Appends the nodes from this one to the hub.
    void follow(std::uint32_t node, std::uint32_t hub, std::vector<std::uint32_t>& nodes) const;

    std::vector<std::uint32_t> first_entry_;  ///< By node, and one more.
    std::vector<Entry> entries_;
    std::vector<Step> steps_;  ///< By entry.
};

}  // namespace tw::nav
