// SDL's key, mouse button and gamepad events as the game module's.
#pragma once

#include <vector>

#include <tilewright/game/input.hpp>

#include "handles.hpp"

namespace tw::sdl {

class Devices {
public:
    /// Opens and closes gamepads as they come and go. Events of other kinds are passed over.
    void translate(const SDL_Event& event, std::vector<InputEvent>& out);

private:
    std::vector<Owned<SDL_GameController>> pads_;
    Point stick_;
};

}  // namespace tw::sdl
