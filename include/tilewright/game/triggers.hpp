// Which objects someone has come into, and gone out of.
//
//     triggers.update(world, hero.box);                    // on each step
//     const tw::Entity zone = co_await triggers.entered;  // in a script
#pragma once

#include <string>
#include <vector>

#include <tilewright/game/script.hpp>
#include <tilewright/game/world.hpp>

namespace tw {

/// Follows one box. Every object counts, by its own shape. One that is removed, or stays behind on another map, is
/// left.
class Triggers {
public:
    struct Event {
        Entity entity;
        bool entered = false;  ///< Otherwise it was left.
    };

    /// Emits the signals and gives the same as a list, with what was left first. Scripts may change the world
    /// meanwhile.
    std::vector<Event> update(const World& world, RectF box);

    Signal<Entity> entered;
    Signal<Entity> left;

private:
    std::string map_path_;
    std::vector<Entity> inside_;
};

}  // namespace tw
