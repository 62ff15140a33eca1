// What a small game needs apart from sound, in one header. It is also the one to precompile:
//
//     target_precompile_headers(my_game PRIVATE <tilewright/sdl/kit.hpp>)
#pragma once

#include <tilewright/game/clip.hpp>
#include <tilewright/game/jumper.hpp>
#include <tilewright/game/triggers.hpp>
#include <tilewright/game/walker.hpp>
#include <tilewright/game/widgets.hpp>
#include <tilewright/sdl/launch.hpp>
