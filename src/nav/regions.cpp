// Each block of cells is split into its own parts, and the parts are then joined. A change redoes only its block and
// the joining, which has a thousand times fewer pieces than the map has cells.
#include <tilewright/nav/regions.hpp>

#include <numeric>

#include "board.hpp"

namespace tw {

namespace nav {

class DisjointSets {
public:
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0U);
    }
    /// The lowest member of its set.
    std::uint32_t root(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace nav

struct Regions::Blocks {
    static constexpr int side = 32;

    /// A step out of a block.
    struct Link {
        std::uint32_t part;
        std::uint32_t other_block;
        std::uint32_t other_part;

        friend auto operator<=>(const Link&, const Link&) = default;
    };
    struct Block {
        std::uint32_t parts = 0;
        std::uint32_t parts_before = 0;  ///< In all earlier blocks.
        std::vector<Link> links;
    };

    nav::Layout layout;
    int columns;
    std::vector<Block> blocks;
    nav::ZeroArray<std::uint16_t> part_of_cell;  ///< From 1 within its block.
    std::vector<std::uint32_t> region_of_part;
    std::uint32_t count = 0;
    nav::DisjointSets sets;

    explicit Blocks(const nav::Layout& cells)
        : layout(cells),
          columns(ceil_div(cells.bounds().width, side)),
          blocks(static_cast<std::size_t>(columns) * ceil_div(cells.bounds().height, side)),
          part_of_cell(cells.size()) {}

    std::uint32_t block_of(Cell cell) const {
        const Cell own = cell - layout.bounds().origin();
        return own.y / side * columns + own.x / side;
    }
    CellRect area_of(std::uint32_t block) const {
        const int number = static_cast<int>(block);
        const Cell corner = layout.bounds().origin() + Cell{number % columns, number / columns} * side;
        return CellRect::at(corner, {side, side}).intersected(layout.bounds());
    }

    void split(const Passage::Board& board, std::uint32_t block) {
        const CellRect area = area_of(block);
        const auto slot = [&](Cell cell) { return (cell.y - area.y) * side + (cell.x - area.x); };
        sets.reset(side * side);
        nav::for_each_cell(area, [&](Cell cell) {
            nav::for_each_way(board.steps(layout.index(cell)), [&](int way) {
                if (const Cell next = layout.neighbour(cell, way); area.contains(next))
                    sets.join(slot(cell), slot(next));
            });
        });
        std::array<std::uint16_t, side * side> numbers{};
        std::uint16_t parts = 0;
        nav::for_each_cell(area, [&](Cell cell) {
            std::uint16_t& number = numbers[sets.root(slot(cell))];
            if (number == 0 && board.ground(layout.index(cell)).is_open()) number = ++parts;
            part_of_cell[layout.index(cell)] = number;
        });
        blocks[block].parts = parts;
    }

    void link(const Passage::Board& board, std::uint32_t block) {
        const CellRect area = area_of(block);
        const CellRect inner = area.grown(-2);
        std::vector<Link>& links = blocks[block].links;
        links.clear();
        nav::for_each_cell(area, [&](Cell cell) {
            if (inner.contains(cell)) return;
            nav::for_each_way(board.steps(layout.index(cell)), [&](int way) {
                const Cell next = layout.neighbour(cell, way);
                if (area.contains(next)) return;
                const Link found{part_of_cell[layout.index(cell)], block_of(next), part_of_cell[layout.index(next)]};
                if (!std::ranges::contains(links, found)) links.push_back(found);
            });
        });
    }

    void join() {
        std::uint32_t parts = 0;
        for (Block& block : blocks) block.parts_before = std::exchange(parts, parts + block.parts);
        sets.reset(parts + 1);
        for (const Block& block : blocks)
            for (const Link& step : block.links)
                sets.join(block.parts_before + step.part, blocks[step.other_block].parts_before + step.other_part);
        region_of_part.assign(parts + 1, 0);
        count = 0;
        for (std::uint32_t part = 1; part <= parts; ++part)
            region_of_part[part] = sets.root(part) == part ? ++count : region_of_part[sets.root(part)];
    }

    void redo(const Passage::Board& board, std::vector<std::uint32_t> changed) {
        const auto drop_repeats = [](std::vector<std::uint32_t>& numbers) {
            std::ranges::sort(numbers);
            numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
        };
        drop_repeats(changed);
        std::vector<std::uint32_t> around;
        for (const std::uint32_t block : changed) {
            split(board, block);
            const CellRect area = area_of(block);
            for (const int y : {area.y - 1, area.y, area.bottom()})
                for (const int x : {area.x - 1, area.x, area.right()})
                    if (const Cell cell = layout.wrapped({x, y}); layout.bounds().contains(cell))
                        around.push_back(block_of(cell));
        }
        drop_repeats(around);
        for (const std::uint32_t block : around) link(board, block);
        join();
    }
};

Regions::Regions(const Passage& passage) : blocks_(std::make_unique<Blocks>(passage.board().layout())) {
    std::vector<std::uint32_t> used;
    for (const CellRect area : passage.board().areas())
        for (int y = area.y; !area.empty() && y < area.bottom() + Blocks::side; y += Blocks::side)
            for (int x = area.x; x < area.right() + Blocks::side; x += Blocks::side)
                used.push_back(blocks_->block_of({std::min(x, area.right() - 1), std::min(y, area.bottom() - 1)}));
    blocks_->redo(passage.board(), std::move(used));
}

Regions::Regions(Regions&& other) noexcept = default;
Regions& Regions::operator=(Regions&& other) noexcept = default;
Regions::~Regions() = default;

std::uint32_t Regions::count() const { return blocks_->count; }

std::uint32_t Regions::at(Cell cell) const {
    const nav::Layout& layout = blocks_->layout;
    cell = layout.wrapped(cell);
    const std::uint32_t part = layout.bounds().contains(cell) ? blocks_->part_of_cell[layout.index(cell)] : 0;
    return part == 0 ? 0 : blocks_->region_of_part[blocks_->blocks[blocks_->block_of(cell)].parts_before + part];
}

void Regions::update(const Passage& passage, std::span<const Cell> changed) {
    std::vector<std::uint32_t> blocks;
    for (const Cell cell : changed)
        nav::for_each_cell(CellRect::at(cell, {1, 1}).grown(2), [&](Cell near) {
            near = passage.wrapped(near);
            if (passage.bounds().contains(near) && (blocks.empty() || blocks.back() != blocks_->block_of(near)))
                blocks.push_back(blocks_->block_of(near));
        });
    if (!blocks.empty()) blocks_->redo(passage.board(), std::move(blocks));
}

}  // namespace tw
