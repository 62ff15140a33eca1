// SDL's objects with owners, and its errors as refusals.
#pragma once

#include <memory>
#include <string>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <tilewright/core/finding.hpp>

namespace tw::sdl {

struct Destroy {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_GameController* pad) const { SDL_GameControllerClose(pad); }
};
template <class T>
using Owned = std::unique_ptr<T, Destroy>;

inline void ensure(bool succeeded, const char* job) {
    if (!succeeded) refuse("window", {}, std::string("cannot ") + job + ": " + SDL_GetError());
}

template <class T>
Owned<T> own(T* made, const char* job) {
    ensure(made != nullptr, job);
    return Owned<T>(made);
}

inline SDL_Rect to_sdl(Rect r) { return {r.x, r.y, r.width, r.height}; }

}  // namespace tw::sdl
