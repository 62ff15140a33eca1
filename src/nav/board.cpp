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
      inner_(layout.bounds().grown(-1)),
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
        Exits& exits = exits_.emplace_back();
        for (int way = 0; ground.is_open() && way < layout_.side_count(); ++way) {
            if (ground.leave & layout_.side_of(way)) exits.out |= nav::bit(way) & ~ground.fences;
            if (ground.enter & layout_.side_of(layout_.opposite(way))) exits.in |= nav::bit(way);
        }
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
            survey_.read(block, grounds, [&](RectF bounds) { return overrules(bounds); });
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
    const Exits here = exits_[kinds_[index]];
    unsigned ways = 0;
    if (here.out != 0) {
        const bool is_inner = inner_.contains(cell);
        for (int way = 0; way < layout_.side_count(); ++way) {
            const Cell next = is_inner ? cell + layout_.offset(cell, way) : layout_.neighbour(cell, way);
            if (is_inner || layout_.bounds().contains(next))
                ways |= exits_[kinds_[layout_.index(next)]].in & nav::bit(way);
        }
    }
    steps_[index] = static_cast<std::uint8_t>(ways & here.out);
}

bool Passage::Board::can_squeeze(Cell cell, int first) const {
    const unsigned ways = nav::bit(first) | nav::bit((first + 1) % 4);
    const Cell next = layout_.neighbour(cell, 4 + first);
    if (!layout_.bounds().contains(next)) return false;
    const std::uint32_t there = kinds_[layout_.index(next)];
    return (exits_[kinds_[layout_.index(cell)]].out & exits_[there].in & ways) == ways &&
           !(grounds_[there].fences & ~ways & 15);
}

void Passage::Board::find_corner_steps(Cell cell) {
    const std::uint32_t index = layout_.index(cell);
    const unsigned sides = steps_[index] & 15U;
    // Bit n stands for the corner between way n and the next: reached by way n and a turn, or the other way round.
    unsigned turning_right = 0;
    unsigned turning_left = 0;
    nav::for_each_way(sides, [&](int way) {
        const unsigned onward = steps_[layout_.index(layout_.neighbour(cell, way))];
        turning_right |= (onward >> (way + 1) % 4 & 1) << way;
        turning_left |= onward & nav::bit((way + 3) % 4);
    });
    unsigned corners =
        diagonals_ == Diagonals::no_corner_cutting ? turning_right & turning_left : turning_right | turning_left;
    if (diagonals_ == Diagonals::always)
        for (int first = 0; first < 4; ++first) corners |= can_squeeze(cell, first) ? nav::bit(first) : 0;
    steps_[index] = static_cast<std::uint8_t>(sides | corners << 4);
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
    for (const Before& before : last_change_) find_side_steps(before.cell);
    if (diagonals_ != Diagonals::none)
        for (const Before& before : last_change_) find_corner_steps(before.cell);
    std::erase_if(last_change_, [&](const Before& before) {
        const std::uint32_t index = layout_.index(before.cell);
        return steps_[index] == before.steps && kinds_[index] == before.kind;
    });
    changes_ += last_change_.size();
    summarise();
    for (const auto& [owner, follow] : followers_) follow();
}

bool Passage::Board::are_all_overruled(RectF bounds) const {
    const Grid& grid = layout_.grid();
    if (!overruled_.contains(layout_.wrapped(grid.cell_at(bounds.center())))) return false;
    if (grid.kind != GridKind::square) return bounds.width <= grid.cell.width && bounds.height <= grid.cell.height;
    bool all = true;
    nav::for_each_cell(grid.cells_near(enclosing(bounds)).intersected(layout_.bounds()),
                       [&](Cell cell) { all = all && overruled_.contains(cell); });
    return all;
}

void Passage::Board::update(const Map& map, CellRect area) {
    const CellRect of_objects = survey_.update_objects(map, area).intersected(layout_.bounds());
    area = area.intersected(layout_.bounds());
    const CellRect affected = survey_.update(map, area).intersected(layout_.bounds()).united(of_objects);
    const CellRect uncovered = around_overruled_shapes(area);
    std::erase_if(overruled_, [&](const auto& entry) { return area.contains(entry.first); });
    read_again(affected.united(uncovered));
}

/// Such a shape also cuts the steps of the cells beside it.
CellRect Passage::Board::around_overruled_shapes(CellRect area) const {
    CellRect cells;
    if (overruled_.empty()) return cells;
    const Grid& grid = layout_.grid();
    survey_.for_each_shape(to_rectf(grid.canvas(area)), [&](const nav::Outline& outline, Vec2 offset, bool) {
        if (const RectF bounds = outline.bounds().moved(offset); overrules(bounds))
            cells = cells.united(grid.cells_near(enclosing(bounds).grown(1)).grown(1));
    });
    return cells.intersected(layout_.bounds());
}

void Passage::Board::read_again(CellRect area) {
    change(area, [&] {
        for (const CellRect inside : areas_)
            if (inside.overlaps(area)) read(inside.intersected(area));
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
    if (const CellRect around = around_overruled_shapes(CellRect::at(cell, {1, 1})); !around.empty())
        read_again(around);
}

}  // namespace tw
