#include <tilewright/autotile/mask_coverage.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <set>
#include <utility>

namespace tw::masks {

namespace {

constexpr std::size_t most_gaps = 64;
constexpr std::int64_t most_comparisons = 20'000'000;

/// Neighbours that no symbol tells apart are of one sort. This is a set of sorts.
using Sorts = std::uint64_t;
/// All the neighbourhoods whose every cell is of one of the sorts given for it.
using Box = std::vector<Sorts>;
using Boxes = std::vector<const Box*>;

class Prover {
public:
    Prover(const MaskTerrain& terrain, TerrainId self, std::size_t terrain_count)
        : terrain_(terrain), self_(self), order_(terrain.scan.area()) {
        find_sorts(terrain_count);
        for (const MaskRule& rule : terrain.rules) rules_.push_back(box_of(mask_symbols(rule.mask)));
        if (!terrain.interior.empty())
            interior_.assign(order_.size(), sorts_where([&](TerrainId id) { return terrain.connects(self, id); }));
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, {}, [&](std::size_t cell) { return distance(cell); });
    }

    MaskCoverage prove(std::span<const int> ranks) {
        list_gaps();
        for (std::size_t rule = 0; rule < rules_.size() && !spent(); ++rule) {
            if (!escape(rules_[rule], before(rule)) && !spent()) result_.dead_rules.push_back(rule);
            if (!ranks.empty()) list_overlaps(rule, ranks);
        }
        result_.exhaustive = result_.exhaustive && !spent();
        return result_;
    }

private:
    /// Keeps one terrain of each sort: air, the terrain itself, those that it names, and one that it does not.
    void find_sorts(std::size_t terrain_count) {
        std::set<TerrainId> named{0, self_};
        named.insert_range(terrain_.ignores);
        named.insert_range(terrain_.exceptions);
        for (const auto& entry : terrain_.filters) named.insert_range(entry.second.terrains);
        TerrainId stranger = 1;
        while (named.contains(stranger)) ++stranger;
        named.insert(stranger);

        std::set<std::vector<bool>> seen;
        for (const TerrainId id : named) {
            if (id > terrain_count) break;
            std::vector<bool> answers{id == 0, id == self_, terrain_.connects(self_, id)};
            for (const auto& entry : terrain_.filters) answers.push_back(terrain_.passes(entry.first, self_, id));
            if (!seen.insert(answers).second) continue;
            if (samples_.size() < 62 || id == self_)
                samples_.push_back(id);
            else
                work_ = most_comparisons;
        }
    }

    template <class Test>
    Sorts sorts_where(Test test) const {
        Sorts sorts = 0;
        for (std::size_t i = 0; i < samples_.size(); ++i) sorts |= Sorts{test(samples_[i])} << i;
        return sorts;
    }

    Sorts sorts_of(char symbol) const {
        return sorts_where([&](TerrainId id) { return terrain_.passes(symbol, self_, id); });
    }

    Box box_of(std::string_view symbols) const {
        Box box;
        for (const char symbol : symbols) box.push_back(sorts_of(symbol));
        box[box.size() / 2] &= sorts_where([&](TerrainId id) { return id == self_; });
        return box;
    }

    int distance(std::size_t cell) const {
        const Cell offset = terrain_.offset_of(cell);
        return std::abs(offset.x) + std::abs(offset.y);
    }

    bool spent() const { return work_ >= most_comparisons; }

    bool meet(const Box& a, const Box& b) {
        work_ += 1 + std::ssize(a) / 16;
        return std::ranges::equal(a, b, [](Sorts p, Sorts q) { return (p & q) != 0; });
    }

    /// What is tried before a rule.
    Boxes before(std::size_t rule) const {
        Boxes boxes;
        if (!interior_.empty()) boxes.push_back(&interior_);
        for (std::size_t i = 0; i < rule; ++i) boxes.push_back(&rules_[i]);
        return boxes;
    }

    /// A part of `box` that none of `covers` touches, if there is one. It halves the box along what a cover asks.
    std::optional<Box> escape(Box box, Boxes covers) {
        if (spent() || std::ranges::contains(box, Sorts{0})) return std::nullopt;
        std::erase_if(covers, [&](const Box* cover) { return !meet(box, *cover); });
        if (covers.empty()) return box;
        const auto holds_box = [&](const Box* cover) {
            return std::ranges::equal(box, *cover, [](Sorts inner, Sorts outer) { return (inner & ~outer) == 0; });
        };
        if (std::ranges::any_of(covers, holds_box)) return std::nullopt;

        // The last cover is the loosest, as a rule, and so needs the fewest cuts.
        const Box& cover = *covers.back();
        const std::size_t cell =
            *std::ranges::find_if(order_, [&](std::size_t i) { return (box[i] & ~cover[i]) != 0; });
        Box outside = box;
        outside[cell] &= ~cover[cell];
        if (auto found = escape(std::move(outside), covers)) return found;
        box[cell] &= cover[cell];
        return escape(std::move(box), std::move(covers));
    }

    /// Makes a gap as wide as it can be, far cells first, with its four sides each either `0` or `1`.
    void widen(Box& gap, const Boxes& covers) {
        const Sorts zero = sorts_of('0');
        const Sorts one = sorts_of('1');
        const auto try_sorts = [&](std::size_t cell, Sorts wider) {
            const Sorts old = std::exchange(gap[cell], wider);
            if (std::ranges::any_of(covers, [&](const Box* cover) { return cover != &interior_ && meet(gap, *cover); }))
                gap[cell] = old;
        };
        for (std::size_t i = order_.size(); i-- > 1;) {
            const std::size_t cell = order_[i];
            if (distance(cell) == 1 && (gap[cell] & zero) != 0) gap[cell] &= zero;
            if (distance(cell) > 1) try_sorts(cell, zero | one);
            try_sorts(cell, gap[cell] | ((gap[cell] & zero) != 0 ? zero : one));
        }
    }

    void list_gaps() {
        const Box everything = box_of(std::string(order_.size(), 'x'));
        std::vector<Box> gaps;
        gaps.reserve(most_gaps);
        Boxes covers = before(rules_.size());
        while (auto gap = escape(everything, covers)) {
            if (gaps.size() == most_gaps) {
                result_.exhaustive = false;
                break;
            }
            widen(*gap, covers);
            std::string mask;
            for (const Sorts sorts : *gap)
                mask += (sorts & sorts_of('1')) == 0 ? '0' : (sorts & sorts_of('0')) == 0 ? '1' : 'x';
            if (!std::ranges::contains(result_.uncovered, mask)) result_.uncovered.push_back(std::move(mask));
            covers.push_back(&gaps.emplace_back(std::move(*gap)));
        }
    }

    void list_overlaps(std::size_t loser, std::span<const int> ranks) {
        for (std::size_t winner = 0; winner < loser && !spent(); ++winner) {
            if (ranks[winner] != ranks[loser] || !meet(rules_[winner], rules_[loser])) continue;
            Box both = rules_[winner];
            for (std::size_t i = 0; i < both.size(); ++i) both[i] &= rules_[loser][i];
            if (escape(std::move(both), before(winner))) result_.overlaps.push_back({winner, loser});
        }
    }

    const MaskTerrain& terrain_;
    TerrainId self_;
    std::vector<std::size_t> order_;  ///< The scan's cells, nearest first.
    std::vector<TerrainId> samples_;
    std::vector<Box> rules_;
    Box interior_;
    std::int64_t work_ = 0;
    MaskCoverage result_;
};

}  // namespace

}  // namespace tw::masks

namespace tw {

MaskCoverage mask_coverage(const MaskTerrain& terrain, TerrainId self, std::size_t terrain_count,
                           std::span<const int> ranks) {
    return masks::Prover(terrain, self, terrain_count).prove(ranks);
}

}  // namespace tw
