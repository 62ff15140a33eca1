// What a game gives to the loop that runs it, in a window or without one.
#pragma once

#include <string>

#include <tilewright/game/clock.hpp>
#include <tilewright/game/input.hpp>
#include <tilewright/render/draw_list.hpp>

namespace tw {

class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    /// One fixed step. A game that depends on nothing else replays exactly.
    virtual void update(const Input& input, const Clock& clock) = 0;
    /// Fills the list with the screen, whose size the last `update` was told. It is not called after every step.
    virtual void draw(DrawList& list, const Clock& clock) = 0;

    /// One line on how the game stands, printed after a run without a window.
    virtual std::string status() const { return {}; }
    virtual bool wants_to_quit(const Input& input) const { return input.pressed(Key::escape); }
};

}  // namespace tw
