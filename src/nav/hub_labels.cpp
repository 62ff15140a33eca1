// Pruned labelling: nodes become hubs one after another, each for just the paths that no earlier hub lies on. The
// labels are short if the busiest crossroads come first, so the order is chosen from sampled paths.
#include "hub_labels.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include <tilewright/core/geometry.hpp>

#include "rising_queue.hpp"

namespace tw::nav {

namespace {

constexpr std::uint32_t no_index = ~0U;
constexpr std::uint32_t unreached = 1U << 31;

/// A node's place in a tree of shortest paths. Parents come before their children.
struct Branch {
    std::uint32_t node;
    std::uint32_t length;
    std::uint32_t parent;
};

/// Trees of the paths that no hub lies on yet, and for each node how many of them pass through it.
class PathSample {
public:
    PathSample(std::vector<Branch> forest, std::size_t nodes)
        : forest_(std::move(forest)),
          links_(forest_.size()),
          first_of_node_(nodes, no_index),
          traffic_(nodes),
          paths_left_(forest_.size()) {
        for (auto i = static_cast<std::uint32_t>(forest_.size()); i-- > 0;) {
            const Branch& branch = forest_[i];
            links_[i].next_of_node = std::exchange(first_of_node_[branch.node], i);
            // Every path of a tree passes through its root, which says nothing about the root.
            if (branch.parent == no_index) continue;
            traffic_[branch.node] += links_[i].paths;
            links_[branch.parent].paths += links_[i].paths;
            links_[i].sibling = std::exchange(links_[branch.parent].child, i);
        }
    }

    std::uint32_t traffic(std::uint32_t node) const { return traffic_[node]; }
    double share_left() const { return static_cast<double>(paths_left_) / static_cast<double>(forest_.size()); }

    void remove_paths_through(std::uint32_t node) {
        for (std::uint32_t at = first_of_node_[node]; at != no_index; at = links_[at].next_of_node) {
            const std::uint32_t paths = links_[at].paths;
            if (paths == 0) continue;
            paths_left_ -= paths;
            for (std::uint32_t above = forest_[at].parent; above != no_index; above = forest_[above].parent)
                reduce(above, paths);
            for (pending_.push_back(at); !pending_.empty();) {
                const std::uint32_t below = pending_.back();
                pending_.pop_back();
                reduce(below, links_[below].paths);
                for (std::uint32_t child = links_[below].child; child != no_index; child = links_[child].sibling)
                    if (links_[child].paths > 0) pending_.push_back(child);
            }
        }
    }

private:
    struct Links {
        std::uint32_t paths = 1;
        std::uint32_t child = no_index;
        std::uint32_t sibling = no_index;
        std::uint32_t next_of_node = no_index;
    };

    void reduce(std::uint32_t branch, std::uint32_t paths) {
        links_[branch].paths -= paths;
        if (forest_[branch].parent != no_index) traffic_[forest_[branch].node] -= paths;
    }

    std::vector<Branch> forest_;
    std::vector<Links> links_;
    std::vector<std::uint32_t> first_of_node_;
    std::vector<std::uint32_t> traffic_;
    std::vector<std::uint32_t> pending_;
    std::size_t paths_left_;
};

class Labeller {
public:
    struct Label {
        std::uint32_t hub;
        std::uint32_t length;
        std::uint32_t next_node;   ///< Toward the hub.
        std::uint32_t next_place;  ///< Of the same hub among that node's labels.
    };

    Labeller(const Graph& graph, std::uint64_t effort)
        : graph_(&graph),
          labels_(graph.size()),
          from_root_(graph.size(), unreached),
          visits_(graph.size()),
          effort_left_(static_cast<std::int64_t>(effort)) {
        double edges = 0;
        for (const std::vector<Edge>& own : graph)
            for (const Edge edge : own) mean_length_ += (edge.length - mean_length_) / ++edges;
    }

    const std::vector<std::vector<Label>>& labels() const { return labels_; }

    bool run() {
        std::vector<std::uint32_t> waiting(graph_->size());
        std::iota(waiting.begin(), waiting.end(), 0U);
        for (std::uint32_t round = 1; !waiting.empty() && effort_left_ > 0; ++round) {
            std::ranges::sort(waiting, {}, [&](std::uint32_t node) { return (node + round * 7919) * 0x9e3779b1U; });
            choose_hubs(waiting);
        }
        return effort_left_ > 0;
    }

private:
    static constexpr std::size_t sampled_paths_per_node = 16;
    static constexpr double share_that_ends_a_round = 0.25;

    struct Visit {
        std::uint32_t length = unreached;
        std::uint32_t parent = no_index;
        bool done = false;
    };

    /// Makes hubs of the busiest waiting nodes, for as long as one sample can tell which they are.
    void choose_hubs(std::vector<std::uint32_t>& waiting) {
        std::vector<Branch> forest;
        std::size_t roots = 0;
        while (roots < waiting.size() && forest.size() < sampled_paths_per_node * graph_->size())
            grow(waiting[roots++], forest);
        const bool is_complete = roots == waiting.size();
        PathSample sample(std::move(forest), graph_->size());

        std::priority_queue<std::pair<std::uint32_t, std::uint32_t>> busiest;
        for (const std::uint32_t node : waiting) busiest.emplace(sample.traffic(node), node);
        while (!busiest.empty() && effort_left_ > 0 && (is_complete || sample.share_left() > share_that_ends_a_round)) {
            const auto [traffic, node] = busiest.top();
            busiest.pop();
            if (traffic > sample.traffic(node)) {
                busiest.emplace(sample.traffic(node), node);
                continue;
            }
            add_hub(node);
            sample.remove_paths_through(node);
        }
        for (waiting.clear(); !busiest.empty(); busiest.pop()) waiting.push_back(busiest.top().second);
    }

    void add_hub(std::uint32_t root) {
        tree_.clear();
        grow(root, tree_);
        for (const Branch& branch : tree_) {
            const std::uint32_t next = branch.parent == no_index ? root : tree_[branch.parent].node;
            labels_[branch.node].push_back({hubs_, branch.length, next, 0});
            labels_[branch.node].back().next_place = static_cast<std::uint32_t>(labels_[next].size() - 1);
        }
        ++hubs_;
    }

    bool is_covered(std::uint32_t node, std::uint32_t length) {
        const std::vector<Label>& own = labels_[node];
        effort_left_ -= std::ssize(own);
        // The latest hubs are the nearest, and the likeliest to lie between.
        for (std::size_t i = own.size(); i-- > 0;)
            if (from_root_[own[i].hub] + own[i].length <= length) return true;
        return false;
    }

    /// Appends the tree of the shortest paths from `root` on which no hub lies.
    void grow(std::uint32_t root, std::vector<Branch>& forest) {
        for (const Label& label : labels_[root]) from_root_[label.hub] = label.length;
        const auto reach = [&](std::uint32_t node, std::uint32_t length, std::uint32_t from_branch) {
            if (visits_[node].length == unreached) touched_.push_back(node);
            visits_[node] = {length, from_branch, false};
            queue_.push(length, node);
        };
        queue_.reset(mean_length_ / 4);
        reach(root, 0, no_index);
        while (!queue_.empty()) {
            const std::uint32_t node = queue_.pop();
            const Visit visit = visits_[node];
            if (std::exchange(visits_[node].done, true) || is_covered(node, visit.length)) continue;
            if (visit.length > HubLabels::longest) {
                effort_left_ = 0;
                break;
            }
            const auto branch = static_cast<std::uint32_t>(forest.size());
            forest.push_back({node, visit.length, visit.parent});
            effort_left_ -= 32 + 2 * std::ssize((*graph_)[node]);
            for (const Edge edge : (*graph_)[node])
                if (visit.length + edge.length < visits_[edge.to].length)
                    reach(edge.to, visit.length + edge.length, branch);
        }
        for (const std::uint32_t node : touched_) visits_[node] = {};
        touched_.clear();
        for (const Label& label : labels_[root]) from_root_[label.hub] = unreached;
    }

    const Graph* graph_;
    std::vector<std::vector<Label>> labels_;
    std::uint32_t hubs_ = 0;
    std::vector<std::uint32_t> from_root_;  ///< By hub.
    std::vector<Visit> visits_;
    std::vector<std::uint32_t> touched_;
    std::vector<Branch> tree_;
    RisingQueue<std::uint32_t> queue_;
    double mean_length_ = 1;
    std::int64_t effort_left_;
};

}  // namespace

std::optional<HubLabels> HubLabels::make(const Graph& graph, std::uint64_t effort) {
    Labeller labeller(graph, effort);
    if (!labeller.run()) return std::nullopt;
    HubLabels packed;
    std::vector<std::uint32_t>& first = packed.first_entry_;
    first.push_back(0);
    for (const auto& labels : labeller.labels())
        first.push_back(first.back() + ceil_div(static_cast<std::uint32_t>(labels.size()), group) * group);
    packed.entries_.reserve(first.back());
    packed.steps_.reserve(first.back());
    for (std::uint32_t node = 0; node < graph.size(); ++node) {
        const std::vector<Labeller::Label>& labels = labeller.labels()[node];
        for (std::uint32_t i = 0; i < first[node + 1] - first[node]; ++i) {
            // The padding repeats entries, which changes no minimum.
            const Labeller::Label& label = labels[i % labels.size()];
            packed.entries_.push_back({label.hub, label.length});
            packed.steps_.push_back({node, first[label.next_node] + label.next_place});
        }
    }
    return packed;
}

std::size_t HubLabels::bytes() const {
    return first_entry_.size() * sizeof(std::uint32_t) + entries_.size() * (sizeof(Entry) + sizeof(Step));
}

template <class Visit>
void HubLabels::for_each_entry(std::uint32_t node, Visit visit) const {
    const Entry* const end = entries_.data() + first_entry_[node + 1];
    for (const Entry* entry = entries_.data() + first_entry_[node]; entry != end; entry += group)
        [&]<std::size_t... Place>(std::index_sequence<Place...>) {
            (visit(entry[Place]), ...);
        }(std::make_index_sequence<group>());
}

void HubLabels::follow(std::uint32_t node, std::uint32_t hub, std::vector<std::uint32_t>& nodes) const {
    std::uint32_t entry = first_entry_[node];
    while (entries_[entry].hub != hub) ++entry;
    for (std::uint32_t last = no_index; entry != last; last = std::exchange(entry, steps_[entry].next))
        nodes.push_back(steps_[entry].node);
}

bool HubLabels::find(std::span<const Edge> starts, std::span<const Edge> ends, Memory& memory) const {
    constexpr int length_shift = 18;
    constexpr int query_shift = length_shift + 31;
    constexpr std::uint64_t first_query = 1 << 14;
    if (memory.query == 0 || memory.nearest.size() != first_entry_.size()) {
        memory.query = first_query;
        memory.nearest.assign(first_entry_.size(), memory.query << query_shift);
    }
    const std::uint64_t stale = memory.query-- << query_shift;
    const auto shifted = [](std::uint32_t length) { return std::uint64_t{length} << length_shift; };
    std::uint64_t* const nearest = memory.nearest.data();
    std::uint64_t tag = memory.query << query_shift;
    for (const Edge start : starts)
        for_each_entry(start.to, [&, base = tag++ + shifted(start.length)](Entry entry) {
            nearest[entry.hub] = std::min(nearest[entry.hub], base + shifted(entry.length));
        });

    std::uint64_t shortest = stale;
    Edge last{};
    for (const Edge end : ends) {
        std::uint64_t best = stale;
        for_each_entry(end.to, [&](Entry entry) { best = std::min(best, nearest[entry.hub] + shifted(entry.length)); });
        if (best + shifted(end.length) >= shortest) continue;
        shortest = best + shifted(end.length);
        last = end;
    }
    if (shortest == stale) return false;

    const Entry* meeting = &entries_[first_entry_[last.to]];
    while (nearest[meeting->hub] + shifted(meeting->length + last.length) != shortest) ++meeting;
    memory.nodes.clear();
    follow(starts[shortest % shifted(1)].to, meeting->hub, memory.nodes);
    const auto first_half = std::ssize(memory.nodes);
    follow(last.to, meeting->hub, memory.nodes);
    memory.nodes.pop_back();
    std::reverse(memory.nodes.begin() + first_half, memory.nodes.end());
    return true;
}

}  // namespace tw::nav
