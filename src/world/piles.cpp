#include <tilewright/world/piles.hpp>

#include <algorithm>
#include <tuple>

#include <tilewright/core/hash.hpp>

namespace tw {

std::uint32_t& Piles::slot_for(const Node& wanted) {
    const auto& [tile, offset, rank, alpha] = wanted.top;
    std::size_t at = hash_cell({offset.x, offset.y}, (tile.bits * 0x01000193U + rank) * 0x9e3779b1U + wanted.below);
    for (;; ++at)
        if (std::uint32_t& slot = slots_[at & (slots_.size() - 1)]; slot == 0 || node(slot) == wanted) return slot;
}

std::uint32_t Piles::with(std::uint32_t below, const PiledTile& tile, Size size) {
    const std::scoped_lock lock(mutex_);
    const Node wanted{tile, below};
    std::uint32_t& slot = slot_for(wanted);
    if (slot != 0) return slot;

    slot = ++count_;
    std::vector<Node>& block = blocks_.at(std::bit_width(count_) - 1);
    block.resize(std::bit_floor(count_));
    block[count_ - block.size()] = wanted;
    reach_ = reach_.united(Rect::at(tile.offset, size));
    if (count_ > slots_.size() / 2) {
        slots_.assign(slots_.size() * 4, 0);
        for (std::uint32_t pile = 1; pile <= count_; ++pile) slot_for(node(pile)) = pile;
    }
    return count_;
}

Rect Piles::reach() const {
    const std::scoped_lock lock(mutex_);
    return reach_;
}

PlacedLayer unpiled(const CellLayer& layer) {
    std::vector<std::pair<Cell, PiledTile>> found;
    layer.values.for_each([&](Cell cell, std::uint32_t pile) {
        layer.piles->for_each(pile, [&](const PiledTile& tile) { found.emplace_back(cell, tile); });
    });
    std::ranges::reverse(found);
    std::ranges::stable_sort(
        found, {}, [](const auto& entry) { return std::tuple(entry.second.rank, entry.first.y, entry.first.x); });
    PlacedLayer placed;
    placed.tiles.reserve(found.size());
    for (const auto& [cell, piled] : found)
        placed.tiles.push_back(
            {piled.tile, {to_vec2(layer.grid.box(cell).origin() + piled.offset)}, {255, 255, 255, piled.alpha}});
    return placed;
}

}  // namespace tw
