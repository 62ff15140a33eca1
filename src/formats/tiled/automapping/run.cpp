#include "run.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <tilewright/core/hash.hpp>
#include <tilewright/core/limits.hpp>

#include "../layout.hpp"
#include "pass.hpp"

namespace tw::tiled::automap {

namespace {

/// Tiled takes an endless map to be as large as its blocks.
CellRect whole_area(const Map& map) {
    CellRect area = map.cells;
    if (!is_endless(map)) return area;
    // Cells that were painted since it was read may lie beyond.
    for (const Layer& layer : map.layers)
        if (layer.cells())
            for (const CellRect block : filled_blocks(layer.cells()->tiles)) area = area.united(block);
    return area;
}

}  // namespace

Dice::Dice(const Rule& rule, std::size_t rule_map, std::uint64_t seed)
    : seed_(hash_cell(rule.origin, hash_cell({static_cast<int>(rule_map), static_cast<int>(seed >> 32)},
                                             static_cast<std::uint32_t>(seed)))),
      chance_(static_cast<std::uint64_t>(rule.options.probability * 0x1p32)) {
    if (rule.choices.size() < 2) return;
    for (double sum = 0; const Output& choice : rule.choices) bounds_.push_back(sum += choice.weight);
}

bool Dice::tries(Cell place) const { return hash_cell(place, seed_) < chance_; }

std::size_t Dice::draw(Cell place) const {
    const double drawn = hash_cell(place, ~seed_) * 0x1p-32 * bounds_.back();
    return std::upper_bound(bounds_.begin(), bounds_.end() - 1, drawn) - bounds_.begin();
}

bool is_endless(const Map& map) {
    const auto layer = std::ranges::find_if(map.layers, [](const Layer& each) { return each.cells() != nullptr; });
    return layer != map.layers.end() && layer->cells()->endless;
}

CellRect places_touching(CellRect area, const Rule& rule, const RuleMap& rules, const Map& map) {
    const Cell reach{rule.size.width - 1, rule.size.height - 1};
    const auto touching = [&](CellRect box) {
        return CellRect::from_edges(box.x - reach.x, box.y - reach.y, box.right(), box.bottom());
    };
    if (rules.beyond != Beyond::no_match || is_endless(map)) return touching(area);
    return touching(area).intersected({0, 0, map.cells.width - reach.x, map.cells.height - reach.y});
}

Cell first_place(const Rule& rule, const RuleMap& rules, const Map& map) {
    const Cell corner = places_touching(map.cells.grown(rules.radius), rule, rules, map).origin();
    // Tiled's remainder is that of an unsigned sum.
    const auto along = [](int start, int offset, int step) {
        return start + static_cast<int>(static_cast<std::uint32_t>(start + offset) % static_cast<std::uint32_t>(step));
    };
    const RuleOptions& options = rule.options;
    return {along(corner.x, options.offset.x, options.step.x), along(corner.y, options.offset.y, options.step.y)};
}

bool Region::touches(CellRect box) const {
    if (solid_.overlaps(box)) return true;
    box = box.intersected(added_bounds_);
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            if (added_.at({x, y}) != 0) return true;
    return false;
}

void Region::add(Cell cell) {
    if (solid_.contains(cell)) return;
    added_.set(cell, 1);
    added_bounds_ = added_bounds_.united(CellRect::at(cell, {1, 1}));
}

WorkLayer& RunState::layer(const Target& target) {
    const auto found = std::ranges::find(outcome.layers, target, &WorkLayer::target);
    return found != outcome.layers.end() ? *found : outcome.layers.emplace_back(*map, target);
}

void RunState::spend(std::int64_t more_steps) {
    if ((steps += more_steps) > most_steps)
        refuse("too-large", {}, fmt::format("the rules would take more than {} steps", most_steps),
               "Run them on a part of the map with --region.");
}

namespace {

/// Empties the targets wherever an input has a tile.
class Clearing {
public:
    Clearing(RunState& state, const RuleMap& rules)
        : state_(&state), radius_(rules.radius), area_(state.region.bounds().grown(rules.radius)) {
        if (!is_endless(*state.map)) area_ = area_.intersected(state.map->cells);
        inputs_.reserve(rules.inputs.size());
        for (const std::string& name : rules.inputs) inputs_.push_back(&state.layer({name}));
    }

    void clear_objects(const Layer& layer) const {
        const RectF pixels = to_rectf(state_->map->grid.canvas(area_.grown(1)));
        const std::vector<Object>& objects = layer.objects()->objects;
        for (std::size_t i = 0; i < objects.size(); ++i)
            if (may_reach(objects[i], pixels) && holds_input(cells_under(objects[i], *state_->map)))
                state_->outcome.deleted_objects.emplace_back(layer.id, i);
    }

    void clear_cells(const std::vector<WorkLayer*>& targets) const {
        state_->spend(area_.size().area() / 8 * std::ssize(targets));
        for (WorkLayer* target : targets) target->open_rows(area_.y, area_.bottom());
        for (Cell corner{0, area_.y & -side}; corner.y < area_.bottom(); corner.y += side)
            for (corner.x = area_.x & -side; corner.x < area_.right(); corner.x += side)
                if (std::ranges::any_of(targets, [&](const WorkLayer* target) { return target->chunk_at(corner); }))
                    clear_chunk(targets, corner);
    }

private:
    static constexpr int side = WorkLayer::side;

    bool is_mapped(Cell cell) const {
        return area_.contains(cell) &&
               (state_->region.is_solid() || state_->region.touches(CellRect::at(cell, {1, 1}).grown(radius_)));
    }

    bool holds_input(CellRect box) const {
        box = box.intersected(area_);
        state_->spend(box.size().area());
        for (int y = box.y; y < box.bottom(); ++y)
            for (int x = box.x; x < box.right(); ++x)
                for (const WorkLayer* input : inputs_)
                    if (!input->at({x, y}).empty() && is_mapped({x, y})) return true;
        return false;
    }

    void clear_chunk(const std::vector<WorkLayer*>& targets, Cell corner) const {
        // An input may be a target too, so all are read before any is cleared.
        std::array<std::uint32_t, std::size_t{side} * side> filled{};
        for (const WorkLayer* input : inputs_)
            if (const WorkLayer::Chunk* chunk = input->chunk_at(corner))
                for (std::size_t i = 0; i < filled.size(); ++i) filled[i] |= (*chunk)[i].id();
        if (!state_->region.is_solid() || !area_.contains(CellRect::at(corner, {side, side})))
            for (int i = 0; i < side * side; ++i)
                if (filled[i] != 0 && !is_mapped(corner + Cell{i % side, i / side})) filled[i] = 0;
        for (WorkLayer* target : targets) {
            if (!target->chunk_at(corner)) continue;
            WorkLayer::Chunk& chunk = target->own_chunk(corner);
            for (std::size_t i = 0; i < filled.size(); ++i) chunk[i].bits = filled[i] != 0 ? 0 : chunk[i].bits;
        }
    }

    RunState* state_;
    int radius_;
    CellRect area_;
    std::vector<const WorkLayer*> inputs_;
};

}  // namespace

void clear_targets(RunState& state, const RuleMap& rules) {
    const Clearing clearing(state, rules);
    std::vector<WorkLayer*> targets;
    for (const Target& target : rules.targets) {
        WorkLayer& layer = state.layer(target);
        // Tiled clears a locked layer too, and then does not fill it again.
        if (layer.is_locked() && !rules.ignores_locks) continue;
        if (!target.holds_objects)
            targets.push_back(&layer);
        else if (layer.original())
            clearing.clear_objects(*layer.original());
    }
    clearing.clear_cells(targets);
}

Outcome run(const Map& map, const Job& job) {
    CellRect area = job.region ? *job.region : whole_area(map);
    area = area.intersected(is_endless(map) ? CellRect{}.grown(limits::cell_coordinate) : map.cells);
    RunState state{.map = &map, .job = &job, .region = Region(area)};
    if (job.painted) state.touched_layers.insert(*job.painted);
    for (const RuleMapPtr& rules : job.rule_maps) {
        state.outcome.numberings.emplace_back(*rules, map, state.outcome.lacking);
        // New layers are added in this order.
        for (const bool objects : {false, true})
            for (const Target& target : rules->targets)
                if (target.holds_objects == objects) state.layer(target);
    }
    for (std::size_t i = 0; i < job.rule_maps.size() && !area.empty(); ++i) {
        const RuleMap& rules = *job.rule_maps[i];
        const auto was_touched = [&](const std::string& name) { return state.touched_layers.contains(name); };
        if (job.painted && std::ranges::none_of(rules.inputs, was_touched)) continue;
        if (state.region.bounds().grown(rules.radius).size().area() > 2 * limits::map_cells)
            refuse("too-large", {}, "the area is too large for rules to run on",
                   "Run them on a part of the map with --region.");
        if (rules.deletes_tiles) clear_targets(state, rules);
        run_pass(state, i);
    }
    return std::move(state.outcome);
}

}  // namespace tw::tiled::automap
