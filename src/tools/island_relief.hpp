// The lie of the land of a generated map.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tilewright/world/map.hpp>

namespace tw::island {

/// A small number for each cell of a map that starts at 0,0.
class Levels {
public:
    explicit Levels(Size size) : size_(size), levels_(static_cast<std::size_t>(size.area())) {}

    std::uint8_t& operator[](Cell cell) { return levels_[index(cell)]; }
    std::uint8_t operator[](Cell cell) const { return levels_[index(cell)]; }
    /// `fallback` beyond the map.
    std::uint8_t at_or(Cell cell, std::uint8_t fallback) const {
        return CellRect::at({}, size_).contains(cell) ? (*this)[cell] : fallback;
    }

private:
    std::size_t index(Cell cell) const { return static_cast<std::size_t>(cell.y) * size_.width + cell.x; }

    Size size_;
    std::vector<std::uint8_t> levels_;
};

/// An island of seeded noise, low at the map's edge. Level n covers about `shares[n]` parts of the map.
Levels island_levels(const Map& map, std::span<const double> shares, std::uint32_t seed);

/// Lowers cells until no two that touch differ by more than one level.
void make_gradual(Levels& levels, const Map& map);

}  // namespace tw::island
