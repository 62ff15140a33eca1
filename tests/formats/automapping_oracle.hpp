// Automapping as a plain loop over rules and cells, for the tests and the benchmark to hold the engine against.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "../../src/formats/tiled/automapping/run.hpp"

namespace tw::tiled::automap {

/// For the whole of a finite map.
class Oracle {
public:
    std::map<std::string, CellStore<Tile>> layers;
    std::vector<Cell> placements;

    Oracle(const Map& map, const Job& job) : map_(&map) {
        for (const Layer& layer : map.layers)
            if (layer.cells()) layers.emplace(layer.name, layer.cells()->tiles);
        std::vector<Numbering::Lacking> lacking;
        for (std::size_t i = 0; i < job.rule_maps.size(); ++i) {
            rules_ = job.rule_maps[i].get();
            const Numbering numbering(*rules_, map, lacking);
            numbering_ = &numbering;
            run_rule_map(i, job.seed);
        }
    }

    bool agrees_with(const Outcome& outcome) {
        for (const WorkLayer& layer : outcome.layers) {
            if (layer.target().holds_objects) continue;
            const CellStore<Tile>& own = layers[layer.target().name];
            bool same = true;
            each_cell(map_->cells.grown(8), [&](Cell cell) { same = same && layer.at(cell) == own.at(cell); });
            if (!same) return false;
        }
        return std::ranges::equal(outcome.placements, placements, {}, &Placement::to);
    }

private:
    template <class Visit>
    static void each_cell(CellRect area, Visit visit) {
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) visit(Cell{x, y});
    }

    void run_rule_map(std::size_t index, std::uint64_t seed) {
        inputs_.clear();
        targets_.clear();
        for (const std::string& name : rules_->inputs) inputs_.push_back(&layers[name]);
        for (const Target& target : rules_->targets)
            targets_.push_back(target.holds_objects ? nullptr : &layers[target.name]);
        if (rules_->deletes_tiles) each_cell(map_->cells, [&](Cell cell) { delete_tiles(cell); });

        taken_.clear();
        std::vector<std::tuple<const Rule*, Cell, std::size_t>> later;
        for (const Rule& rule : rules_->rules) {
            const Dice dice(rule, index, seed);
            const CellRect places = places_touching(map_->cells.grown(rules_->radius), rule, *rules_, *map_);
            const Cell first = first_place(rule, *rules_, *map_);
            for (Cell place = first; place.y < places.bottom(); place.y += rule.options.step.y) {
                for (place.x = first.x; place.x < places.right(); place.x += rule.options.step.x) {
                    if (!matches(rule, place) || !dice.tries(place)) continue;
                    if (rules_->matches_in_order)
                        apply(rule, place, dice.choice(place));
                    else
                        later.emplace_back(&rule, place, dice.choice(place));
                }
            }
        }
        for (const auto& [rule, place, choice] : later) apply(*rule, place, choice);
    }

    void delete_tiles(Cell cell) {
        if (std::ranges::all_of(inputs_, [&](const CellStore<Tile>* input) { return input->at(cell).empty(); })) return;
        for (CellStore<Tile>* target : targets_)
            if (target) target->set(cell, {});
    }

    Cell wrapped(Cell cell) const {
        if (rules_->beyond != Beyond::wrap) return cell;
        return {floor_mod(cell.x, map_->cells.width), floor_mod(cell.y, map_->cells.height)};
    }

    bool passes(const Condition& condition, Cell place) const {
        Cell cell = wrapped(place + condition.offset);
        if (rules_->beyond == Beyond::edge)
            cell = {std::clamp(cell.x, 0, map_->cells.width - 1), std::clamp(cell.y, 0, map_->cells.height - 1)};
        const Tile tile = numbering_->to_rules(inputs_[condition.input]->at(cell));
        const auto fits = [&](TilePattern pattern) { return (tile.bits & pattern.mask) == pattern.bits; };
        return (condition.allowed.empty() || std::ranges::any_of(condition.allowed, fits)) &&
               std::ranges::none_of(condition.refused, fits);
    }

    bool matches(const Rule& rule, Cell place) const {
        return std::ranges::any_of(rule.inputs, [&](const std::vector<Condition>& conditions) {
            return std::ranges::all_of(conditions,
                                       [&](const Condition& condition) { return passes(condition, place); });
        });
    }

    void apply(const Rule& rule, Cell place, std::size_t choice) {
        const Output none;
        const std::array outputs{&rule.always, rule.choices.empty() ? &none : &rule.choices[choice]};
        if (rule.options.never_overlaps) {
            std::vector<std::tuple<const Rule*, std::uint32_t, Cell>> spots;
            for (const Output* output : outputs)
                for (const Write& spot : output->footprint) spots.emplace_back(&rule, spot.target, place + spot.offset);
            if (std::ranges::any_of(spots, [&](const auto& spot) { return taken_.contains(spot); })) return;
            taken_.insert(spots.begin(), spots.end());
        }
        bool has_objects = false;
        for (const Output* output : outputs) {
            for (const Write& write : output->writes)
                if (const Cell cell = wrapped(place + write.offset); map_->cells.contains(cell))
                    targets_[write.target]->set(cell, numbering_->to_map(write.tile));
            for (const Output::Part& part : output->parts) has_objects = has_objects || !part.objects.empty();
        }
        if (has_objects) placements.push_back(place);
    }

    const Map* map_;
    const RuleMap* rules_ = nullptr;
    const Numbering* numbering_ = nullptr;
    std::vector<CellStore<Tile>*> inputs_;
    std::vector<CellStore<Tile>*> targets_;
    std::set<std::tuple<const Rule*, std::uint32_t, Cell>> taken_;
};

}  // namespace tw::tiled::automap
