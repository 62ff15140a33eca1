// The two ways of moving through a map: from above, and from the side.
#pragma once

#include <memory>

#include <tilewright/game/input.hpp>
#include <tilewright/nav/passage.hpp>

#include "hero.hpp"

namespace tw::player {

class Pilot {
public:
    virtual ~Pilot() = default;

    /// Gives the link that the hero has taken, if any.
    virtual const Link* update(const Input& input, double seconds) = 0;
    /// Sets out along the shortest path to this point of the map. False if there is none.
    virtual bool go_to(Vec2 point) = 0;

    virtual Stance stance() const = 0;
    /// The space that the hero takes up, and the middles of the cells that are still to be walked.
    virtual RectF box() const = 0;
    virtual std::vector<Vec2> route() const = 0;
    virtual const Passage& passage() const = 0;
    /// For the player to read.
    virtual std::string_view keys() const = 0;
};

/// These borrow the map, and start in the cell that holds the point.
std::unique_ptr<Pilot> top_down_pilot(const Map& map, Passage passage, Vec2 start);
std::unique_ptr<Pilot> side_view_pilot(const Map& map, Passage passage, const PassageOptions& options, Vec2 start);

}  // namespace tw::player
