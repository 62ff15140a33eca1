// LDtk's rules as a plain loop over rules and cells. The tests hold the compiled rules against it, and
// bench/ldtk_rules races it.
#pragma once

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

#include "../../src/formats/ldtk/randomness.hpp"
#include "../../src/formats/ldtk/tiler.hpp"

namespace tw::ldtk::oracle {

inline double lattice_noise(std::uint32_t seed, double x, double y) {
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const auto corner = [&](int i, int j) {
        const std::uint32_t key = 1013 * seed + 1619 * (i % 50) + 31337 * (j % 50);
        const Vec2 direction = gradient(static_cast<std::uint8_t>(key ^ key >> 8));
        return 2.12 * direction.x * (x - i) + 2.12 * direction.y * (y - j);
    };
    const auto blend = [](double a, double b, double t) { return a + t * t * t * (6 * t * t - 15 * t + 10) * (b - a); };
    return blend(blend(corner(left, top), corner(left + 1, top), x - left),
                 blend(corner(left, top + 1), corner(left + 1, top + 1), x - left), y - top);
}

inline double noise(const Rule::Noise& settings, std::uint32_t seed, Cell cell) {
    double sum = 0;
    for (int octave = 0; octave < settings.octaves; ++octave) {
        const double zoom = 1 << octave;
        sum += lattice_noise(seed + settings.seed + octave, cell.x * settings.scale * zoom,
                             cell.y * settings.scale * zoom) /
               zoom;
    }
    return sum;
}

class PlainLoop {
public:
    /// `values` has those of the source layer, row after row. `locked` starts as the covered cells.
    PlainLoop(const Tiler& tiler, const std::vector<std::uint32_t>& values, std::vector<char> locked = {})
        : tiler_(&tiler), values_(&values), locked_(std::move(locked)) {
        locked_.resize(tiler.size.area());
        for (const auto& [value, group] : tiler.list->group_of_value) {
            groups_.resize(value + 1, -1);
            groups_[value] = group;
        }
    }

    /// The tiles of each rule.
    std::vector<std::vector<AutoTile>> run() {
        const std::vector<Rule>& rules = tiler_->list->rules;
        std::vector<std::vector<AutoTile>> tiles(rules.size());
        for (std::size_t index = 0; index < rules.size(); ++index) {
            if (!tiler_->uses(rules[index])) continue;
            for (int y = 0; y < tiler_->size.height; ++y)
                for (int x = 0; x < tiler_->size.width; ++x) apply(rules[index], index, {x, y}, tiles[index]);
        }
        return tiles;
    }

private:
    bool holds(int subject, std::uint32_t value) const {
        if (value == 0 || value >= groups_.size() || groups_[value] < 0) return false;
        if (subject == Test::anything) return true;
        return subject < 1000 ? static_cast<int>(value) == subject : groups_[value] == subject / 1000 - 1;
    }

    std::optional<std::uint32_t> value_at(Cell cell) const {
        if (!CellRect::at({}, tiler_->source_size).contains(cell)) return std::nullopt;
        return (*values_)[cell.y * tiler_->source_size.width + cell.x];
    }

    bool is_in_a_block(const Rule& rule, Cell cell, int subject) const {
        for (int flips = 0; flips < 4; ++flips) {
            const Cell corner = cell + mirrored(Cell{rule.radius, rule.radius}, flips);
            for (int i = 0; i < 100; ++i)
                if (holds(subject, value_at({corner.x / 10 * 10 + i % 10, corner.y / 10 * 10 + i / 10}).value_or(0)))
                    return true;
        }
        return false;
    }

    bool fits(const Rule& rule, Cell cell, int flips) const {
        return std::ranges::all_of(rule.tests, [&](const Test& test) {
            const auto& [offset, subject, wanted] = test;
            const std::optional<std::uint32_t> inside = value_at(cell + mirrored(offset, flips));
            const std::optional<std::uint32_t> value = inside ? inside : rule.outside;
            if (!value || holds(subject, *value) != wanted) return false;
            return inside || !wanted || subject == Test::anything || tiler_->dialect < Dialect::blocks ||
                   is_in_a_block(rule, cell, subject);
        });
    }

    void apply(const Rule& rule, std::size_t index, Cell cell, std::vector<AutoTile>& tiles) {
        char& locked = locked_[cell.y * tiler_->size.width + cell.x];
        if (locked != 0 || !rule.passes_modulo(cell)) return;
        if (rule.chance < 1 && cell_hash(tiler_->seed + rule.uid, cell) % 100 >= rule.chance * 100) return;
        if (rule.noise && noise(*rule.noise, tiler_->seed, cell) < 0) return;
        for (int flips = 0; flips < 4; ++flips) {
            if ((flips & ~rule.flips) != 0 || !fits(rule, cell, flips)) continue;
            const std::uint32_t seed = tiler_->seed + rule.uid + (tiler_->dialect >= Dialect::flips_seeded ? flips : 0);
            const std::vector<int>& choice = rule.choices[cell_hash(seed, cell) % rule.choices.size()];
            for (const int id : choice) {
                tiles.push_back(
                    {cell,
                     Point{cell.x, cell.y} * tiler_->grid + mirrored(offset_of(rule, choice, id, seed, cell), flips),
                     id, flips, index});
                if (rule.breaks || (rule.may_cover() && tiler_->is_opaque(id))) locked = 1;
            }
            if (rule.breaks || tiler_->dialect == Dialect::first) break;
        }
    }

    Point offset_of(const Rule& rule, const std::vector<int>& choice, int id, std::uint32_t seed, Cell cell) const {
        const auto random = [&](int least, int most, std::uint32_t key) {
            return least == 0 && most == 0 ? 0 : least + static_cast<int>(cell_hash(key, cell)) % (most - least + 1);
        };
        const Point offset =
            rule.shift + Point{random(rule.least_jitter.x, rule.most_jitter.x, seed),
                               random(rule.least_jitter.y, rule.most_jitter.y, tiler_->seed + rule.uid + 1)};
        if (!rule.is_stamp) return offset;
        const auto along = [&](const auto& line_of, double pivot, double tile_pivot) {
            const auto [first, last] = std::ranges::minmax(choice | std::views::transform(line_of));
            return static_cast<int>((line_of(id) - first - pivot * (last - first) + tile_pivot) * tiler_->grid);
        };
        const int columns = tiler_->sheet_columns;
        return offset + Point{along([=](int tile) { return tile % columns; }, rule.pivot.x, tiler_->tile_pivot.x),
                              along([=](int tile) { return tile / columns; }, rule.pivot.y, tiler_->tile_pivot.y)};
    }

    const Tiler* tiler_;
    const std::vector<std::uint32_t>* values_;
    std::vector<char> locked_;
    std::vector<int> groups_;  ///< By value; -1 for one that is not defined.
};

/// Whether the tiling has just these tiles, in LDtk's order.
inline bool agrees(const Tiling& tiling, const std::vector<std::vector<AutoTile>>& by_rule) {
    std::vector<AutoTile> listed;
    tiling.for_each([&](const AutoTile& tile) { listed.push_back(tile); });
    return std::ranges::equal(listed, by_rule | std::views::reverse | std::views::join);
}

}  // namespace tw::ldtk::oracle
