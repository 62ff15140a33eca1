#include "board.hpp"

namespace tw {

namespace {

/// How far away, on any grid, a cell can be whose steps depend on a given cell.
constexpr int step_reach = 2;

std::pair<std::uint64_t, float> ground_key(const Ground& ground) {
    std::uint64_t key = ground.surface;
    for (const std::uint8_t byte : {ground.enter, ground.leave, ground.fences}) key = key << 8 | byte;
    for (const bool flag : {ground.inside, ground.solid, ground.covered, ground.platform, ground.ladder, ground.bush,
                            ground.counter, ground.damage, ground.landing})
        key = key << 1 | (flag ? 1 : 0);
    return {key, ground.cost};
}

bool is_endless(const Map& map) {
    return map.rooms.empty() &&
           std::ranges::any_of(map.layers, [](const Layer& layer) { return layer.cells() && layer.cells()->endless; });
}

}  // namespace

Passage::Board::Board(const Map& map, const PassageOptions& options, const nav::Layout& layout,
                      std::vector<CellRect> areas)
    : layout_(layout),
      survey_(map, options, layout),
      diagonals_(layout.touching() == Touching::sides ? Diagonals::none
                                                      : options.diagonals.value_or(Diagonals::no_corner_cutting)),
      side_view_(map.movement.side_view),
      room_(options.room ? map.rooms[*options.room].name : ""),
      origin_(is_endless(map) ? Cell{} : layout.bounds().origin()),
      areas_(std::move(areas)),
      steps_(layout.size()),
      kinds_(layout.size()),
      known_{{ground_key({}), 0}} {
    for (const CellRect area : areas_) read(area);
    for (const CellRect area : areas_) nav::for_each_cell(area, [&](Cell cell) { find_side_steps(cell); });
    if (diagonals_ != Diagonals::none)
        for (const CellRect area : areas_) nav::for_each_cell(area, [&](Cell cell) { find_corner_steps(cell); });
    summarise();
}

std::uint32_t Passage::Board::kind_of(const Ground& ground) {
    const auto [found, is_new] = known_.try_emplace(ground_key(ground), static_cast<std::uint32_t>(grounds_.size()));
    if (is_new) {
        grounds_.push_back(ground);
        uses_.push_back(0);
    }
    return found->second;
}

void Passage::Board::put(Cell cell, std::uint32_t kind) {
    std::uint32_t& slot = kinds_[layout_.index(cell)];
    // The count of outside cells is never read, so it may wrap.
    --uses_[slot];
    ++uses_[kind];
    slot = kind;
}

void Passage::Board::read(CellRect area) {
    constexpr int side = nav::Survey::block_side;
    std::array<Ground, side * side> grounds{};
    std::array<std::uint32_t, 2> recent{};
    for (int y = area.y; y < area.bottom(); y += side)
        for (int x = area.x; x < area.right(); x += side) {
            const CellRect block = area.intersected({x, y, side, side});
            survey_.read(block, grounds);
            std::size_t next = 0;
            nav::for_each_cell(block, [&](Cell cell) {
                const Ground& ground = grounds[next++];
                std::uint32_t& kind = recent[ground.solid ? 1 : 0];
                if (grounds_[kind] != ground) kind = kind_of(ground);
                put(cell, kind);
            });
        }
}

void Passage::Board::find_side_steps(Cell cell) {
    const std::uint32_t index = layout_.index(cell);
    const Ground& here = ground(index);
    unsigned ways = 0;
    for (int way = 0; here.is_open() && way < layout_.side_count(); ++way) {
        const Ground& there = at(cell + layout_.offset(cell, way));
        if ((here.leave & layout_.side_of(way)) && !(here.fences & nav::bit(way)) && !there.covered &&
            (there.enter & layout_.side_of(layout_.opposite(way))))
            ways |= nav::bit(way);
    }
    steps_[index] = static_cast<std::uint8_t>(ways);
}

void Passage::Board::find_corner_steps(Cell cell) {
    const std::uint32_t index = layout_.index(cell);
    const Ground& here = ground(index);
    if (!here.is_open()) return;
    unsigned ways = steps_[index];
    const auto has_route = [&](int first, int second) {
        return (ways & nav::bit(first)) && (steps_[layout_.index(layout_.neighbour(cell, first))] & nav::bit(second));
    };
    for (int first = 0; first < 4; ++first) {
        const int second = (first + 1) % 4;
        bool allowed = diagonals_ == Diagonals::no_corner_cutting
                           ? has_route(first, second) && has_route(second, first)
                           : has_route(first, second) || has_route(second, first);
        if (!allowed && diagonals_ == Diagonals::always) {
            const Ground& there = at(cell + layout_.offset(cell, 4 + first));
            const std::uint8_t out = layout_.side_of(first) | layout_.side_of(second);
            const std::uint8_t in = nav::opposite_sides(out);
            allowed = (here.leave & out) == out && (there.enter & in) == in && !there.covered &&
                      !(here.fences & (nav::bit(first) | nav::bit(second))) &&
                      !(there.fences & (nav::bit(first ^ 2) | nav::bit(second ^ 2)));
        }
        if (allowed) ways |= nav::bit(4 + first);
    }
    steps_[index] = static_cast<std::uint8_t>(ways);
}

void Passage::Board::summarise() {
    open_cells_ = 0;
    uniform_ = true;
    for (std::size_t kind = 1; kind < grounds_.size(); ++kind) {
        const Ground& ground = grounds_[kind];
        if (uses_[kind] == 0 || !ground.is_open()) continue;
        if (open_cells_ == 0) lowest_cost_ = ground.cost;
        uniform_ =
            uniform_ && ground.cost == lowest_cost_ && (ground.enter & ground.leave) == side::all && ground.fences == 0;
        lowest_cost_ = std::min<double>(lowest_cost_, ground.cost);
        open_cells_ += uses_[kind];
    }
}

template <class Change>
void Passage::Board::change(CellRect area, Change apply) {
    last_change_.clear();
    nav::for_each_cell(area.grown(step_reach), [&](Cell cell) {
        cell = layout_.wrapped(cell);
        if (layout_.bounds().contains(cell))
            last_change_.push_back({cell, steps_[layout_.index(cell)], kinds_[layout_.index(cell)]});
    });
    apply();
    const auto for_each_near = [&](void (Board::*find)(Cell)) {
        for (const Before& before : last_change_) (this->*find)(before.cell);
    };
    for_each_near(&Board::find_side_steps);
    if (diagonals_ != Diagonals::none) for_each_near(&Board::find_corner_steps);
    std::erase_if(last_change_, [&](const Before& before) {
        const std::uint32_t index = layout_.index(before.cell);
        return steps_[index] == before.steps && kinds_[index] == before.kind;
    });
    summarise();
}

void Passage::Board::update(const Map& map, CellRect area) {
    area = area.intersected(layout_.bounds());
    const CellRect affected = survey_.update(map, area).intersected(layout_.bounds());
    std::erase_if(overruled_, [&](const auto& entry) { return area.contains(entry.first); });
    change(affected, [&] {
        for (const CellRect inside : areas_)
            if (inside.overlaps(affected)) read(inside.intersected(affected));
        for (const auto& [cell, kind] : overruled_) put(cell, kind);
    });
}

void Passage::Board::set(Cell cell, const Ground& ground) {
    cell = layout_.wrapped(cell);
    last_change_.clear();
    if (std::ranges::none_of(areas_, [&](CellRect area) { return area.contains(cell); })) return;
    Ground sane = ground;
    sane.cost = static_cast<float>(ground.cost > CostRule::lowest ? std::min<double>(ground.cost, CostRule::highest)
                                                                  : CostRule::lowest);
    if (sane.solid) sane.enter = sane.leave = 0;
    change(CellRect::at(cell, {1, 1}), [&] { put(cell, overruled_[cell] = kind_of(sane)); });
}

}  // namespace tw
