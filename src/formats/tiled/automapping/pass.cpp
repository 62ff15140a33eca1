// Rules whose matches cannot depend on each other are matched in bands and then written in strips, both on all cores.
// The others take their turns, and the planes follow what they write.
#include "pass.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/parallel.hpp>

#include "matcher.hpp"

namespace tw::tiled::automap {

namespace {

constexpr int band_rows = 64;

/// The matches among 64 places in a row.
struct Hit {
    Cell start;
    std::uint64_t places = 0;
};

template <class Visit>
void for_each_match(std::span<const Hit> hits, Visit visit) {
    for (const Hit& hit : hits) for_each_place({&hit.places, 1}, [&](int i) { visit(hit.start + Cell{i, 0}); });
}

/// Keeps those of the places in the row from `start` for which `holds` is true.
template <class Holds>
void keep_places(Hit& hit, Holds holds) {
    for_each_match({&hit, 1}, [&](Cell place) {
        if (!holds(place)) hit.places &= ~(std::uint64_t{1} << (place.x - hit.start.x));
    });
}

/// One rule during the pass.
struct Turn {
    const Rule* rule;
    Dice dice;
    CellRect places;
    Cell first;  ///< The first of those that its steps hit.
    std::vector<Hit> hits;
    /// For each choice, all that is then written, in the map's numbers. Made at the first match.
    std::vector<std::vector<Write>> writes;

    const Output* choice_at(Cell place) const {
        return rule->choices.empty() ? nullptr : &rule->choices[dice.choice(place)];
    }
    CellRect reach() const {
        const CellRect box = rule->output_box;
        return {places.x + box.x, places.y + box.y, places.width + box.width - 1, places.height + box.height - 1};
    }
};

/// `NoOverlappingOutput`.
class OverlapGuard {
public:
    OverlapGuard(const Turn& turn, std::size_t targets) : turn_(&turn), targets_(targets) {}

    /// False if the match would overlap an earlier one.
    bool claim(Cell place) {
        if (taken_.area().empty()) taken_.reset(targets_, turn_->reach());
        const std::array outputs{&turn_->rule->always, turn_->choice_at(place)};
        const auto is_taken = [&](const Write& spot) {
            return (taken_.window(spot.target, place + spot.offset) & 1) != 0;
        };
        for (const Output* output : outputs)
            if (output && std::ranges::any_of(output->footprint, is_taken)) return false;
        for (const Output* output : outputs)
            if (output)
                for (const Write& spot : output->footprint) taken_.set(spot.target, place + spot.offset, true);
        return true;
    }

private:
    const Turn* turn_;
    std::size_t targets_;
    BitPlanes taken_;
};

class Pass {
public:
    Pass(RunState& state, std::size_t index)
        : state_(&state),
          index_(index),
          rules_(state.job->rule_maps[index].get()),
          region_(state.region),
          is_endless_(is_endless(*state.map)),
          writable_(is_endless_ ? CellRect{}.grown(limits::cell_coordinate) : state.map->cells),
          inputs_{rules_,
                  &state.outcome.numberings[index],
                  {},
                  state.map->cells,
                  is_endless_ ? Beyond::empty : rules_->beyond} {
        for (const std::string& name : rules_->inputs) inputs_.layers.push_back(&state.layer({name}));
        for (const Target& target : rules_->targets) {
            targets_.push_back(&state.layer(target));
            input_of_target_.push_back(std::ranges::find(inputs_.layers, targets_.back()) - inputs_.layers.begin());
        }
        for (const Rule& rule : rules_->rules) add_turn(rule);
    }

    void run() {
        if (turns_.empty()) return;
        const auto is_read = [&](std::size_t input) { return input < inputs_.layers.size(); };
        if (rules_->matches_in_order && std::ranges::any_of(input_of_target_, is_read)) {
            take_turns();
        } else {
            match_all();
            write_all();
        }
        for (const Turn& turn : turns_) record(turn);
        if (const std::optional<Cell> cell = state_->job->watched)
            for (const Turn& turn : turns_) watch(turn, *cell);
    }

private:
    void add_turn(const Rule& rule) {
        const CellRect places = places_touching(region_.bounds().grown(rules_->radius), rule, *rules_, *state_->map);
        if (places.empty()) return;
        const Cell step = rule.options.step;
        const Cell phase = first_place(rule, *rules_, *state_->map) - places.origin();
        turns_.push_back({&rule, Dice(rule, index_, state_->job->seed), places,
                          places.origin() + Cell{floor_mod(phase.x, step.x), floor_mod(phase.y, step.y)}});
        tallest_ = std::max(tallest_, rule.size.height);
        read_area_ = read_area_.united(
            {places.x, places.y, places.width + rule.size.width - 1, places.height + rule.size.height - 1});
        for (const std::vector<BitTest>& tests : rule.patterns)
            state_->spend(std::int64_t{ceil_div(places.width, 64)} * places.height * (std::ssize(tests) + 1));
    }

    /// A small job is done before threads would have started.
    void share_out(std::size_t count, const std::function<void(std::size_t)>& work) const {
        constexpr std::int64_t worth_threads = 1 << 14;
        if (read_area_.size().area() >= worth_threads) return parallel_for(count, work);
        for (std::size_t i = 0; i < count; ++i) work(i);
    }

    bool is_tried(const Turn& turn, Cell place) const {
        return turn.dice.tries(place) &&
               (region_.is_solid() || region_.touches(CellRect::at(place, turn.rule->size).grown(rules_->radius)));
    }

    static void fill_stepped(std::vector<std::uint64_t>& places, const Turn& turn) {
        fill_places(places, turn.places.width, turn.first.x - turn.places.x, turn.rule->options.step.x);
    }

    void spend_on(const Turn& turn, std::int64_t hits, std::int64_t matches) const {
        constexpr std::int64_t for_a_hit = 256;  // which takes memory
        constexpr std::int64_t for_a_cell = 8;
        state_->spend(hits * for_a_hit + matches * for_a_cell * std::ssize(turn.rule->output_cells));
    }

    void match_all() {
        std::vector<std::vector<std::vector<Hit>>> bands(ceil_div(read_area_.height, band_rows));
        share_out(bands.size(), [&](std::size_t band) {
            const int top = read_area_.y + static_cast<int>(band) * band_rows;
            thread_local Matcher matcher;
            matcher.load(inputs_,
                         read_area_.intersected({read_area_.x, top, read_area_.width, band_rows + tallest_ - 1}));
            bands[band].reserve(turns_.size());
            for (const Turn& turn : turns_) bands[band].push_back(match_band(matcher, turn, top));
        });
        share_out(turns_.size(), [&](std::size_t i) {
            Turn& turn = turns_[i];
            for (const std::vector<std::vector<Hit>>& band : bands) turn.hits.append_range(band[i]);
            if (!turn.rule->options.never_overlaps) return;
            OverlapGuard guard(turn, targets_.size());
            for (Hit& hit : turn.hits) keep_places(hit, [&](Cell place) { return guard.claim(place); });
        });
    }

    std::vector<Hit> match_band(Matcher& matcher, const Turn& turn, int top) const {
        std::vector<Hit> hits;
        if (!matcher.may_fit(*turn.rule)) return hits;
        thread_local std::vector<std::uint64_t> stepped;
        thread_local std::vector<std::uint64_t> row;
        fill_stepped(stepped, turn);
        const bool tries_all = turn.rule->options.probability == 1 && region_.is_solid();
        const int step = turn.rule->options.step.y;
        const int bottom = std::min(top + band_rows, turn.places.bottom());
        std::int64_t matches = 0;
        for (int y = std::max(turn.first.y, top + floor_mod(turn.first.y - top, step)); y < bottom; y += step) {
            row = stepped;
            if (!matcher.narrow(*turn.rule, {turn.places.x, y}, row)) continue;
            for (std::size_t word = 0; word < row.size(); ++word) {
                Hit hit{{turn.places.x + 64 * static_cast<int>(word), y}, row[word]};
                matches += std::popcount(hit.places);
                if (!tries_all) keep_places(hit, [&](Cell place) { return is_tried(turn, place); });
                if (hit.places != 0) hits.push_back(hit);
            }
        }
        spend_on(turn, std::ssize(hits), matches);
        return hits;
    }

    bool may_write(const Turn& turn, std::uint32_t target) const {
        return turn.rule->options.ignores_locks || !targets_[target]->is_locked();
    }

    void translate_writes(Turn& turn) const {
        const auto add = [&](std::vector<Write>& writes, const Output& output) {
            for (const auto& [target, offset, tile] : output.writes)
                if (may_write(turn, target)) writes.push_back({target, offset, inputs_.numbering->to_map(tile)});
        };
        turn.writes.resize(std::max<std::size_t>(turn.rule->choices.size(), 1));
        for (std::size_t i = 0; i < turn.writes.size(); ++i) {
            add(turn.writes[i], turn.rule->always);
            if (i < turn.rule->choices.size()) add(turn.writes[i], turn.rule->choices[i]);
            // Of two matches in a row that write one cell, the later wins, and it does so with its write further left.
            if (inputs_.beyond != Beyond::wrap)
                std::ranges::stable_sort(turn.writes[i], std::greater{},
                                         [](const Write& write) { return write.offset.x; });
        }
    }

    /// All that the rules may write to, opened for that. `wraps` tells whether a write may come round an edge.
    CellRect open_targets(bool& wraps) {
        CellRect area;
        for (const Turn& turn : turns_) area = area.united(turn.reach());
        wraps = inputs_.beyond == Beyond::wrap && !writable_.contains(area);
        area = wraps ? writable_ : area.intersected(writable_);
        for (WorkLayer* target : targets_) target->open_rows(area.y, area.bottom());
        return area;
    }

    std::vector<Pen> pens_for(CellRect area) const {
        std::vector<Pen> pens;
        pens.reserve(targets_.size());
        for (WorkLayer* target : targets_) pens.emplace_back(*target, area);
        return pens;
    }

    void write_all() {
        std::erase_if(turns_, [](const Turn& turn) { return turn.hits.empty(); });
        for (Turn& turn : turns_) translate_writes(turn);
        bool wraps = false;
        const CellRect area = open_targets(wraps);
        if (wraps) return write_within(area, true);
        constexpr int side = WorkLayer::side;
        const int top = area.y & -side;
        share_out(ceil_div(area.bottom() - top, side), [&](std::size_t strip) {
            write_within(area.intersected({area.x, top + static_cast<int>(strip) * side, area.width, side}), false);
        });
    }

    /// Every rule in order, as far as it writes into this area.
    void write_within(CellRect area, bool wraps) const {
        std::vector<Pen> pens = pens_for(area);
        for (const Turn& turn : turns_) {
            const auto from_row = [&](int y) {
                return std::ranges::partition_point(turn.hits, [&](const Hit& hit) { return hit.start.y < y; });
            };
            const CellRect box = turn.rule->output_box;
            const std::span<const Hit> near(from_row(area.y - box.bottom() + 1), from_row(area.bottom() - box.y));
            if (inputs_.beyond != Beyond::wrap && turn.writes.size() == 1) {
                for (const Hit& hit : near) write_alike(hit, turn.writes.front(), area, pens);
                continue;
            }
            for_each_match(wraps ? std::span<const Hit>(turn.hits) : near, [&](Cell place) {
                for (const Write& write : turn.writes[turn.dice.choice(place)]) {
                    const Cell cell = place + write.offset;
                    if (area.contains(cell))
                        pens[write.target][cell] = write.tile;
                    else if (wraps)
                        pens[write.target][inputs_.source_of(cell)] = write.tile;
                }
            });
        }
    }

    /// For matches that all write the same.
    static void write_alike(const Hit& hit, std::span<const Write> writes, CellRect area, std::span<Pen> pens) {
        const auto from = [](int place) { return place >= 64 ? 0 : ~std::uint64_t{0} << std::max(place, 0); };
        for (const Write& write : writes) {
            const Cell start = hit.start + write.offset;
            if (start.y >= area.y && start.y < area.bottom())
                pens[write.target].fill(start, hit.places & from(area.x - start.x) & ~from(area.right() - start.x),
                                        write.tile);
        }
    }

    void take_turns() {
        Matcher matcher;
        matcher.load(inputs_, read_area_);
        bool wraps = false;
        const CellRect area = open_targets(wraps);
        std::vector<Pen> pens = pens_for(area);
        // Gives whether anything changed that the rules read.
        const auto write_at = [&](const Turn& turn, Cell place) {
            bool is_seen = false;
            for (const Write& write : turn.writes[turn.dice.choice(place)]) {
                const Cell cell = wraps ? inputs_.source_of(place + write.offset) : place + write.offset;
                if (!area.contains(cell)) continue;
                const Tile before = std::exchange(pens[write.target][cell], write.tile);
                const std::size_t input = input_of_target_[write.target];
                if (before == write.tile || input == inputs_.layers.size()) continue;
                matcher.update(input, cell, before, write.tile);
                is_seen = true;
            }
            return is_seen;
        };
        for (Turn& turn : turns_)
            if (matcher.may_fit(*turn.rule)) take_turn(matcher, turn, write_at);
    }

    template <class WriteAt>
    void take_turn(Matcher& matcher, Turn& turn, WriteAt write_at) {
        const Rule& rule = *turn.rule;
        OverlapGuard guard(turn, targets_.size());
        std::vector<std::uint64_t> stepped;
        std::vector<std::uint64_t> row;
        fill_stepped(stepped, turn);
        for (int y = turn.first.y; y < turn.places.bottom(); y += rule.options.step.y) {
            row = stepped;
            if (!matcher.narrow(rule, {turn.places.x, y}, row)) continue;
            if (turn.writes.empty()) translate_writes(turn);
            const std::size_t earlier_hits = turn.hits.size();
            std::int64_t matches = 0;
            for (std::size_t word = 0; word < row.size(); ++word) {
                Hit hit{{turn.places.x + 64 * static_cast<int>(word), y}};
                while (row[word] != 0) {
                    const int bit = std::countr_zero(row[word]);
                    const Cell place = hit.start + Cell{bit, 0};
                    const std::uint64_t later = ~std::uint64_t{1} << bit;
                    row[word] &= later;
                    ++matches;
                    if (!is_tried(turn, place) || (rule.options.never_overlaps && !guard.claim(place))) continue;
                    hit.places |= std::uint64_t{1} << bit;
                    if (!write_at(turn, place)) continue;
                    // The places that can see the change are matched again.
                    const std::size_t reach =
                        inputs_.beyond > Beyond::empty &&
                                !writable_.grown(-rule.size.width).contains(rule.output_box.moved(place))
                            ? row.size()
                            : 1 + (bit + std::max(rule.output_box.right(), 0)) / 64;
                    const std::span<std::uint64_t> again =
                        std::span(row).subspan(word, std::min(reach, row.size() - word));
                    std::copy_n(&stepped[word], again.size(), again.begin());
                    again.front() &= later;
                    matcher.narrow(rule, hit.start, again);
                }
                if (hit.places != 0) turn.hits.push_back(hit);
            }
            spend_on(turn, static_cast<std::int64_t>(turn.hits.size() - earlier_hits), matches);
        }
    }

    /// All that matches do besides writing cells.
    void record(const Turn& turn) {
        const Rule& rule = *turn.rule;
        const auto holds_more = [&](const Output& output) {
            return std::ranges::any_of(output.parts, [&](const Output::Part& part) {
                return !part.objects.empty() || !rules_->map.layers[part.layer].properties.empty();
            });
        };
        if (state_->job->painted || holds_more(rule.always) || std::ranges::any_of(rule.choices, holds_more))
            for_each_match(turn.hits, [&](Cell place) { deliver(turn, place); });
        if (region_.solid().contains(writable_) || index_ + 1 == state_->job->rule_maps.size()) return;
        for_each_match(turn.hits, [&](Cell place) {
            if (region_.solid().contains(rule.output_box.moved(place))) return;
            for (const Cell offset : rule.output_cells)
                if (writable_.contains(place + offset)) state_->region.add(place + offset);
        });
    }

    void watch(const Turn& turn, Cell watched) const {
        for_each_match(turn.hits, [&](Cell place) {
            for (const Write& write : turn.writes[turn.dice.choice(place)]) {
                const Cell cell = place + write.offset;
                if ((inputs_.beyond == Beyond::wrap ? inputs_.source_of(cell) : cell) == watched)
                    state_->outcome.watched_writes.push_back({index_, turn.rule, targets_[write.target]});
            }
        });
    }

    void deliver(const Turn& turn, Cell place) {
        Outcome& outcome = state_->outcome;
        Placement placement{.from = turn.rule->origin, .to = place};
        for (const Output* output : {&turn.rule->always, turn.choice_at(place)}) {
            if (!output) continue;
            for (const Output::Part& part : output->parts) {
                if (!may_write(turn, part.target)) continue;
                const Delivery delivery{index_, &part, targets_[part.target]};
                if (!part.objects.empty()) placement.deliveries.push_back(delivery);
                constexpr std::int64_t for_an_object = most_steps / most_objects;
                if (!part.objects.empty()) state_->spend(for_an_object * std::ssize(part.objects));
                if (!delivered_.insert(&part).second) continue;
                outcome.properties.push_back(delivery);
                if (part.objects.empty()) state_->touched_layers.insert(delivery.to->target().name);
            }
        }
        if (!placement.deliveries.empty()) outcome.placements.push_back(std::move(placement));
    }

    RunState* state_;
    std::size_t index_;
    const RuleMap* rules_;
    Region region_;  ///< As it was before this pass.
    bool is_endless_;
    CellRect writable_;
    Inputs inputs_;
    std::vector<WorkLayer*> targets_;
    std::vector<std::size_t> input_of_target_;  ///< The number of inputs for one that is not read.
    std::vector<Turn> turns_;
    CellRect read_area_;
    int tallest_ = 1;
    std::set<const Output::Part*> delivered_;
};

}  // namespace

void run_pass(RunState& state, std::size_t rule_map) { Pass(state, rule_map).run(); }

}  // namespace tw::tiled::automap
