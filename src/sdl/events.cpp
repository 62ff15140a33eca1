#include "events.hpp"

namespace tw::sdl {

namespace {

/// Key follows SDL's order within each of these runs.
std::optional<Key> in_run(int code, int first_code, int last_code, Key first) {
    if (code < first_code || code > last_code) return std::nullopt;
    return static_cast<Key>(static_cast<int>(first) + code - first_code);
}

std::optional<Key> key_of(SDL_Scancode code) {
    if (const auto key = in_run(code, SDL_SCANCODE_A, SDL_SCANCODE_SPACE, Key::a)) return key;
    if (const auto key = in_run(code, SDL_SCANCODE_F1, SDL_SCANCODE_F12, Key::f1)) return key;
    if (const auto key = in_run(code, SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP, Key::right)) return key;
    switch (code) {
        case SDL_SCANCODE_KP_ENTER: return Key::enter;
        case SDL_SCANCODE_LSHIFT:
        case SDL_SCANCODE_RSHIFT: return Key::shift;
        case SDL_SCANCODE_LCTRL:
        case SDL_SCANCODE_RCTRL: return Key::control;
        case SDL_SCANCODE_LALT:
        case SDL_SCANCODE_RALT: return Key::alt;
        default: return std::nullopt;
    }
}

}  // namespace

void Devices::translate(const SDL_Event& event, std::vector<InputEvent>& out) {
    const auto report = [&](std::optional<Key> key, bool down) {
        if (key) out.push_back({down ? InputEvent::Kind::press : InputEvent::Kind::release, *key});
    };
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if (event.key.repeat == 0) report(key_of(event.key.keysym.scancode), event.type == SDL_KEYDOWN);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            report(in_run(event.button.button, SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, Key::mouse_left),
                   event.type == SDL_MOUSEBUTTONDOWN);
            break;
        case SDL_MOUSEWHEEL:
            if (event.wheel.y == 0) break;
            for (const bool down : {true, false}) report(event.wheel.y > 0 ? Key::wheel_up : Key::wheel_down, down);
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            report(in_run(event.cbutton.button, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Key::pad_a),
                   event.type == SDL_CONTROLLERBUTTONDOWN);
            break;
        case SDL_CONTROLLERAXISMOTION:
            if (event.caxis.axis > SDL_CONTROLLER_AXIS_LEFTY) break;
            (event.caxis.axis == SDL_CONTROLLER_AXIS_LEFTX ? stick_.x : stick_.y) =
                event.caxis.value * 100 / SDL_JOYSTICK_AXIS_MAX;
            out.push_back({.kind = InputEvent::Kind::stick, .value = stick_});
            break;
        case SDL_CONTROLLERDEVICEADDED:
            if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) pads_.emplace_back(pad);
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(pads_, [](const auto& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
            break;
        default: break;
    }
}

}  // namespace tw::sdl
