// A resizable, double-buffered window that draws lists on the GPU and reports keyboard, mouse and gamepad.
//
//     auto window = tw::Window::open({.title = "Harbour", .screen = {320, 180}});
//     while (window->poll(events)) window->show(list);
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tilewright/game/camera.hpp>
#include <tilewright/game/input.hpp>

namespace tw {

struct WindowOptions {
    std::string title = "Tilewright";
    Size screen{320, 180};  ///< In the game's pixels. With `expand` it is the least that shows.
    ScreenFit fit = ScreenFit::letterbox;
    Size window;  ///< At first. If empty, the screen is enlarged to suit the desktop.
};

/// Belongs to the main thread. F11 switches to and from the full screen.
class Window {
public:
    [[nodiscard]] static Result<Window> open(const WindowOptions& options);

    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// Appends what has happened since the last call, the screen's size included. False once the user closes the
    /// window.
    bool poll(std::vector<InputEvent>& events);
    /// Draws the list as the game's screen, over black, and swaps the buffers.
    [[nodiscard]] Result<> show(const DrawList& list);
    /// Draws the list as `show` does, and reads it back from the GPU.
    [[nodiscard]] Result<Image> capture(const DrawList& list);

    Viewport viewport() const;
    /// How many calls the last list took.
    std::size_t draw_calls() const;

private:
    struct Parts;
    explicit Window(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace tw
