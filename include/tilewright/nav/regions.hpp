// The parts of a map that are cut off from each other.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <tilewright/nav/passage.hpp>

namespace tw {

/// Cells are in one region if steps join them, whichever way those steps lead. So no path leaves a region; within
/// one, only one-way steps can prevent a path.
class Regions {
public:
    explicit Regions(const Passage& passage);
    Regions(Regions&& other) noexcept;
    Regions& operator=(Regions&& other) noexcept;
    ~Regions();

    std::uint32_t count() const;
    /// From 1 to `count()`, or 0 where nobody can stand.
    std::uint32_t at(Cell cell) const;
    bool joined(Cell a, Cell b) const { return at(a) != 0 && at(a) == at(b); }

    /// Looks again only at the surroundings of the cells whose ground or steps changed. Numbers may change.
    void update(const Passage& passage, std::span<const Cell> changed);

private:
    struct Blocks;
    std::unique_ptr<Blocks> blocks_;
};

}  // namespace tw
