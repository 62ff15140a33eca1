// Tiles that belong to a cell but need not keep to it: any number of them, each moved, faded and ranked. A cell holds
// one number for its whole pile, so changing it costs what changing any cell does.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include <tilewright/world/layer.hpp>

namespace tw {

struct PiledTile {
    Tile tile;
    Point offset;  ///< Of its top left from its cell's.
    /// A layer's tiles are drawn by rising rank, those of one rank cell by cell, and those of a cell from the bottom.
    std::uint32_t rank = 0;
    std::uint8_t alpha = 255;

    friend bool operator==(const PiledTile&, const PiledTile&) = default;
};

/// Numbers piles: 0 is the empty one, and equal piles get equal numbers. A number keeps its meaning for ever, so copies
/// of a map share one table, and any thread may use it.
class Piles {
public:
    /// The number of the pile `below` with one more tile, of that size, on top.
    std::uint32_t with(std::uint32_t below, const PiledTile& tile, Size size);
    /// The box around a cell's top left pixel and all tiles of all piles, from that pixel.
    Rect reach() const;

    /// Calls `visit` for each tile, from the top down.
    template <class Visit>
    void for_each(std::uint32_t pile, Visit visit) const {
        for (; pile != 0; pile = node(pile).below) visit(node(pile).top);
    }

private:
    struct Node {
        PiledTile top;
        std::uint32_t below = 0;

        friend bool operator==(const Node&, const Node&) = default;
    };

    const Node& node(std::uint32_t pile) const {
        return blocks_[std::bit_width(pile) - 1][pile - std::bit_floor(pile)];
    }
    std::uint32_t& slot_for(const Node& wanted);

    /// Block n holds the numbers from 2^n on. It never moves, so reading needs no lock.
    std::array<std::vector<Node>, 32> blocks_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);  ///< A hash table of the numbers.
    std::uint32_t count_ = 0;
    Rect reach_{0, 0, 1, 1};
    mutable std::mutex mutex_;
};

/// All the tiles of a layer that has piles, for those who want a plain list.
PlacedLayer unpiled(const CellLayer& layer);

}  // namespace tw
