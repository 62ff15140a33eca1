// Cheapest paths, on every kind of grid.
//
//     auto finder = tw::Pathfinder::make(map, {.diagonals = tw::Diagonals::no_corner_cutting});
//     if (const auto path = finder->find({2, 3}, {17, 9})) ferry.follow(path->cells);
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include <tilewright/nav/passage.hpp>
#include <tilewright/nav/regions.hpp>

namespace tw {

struct Path {
    double length = 0;        ///< The sum of its steps' costs.
    std::vector<Cell> cells;  ///< Every one, both ends included.
};

/// Picks its method from the map. Threads may call the const functions at once.
class Pathfinder {
public:
    explicit Pathfinder(Passage passage);
    [[nodiscard]] static Result<Pathfinder> make(const Map& map, const PassageOptions& options = {});
    Pathfinder(Pathfinder&& other) noexcept;
    Pathfinder& operator=(Pathfinder&& other) noexcept;
    ~Pathfinder();

    const Passage& passage() const;
    /// `Collision(finder.share_passage(), outside)` makes one change reach both.
    Passage share_passage();
    /// Worked out when first asked for, or by the second search. From then on "no path" between them is immediate.
    const Regions& regions() const;

    std::optional<Path> find(Cell from, Cell to) const;
    /// The same into a path whose memory is reused, so that nothing is allocated once warm. False if there is none.
    bool find(Cell from, Cell to, Path& path) const;

    /// Optional. Spends a fraction of a second on a 512x512 map to make searches 10 to 1000 times quicker.
    void prepare();
    /// Whether that work is in use. It outlives changes that only block cells or make them dearer, and rests while
    /// any step is easier than it was then.
    bool is_prepared() const;
    /// Bytes held by what `prepare` made.
    std::size_t prepared_bytes() const;

    /// As those of Passage. Only the surroundings of the change are worked out again.
    void update(const Map& map, CellRect area);
    void set(Cell cell, const Ground& ground);

private:
    class Methods;
    std::unique_ptr<Methods> methods_;
};

}  // namespace tw
