// Each rule becomes a few shifts and ANDs over rows of bits; only the cells that fit are looked at one by one.
#include "tiler.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <map>
#include <ranges>
#include <tuple>

#include <fmt/format.h>

#include <tilewright/autotile/bit_planes.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/core/parallel.hpp>

#include "randomness.hpp"

namespace tw::ldtk {

namespace {

/// More than any file could hold.
constexpr std::size_t most_tiles = limits::map_cells / 4;

void require_few_enough(std::size_t tiles) {
    if (tiles > most_tiles)
        refuse("too-large", {}, fmt::format("the rules of one layer place more than {} tiles", most_tiles));
}

struct CompiledChoice {
    std::uint32_t first_piece = 0;
    std::uint32_t end_piece = 0;
    bool locks = false;
};

struct CompiledRule {
    std::array<std::vector<BitTest>, 4> tests;  ///< For each flip.
    std::vector<CompiledChoice> choices;        ///< None if the rule is not used.
    std::vector<int> outside_subjects;          ///< Those that it needs and that the outside holds.
};

/// The rules in terms of planes of bits.
struct Program {
    /// Stands for a cell beyond the level's edge.
    static constexpr std::uint32_t outside = ~std::uint32_t{0};

    explicit Program(const Tiler& tiler) {
        for (const Rule& rule : tiler.list->rules)
            rules.push_back(tiler.uses(rule) ? compile(tiler, rule) : CompiledRule{});
        for (const auto& [key, plane] : planes) {
            if (key.second) planes_by_value[outside].push_back(plane);
            for (const std::uint32_t value : tiler.list->group_of_value | std::views::keys)
                if (tiler.list->holds(key.first, value)) planes_by_value[value].push_back(plane);
        }
    }

    CompiledRule compile(const Tiler& tiler, const Rule& rule) {
        CompiledRule compiled;
        for (const auto& [offset, subject, wanted] : rule.tests) {
            const bool outside_holds = rule.outside ? tiler.list->holds(subject, *rule.outside) : !wanted;
            const std::uint32_t plane = planes.try_emplace({subject, outside_holds}, planes.size()).first->second;
            for (int flips = 0; flips < 4; ++flips)
                if ((flips & ~rule.flips) == 0)
                    compiled.tests[flips].push_back({plane, mirrored(offset, flips), wanted});
            if (tiler.dialect >= Dialect::blocks && wanted && outside_holds && subject != Test::anything &&
                !std::ranges::contains(compiled.outside_subjects, subject))
                compiled.outside_subjects.push_back(subject);
        }
        for (const std::vector<int>& ids : rule.choices) compiled.choices.push_back(compile(tiler, rule, ids));
        return compiled;
    }

    CompiledChoice compile(const Tiler& tiler, const Rule& rule, const std::vector<int>& ids) {
        const auto place_of = [&](int id) { return Cell{id % tiler.sheet_columns, id / tiler.sheet_columns}; };
        CellRect box;
        for (const int id : ids) box = box.united(CellRect::at(place_of(id), {1, 1}));
        const auto along = [&](int steps, int length, double pivot, double tile_pivot) {
            const double pixels = (steps - pivot * (length - 1) + tile_pivot) * tiler.grid;
            return rule.is_stamp ? floor_to_int(std::trunc(pixels)) : 0;
        };
        CompiledChoice choice{.first_piece = static_cast<std::uint32_t>(pieces.size()),
                              .end_piece = static_cast<std::uint32_t>(pieces.size() + ids.size()),
                              .locks = rule.breaks || (rule.may_cover() && std::ranges::any_of(ids, tiler.is_opaque))};
        for (const int id : ids) {
            const Cell steps = place_of(id) - box.origin();
            pieces.emplace_back(id, rule.shift + Point{along(steps.x, box.width, rule.pivot.x, tiler.tile_pivot.x),
                                                       along(steps.y, box.height, rule.pivot.y, tiler.tile_pivot.y)});
        }
        return choice;
    }

    std::span<const std::uint32_t> planes_of(std::uint32_t value) const {
        const auto found = planes_by_value.find(value);
        return found == planes_by_value.end() ? std::span<const std::uint32_t>() : found->second;
    }

    std::vector<CompiledRule> rules;
    std::vector<Tiling::Piece> pieces;
    /// By their subject, and whether the cells beyond the edge count as holding it.
    std::map<std::pair<int, bool>, std::uint32_t> planes;
    std::map<std::uint32_t, std::vector<std::uint32_t>> planes_by_value;
};

int jitter(int least, int most, std::uint32_t seed, Cell cell) {
    if (least == 0 && most == 0) return 0;
    const auto count = static_cast<std::uint32_t>(std::max(std::abs(most - least + 1), 1));
    return least + static_cast<int>(cell_hash(seed, cell) % count);
}

/// Clears the places for which `test` is false, with no branch on its answer.
template <class Test>
void keep_places(std::span<std::uint64_t> places, Test test) {
    int first = 0;
    for (std::uint64_t& word : places) {
        std::uint64_t kept = 0;
        for (std::uint64_t bits = word; bits != 0; bits &= bits - 1)
            kept |= std::uint64_t{test(first + std::countr_zero(bits))} << std::countr_zero(bits);
        word = kept;
        first += 64;
    }
}

class BandRun {
public:
    BandRun(const Tiler& tiler, const Program& program, const Ground& ground, CellRect cells)
        : tiler_(&tiler),
          program_(&program),
          ground_(&ground),
          cells_(cells),
          planes_(program.planes.size(), cells.grown(Tiler::reach)),
          open_(cells.height) {
        fill_planes();
        for (int y = 0; y < cells.height; ++y) open_row(y);
    }

    Tiling::Band run() && {
        band_.top = cells_.y;
        band_.pieces = program_->pieces;
        band_.tiles.reserve(2 * cells_.size().area());
        for (const auto& [rule, compiled] : std::views::zip(tiler_->list->rules, program_->rules)) {
            band_.starts.push_back(band_.tiles.size());
            if (compiled.choices.empty() || !planes_.may_fit(compiled.tests[0])) continue;
            noise_.reset();
            for (int y = cells_.y; y < cells_.bottom(); ++y)
                if (match_row(rule, compiled, y)) place_row(rule, compiled, y);
        }
        band_.starts.push_back(band_.tiles.size());
        return std::move(band_);
    }

private:
    using Places = std::vector<std::uint64_t>;

    static bool has(const Places& places, int x) { return (places[x >> 6] >> (x & 63) & 1) != 0; }

    void fill_planes() {
        const CellRect window = planes_.area();
        const BitPlanes::PlanesOf planes_of = [&](std::uint32_t value) { return program_->planes_of(value); };
        std::vector<std::uint32_t> row;
        for (int y = window.y; y < window.bottom(); ++y) {
            row.assign(window.width, Program::outside);
            const CellRect inside =
                CellRect{window.x, y, window.width, 1}.intersected(CellRect::at({}, tiler_->source_size));
            if (!inside.empty())
                ground_->values->read_row(ground_->corner + inside.origin(),
                                          std::span(row).subspan(inside.x - window.x, inside.width));
            planes_.add_row(y, row, planes_of);
        }
    }

    void open_row(int row) {
        fill_places(open_[row], cells_.width);
        if (!ground_->cover) return;
        std::vector<Tile> tiles(cells_.width);
        if (ground_->cover->read_row(ground_->corner + cells_.origin() + Cell{0, row}, tiles))
            keep_places(open_[row], [&](int x) { return tiles[x].empty(); });
    }

    /// Fills `fits_` for each flip that the rule has, and `matched_` with all of them.
    bool match_row(const Rule& rule, const CompiledRule& compiled, int y) {
        const Places* candidates = &open_[y - cells_.y];
        if (rule.modulo != Cell{1, 1}) {
            if (!fill_lattice(rule, y)) return false;
            std::ranges::transform(lattice_, *candidates, lattice_.begin(), std::bit_and{});
            candidates = &lattice_;
        }
        fitting_flips_ = 0;
        for (int flips = 0; flips < 4; ++flips) {
            if ((flips & ~rule.flips) != 0) continue;
            Places& fits = fits_[flips] = *candidates;
            if (!planes_.narrow(compiled.tests[flips], {cells_.x, y}, fits)) continue;
            if (fitting_flips_ == 0)
                matched_ = fits;
            else
                std::ranges::transform(matched_, fits, matched_.begin(), std::bit_or{});
            fitting_flips_ |= 1U << flips;
        }
        return fitting_flips_ != 0;
    }

    /// The places that the modulo lets through. They repeat after two periods, so few have to be asked about.
    bool fill_lattice(const Rule& rule, int y) {
        const int period = 2 * rule.modulo.x;
        lattice_.assign(open_.front().size(), 0);
        bool any = false;
        for (int first = 0; first < std::min(period, cells_.width); ++first) {
            if (!rule.passes_modulo({cells_.x + first, y})) continue;
            std::uint64_t comb = 0;
            for (int x = 0; x < 64; x += period) comb |= std::uint64_t{1} << x;
            for (int x = first; x < cells_.width; x += ceil_div(64 - (x & 63), period) * period)
                lattice_[x >> 6] |= comb << (x & 63);
            any = true;
        }
        return any;
    }

    void place_row(const Rule& rule, const CompiledRule& compiled, int y) {
        const auto cell_at = [left = cells_.x, y](int x) { return Cell{left + x, y}; };
        if (rule.chance < 1) {
            const int passing = floor_to_int(std::ceil(rule.chance * 100));
            keep_places(matched_,
                        [&, seed = tiler_->seed](int x) { return chance_roll(rule, seed, cell_at(x)) < passing; });
        }
        if (rule.noise) {
            if (!noise_) noise_.emplace(*rule.noise, tiler_->seed, cells_);
            keep_places(matched_, [&](int x) { return noise_->at(cell_at(x)) >= 0; });
        }
        if (!compiled.outside_subjects.empty()) keep_block_allowed(rule, compiled, y);
        place_matches(rule, compiled, y);
    }

    void keep_block_allowed(const Rule& rule, const CompiledRule& compiled, int y) {
        const CellRect inner = CellRect::at({}, tiler_->source_size).grown(-rule.radius);
        for (int x = 0; x < cells_.width; ++x) {
            const Cell cell{cells_.x + x, y};
            if (inner.contains(cell))
                x = inner.right() - 1 - cells_.x;
            else if (has(matched_, x) && !blocks_allow(rule, compiled, cell))
                matched_[x >> 6] &= ~(std::uint64_t{1} << (x & 63));
        }
    }

    bool occurs(int subject, CellRect area) const {
        area = area.intersected(CellRect::at({}, tiler_->source_size));
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (tiler_->list->holds(subject, ground_->values->at(ground_->corner + Cell{x, y}))) return true;
        return false;
    }

    bool blocks_allow(const Rule& rule, const CompiledRule& compiled, Cell cell) {
        constexpr int side = Tiler::block_side;
        const CellRect pattern = CellRect::at(cell, {1, 1}).grown(rule.radius);
        const CellRect blocks =
            CellRect::from_edges(pattern.x / side * side, pattern.y / side * side,
                                 ceil_div(pattern.right(), side) * side, ceil_div(pattern.bottom(), side) * side);
        return std::ranges::all_of(compiled.outside_subjects, [&](int subject) {
            if (occurs(subject, CellRect::at(cell, {1, 1})) || occurs(subject, pattern)) return true;
            band_.block_bound.push_back(cell);
            return occurs(subject, blocks);
        });
    }

    void place_matches(const Rule& rule, const CompiledRule& compiled, int y) {
        const bool stops_at_first = rule.breaks || tiler_->dialect < Dialect::every_flip;
        const bool jitters = rule.least_jitter != Point{} || rule.most_jitter != Point{};
        const std::uint32_t own_seed = tiler_->seed + rule.uid;
        const unsigned seeded_flips = tiler_->dialect >= Dialect::flips_seeded ? 3 : 0;
        const std::span<const CompiledChoice> choices = compiled.choices;
        const auto count = static_cast<std::uint32_t>(choices.size());
        const auto row = static_cast<std::uint32_t>(y - cells_.y);

        // Gives whether the cell is now locked.
        const auto place = [&](Cell cell, unsigned flips) {
            const std::uint32_t seed = own_seed + (flips & seeded_flips);
            const CompiledChoice& choice = choices[count == 1 ? 0 : cell_hash(seed, cell) % count];
            for (std::uint32_t piece = choice.first_piece; piece < choice.end_piece; ++piece)
                band_.tiles.push_back({jitters ? jittered(piece, rule, seed, cell) : piece,
                                       static_cast<std::uint32_t>(cell.x), row, flips});
            return choice.locks;
        };
        for (std::size_t word = 0; word < matched_.size(); ++word) {
            std::array<std::uint64_t, 4> fit{};
            for (unsigned flips = 0; flips < 4; ++flips)
                if ((fitting_flips_ >> flips & 1) != 0) fit[flips] = fits_[flips][word];
            std::uint64_t locked = 0;
            for (std::uint64_t left = matched_[word]; left != 0; left &= left - 1) {
                const int bit = std::countr_zero(left);
                const Cell cell{cells_.x + static_cast<int>(64 * word) + bit, y};
                std::uint64_t ways = fitting_flips_;
                if ((ways & (ways - 1)) != 0)
                    ways = (fit[0] >> bit & 1) | (fit[1] >> bit & 1) << 1 | (fit[2] >> bit & 1) << 2 |
                           (fit[3] >> bit & 1) << 3;
                for (; ways != 0; ways = stops_at_first ? 0 : ways & (ways - 1))
                    locked |= std::uint64_t{place(cell, std::countr_zero(ways))} << bit;
            }
            open_[row][word] &= ~locked;
            require_few_enough(band_.tiles.size());
        }
    }

    /// A piece of its own for one cell.
    std::uint32_t jittered(std::uint32_t piece, const Rule& rule, std::uint32_t seed, Cell cell) {
        const auto [id, offset] = band_.pieces[piece];
        band_.pieces.push_back(
            {id, offset + Point{jitter(rule.least_jitter.x, rule.most_jitter.x, seed, cell),
                                jitter(rule.least_jitter.y, rule.most_jitter.y, tiler_->seed + rule.uid + 1, cell)}});
        return static_cast<std::uint32_t>(band_.pieces.size() - 1);
    }

    const Tiler* tiler_;
    const Program* program_;
    const Ground* ground_;
    CellRect cells_;
    BitPlanes planes_;
    std::vector<Places> open_;  ///< For each row, the cells that no rule has locked.
    Places lattice_;
    std::array<Places, 4> fits_;
    unsigned fitting_flips_ = 0;  ///< A bit for each of `fits_` that is not empty.
    Places matched_;
    std::optional<NoiseField> noise_;  ///< That of the rule in hand.
    Tiling::Band band_;
};

Tiling run_program(const Tiler& tiler, const Program& program, const Ground& ground, CellRect area) {
    constexpr int height = Tiling::Band::height;
    Tiling tiling{tiler.grid, std::vector<Tiling::Band>(ceil_div(area.height, height))};
    std::atomic<std::size_t> total = 0;
    parallel_for(tiling.bands.size(), [&](std::size_t index) {
        const CellRect cells{area.x, area.y + static_cast<int>(index) * height, area.width, height};
        tiling.bands[index] = BandRun(tiler, program, ground, cells.intersected(area)).run();
        require_few_enough(total += tiling.bands[index].tiles.size());
    });
    return tiling;
}

/// Boxes around the cells, one for each part of a coarse grid that has any.
std::vector<CellRect> boxes_around(std::span<const Cell> cells) {
    constexpr int side = 64;
    std::map<Cell, CellRect> boxes;
    for (const Cell cell : cells) {
        CellRect& box = boxes[{floor_div(cell.x, side), floor_div(cell.y, side)}];
        box = box.united(CellRect::at(cell, {1, 1}));
    }
    return boxes | std::views::values | std::ranges::to<std::vector>();
}

}  // namespace

void CellMask::add(Cell middle, int radius) {
    const CellRect square = CellRect::at(middle, {1, 1}).grown(radius).intersected(area_);
    for (int y = square.y; y < square.bottom(); ++y) std::fill_n(&marks_[index_of({square.x, y})], square.width, 1);
}

bool Tiler::is_like(const Tiler& other) const {
    const auto settings = [](const Tiler& tiler) {
        std::vector<Rule> used;
        for (const Rule& rule : tiler.list->rules)
            if (tiler.uses(rule)) used.emplace_back(rule).group = 0;
        return std::tuple(used, tiler.list->group_of_value, tiler.dialect, tiler.seed, tiler.grid, tiler.size,
                          tiler.source_size, tiler.tile_pivot);
    };
    return settings(*this) == settings(other);
}

std::optional<std::uint32_t> Tiler::value_at(const Ground& ground, const Rule& rule, Cell cell) const {
    if (!CellRect::at({}, source_size).contains(cell)) return rule.outside;
    const std::uint32_t value = ground.values->at(ground.corner + cell);
    return list->group_of_value.contains(value) ? value : 0;
}

Tiling Tiler::run(const Ground& ground, CellRect area) const {
    return run_program(*this, Program(*this), ground, area.intersected(cells()));
}

std::vector<Update> Tiler::updates(const Ground& stored, const Ground& now, std::span<const Cell> changed) const {
    constexpr int block_reach = reach + block_side - 1;
    const Program program(*this);
    const std::vector<CellRect> boxes = boxes_around(changed);
    std::vector<Update> all(boxes.size());
    parallel_for(boxes.size(), [&](std::size_t index) {
        const bool is_near_edge = !CellRect::at({}, source_size).contains(boxes[index].grown(block_reach + reach));
        const int radius = is_near_edge && dialect >= Dialect::blocks ? block_reach : reach;
        const CellRect area = boxes[index].grown(radius).intersected(cells());
        Update& update = all[index] = {CellMask(area), run_program(*this, program, now, area)};

        CellMask within_blocks(area);
        const CellRect near = area.grown(radius);
        for (int y = near.y; y < near.bottom(); ++y)
            for (int x = near.x; x < near.right(); ++x) {
                const Cell cell{x, y};
                if (stored.values->at(stored.corner + cell) == now.values->at(now.corner + cell) &&
                    stored.is_covered(cell) == now.is_covered(cell))
                    continue;
                update.renewed.add(cell, reach);
                if (radius > reach) within_blocks.add(cell, radius);
            }
        for (const Tiling::Band& band : update.tiling.bands)
            for (const Cell cell : band.block_bound)
                if (within_blocks.contains(cell)) update.renewed.add(cell, 0);
    });
    return all;
}

}  // namespace tw::ldtk
