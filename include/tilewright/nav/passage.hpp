// Where a mover can go, cell by cell, whatever format the map came from.
//
//     const auto passage = tw::Passage::make(map, {.blocks = {{.layer = "water"}}});
//     if (const auto next = passage->step(hero, tw::side::left)) hero = *next;
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <tilewright/grid/neighbours.hpp>
#include <tilewright/nav/selector.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

/// A layer that has a property of this name has no part in movement.
inline constexpr std::string_view decoration_property = "decoration";

enum class Mover { walker, boat, ship, airship };

/// When a step across a corner is allowed. It stands for two L-shaped routes, each of two steps across sides.
enum class Diagonals {
    none,
    no_corner_cutting,  ///< Both routes are open.
    past_one_corner,    ///< Either is, as in RPG Maker.
    always,             ///< The two cells themselves are open.
};

struct CostRule {
    static constexpr double lowest = 0.001;
    static constexpr double highest = 1e6;

    Selector where;
    double cost = 1;
};

struct OneWayRule {
    Selector where;
    std::uint8_t toward = side::down;  ///< Such a cell is never entered or left in the opposite direction.
};

struct PassageOptions {
    Mover mover = Mover::walker;
    std::optional<Diagonals> diagonals;  ///< The map's own if unset.
    std::optional<std::size_t> room;     ///< Only this room.
    bool objects = true;                 ///< Whether objects count, such as blocking events and collision shapes.
    bool defaults = true;                ///< Whether the map's own idea of what blocks and costs is used at all.
    std::vector<Selector> blocks;
    std::vector<Selector> opens;  ///< Does not block, whatever else is said, and neither does what lies under it.
    std::vector<Selector> platforms;
    std::vector<CostRule> costs;  ///< The last rule that matches counts, on the topmost layer that has a cost.
    std::vector<OneWayRule> one_ways;
};

/// What all the layers make of one cell. The default is a cell outside the map, or outside every room.
struct Ground {
    bool inside = false;
    std::uint8_t enter = 0;  ///< The sides by which the mover may come in, and go out.
    std::uint8_t leave = 0;
    std::uint8_t fences = 0;  ///< The ways to neighbours that a thin shape cuts, as bits like those of `steps`.
    bool solid = false;       ///< The whole cell blocks.
    bool covered = false;     ///< A shape lies on its centre. Paths avoid it; collision follows the shape.
    bool platform = false;
    bool ladder = false;
    bool bush = false;
    bool counter = false;
    bool damage = false;
    bool landing = false;  ///< An airship may land here.
    std::uint16_t surface = 0;
    float cost = 1;  ///< Of a step into it. A diagonal step costs √2 times as much.

    /// Plain ground that can be crossed every way.
    static constexpr Ground floor(float step_cost = 1) {
        return {.inside = true, .enter = side::all, .leave = side::all, .cost = step_cost};
    }
    static constexpr Ground wall() { return {.inside = true, .solid = true}; }

    constexpr bool is_open() const { return enter != 0 && !covered; }
    friend constexpr bool operator==(const Ground&, const Ground&) = default;
};

/// Keeps nothing of the map that it was made from. Threads may share it while nobody changes it.
class Passage {
public:
    /// Fails for a rule that names no layer of the map, or for a map too large to search.
    [[nodiscard]] static Result<Passage> make(const Map& map, const PassageOptions& options = {});
    Passage(Passage&& other) noexcept;
    Passage& operator=(Passage&& other) noexcept;
    ~Passage();
    /// Another handle on the same cells: a change through either reaches both, and the pathfinders that hold them.
    Passage share();

    /// The map's grid, or the room's own. Every cell here is a cell of this grid.
    const Grid& grid() const;
    /// The map or the room.
    CellRect bounds() const;
    /// The cell that the user calls 0,0: the top left, unless the map is endless.
    Cell origin() const;
    Touching touching() const;
    /// A warning for each of the user's rules that matched nothing.
    const Findings& findings() const;

    /// On a looping map, the same cell within the bounds. The queries below wrap by themselves.
    Cell wrapped(Cell cell) const;
    /// The reference lasts until the passage next changes.
    const Ground& at(Cell cell) const;
    /// Why nobody can stand there, in words; the cell is given as the user counts. `what` is such as "the start".
    [[nodiscard]] Result<> check_standing(Cell cell, std::string_view what) const;

    /// Bit n is set if the mover can step to `neighbours(grid(), cell, touching())[n]`.
    std::uint8_t steps(Cell cell) const;
    /// The sides across which it can step.
    std::uint8_t step_sides(Cell cell) const;
    /// Where a step across one side, or between two such as `side::up | side::left`, leads if it is allowed.
    std::optional<Cell> step(Cell from, std::uint8_t sides) const;

    /// Reads these cells again, and the objects that touch them or did so. Other changes need a new Passage.
    void update(const Map& map, CellRect area);
    /// Overrules the map for one cell, until it is next updated: a door, a unit, a parked boat. Shapes that
    /// lie wholly in such cells stop nothing.
    void set(Cell cell, const Ground& ground);

    class Board;
    const Board& board() const { return *board_; }
    Board& board() { return *board_; }

private:
    explicit Passage(std::shared_ptr<Board> board);

    std::shared_ptr<Board> board_;
};

}  // namespace tw
