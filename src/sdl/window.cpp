#include <tilewright/sdl/window.hpp>

#include <utility>

#include "events.hpp"
#include "painter.hpp"

namespace tw {

namespace sdl {

/// SDL counts how often each of its parts is started, so several windows may each hold one of these.
class Session {
public:
    Session() {
        SDL_SetMainReady();
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        ensure(SDL_InitSubSystem(parts) == 0, "open a window");
        // With no display SDL falls back on drivers that show nothing, and the game would seem to hang.
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        if ((driver == "offscreen" || driver == "dummy") && !SDL_GetHint("SDL_VIDEODRIVER")) {
            SDL_QuitSubSystem(parts);
            refuse("window", {}, "cannot open a window: there is no display",
                   "To run without one, add --frames N --screenshot FILE.");
        }
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { SDL_QuitSubSystem(parts); }

private:
    static constexpr Uint32 parts = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER;
};

namespace {

Owned<SDL_Window> create_window(const WindowOptions& options) {
    Size size = options.window;
    if (size.empty()) {
        SDL_Rect desktop{0, 0, 1280, 720};
        SDL_GetDisplayUsableBounds(0, &desktop);
        const Size comfortable{desktop.w * 4 / 5, desktop.h * 4 / 5};
        size = Viewport::fit(comfortable, options.screen, ScreenFit::letterbox).in_window().size();
    }
    return own(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
               "open a window");
}

}  // namespace

}  // namespace sdl

struct Window::Parts {
    explicit Parts(WindowOptions wanted)
        : options(std::move(wanted)),
          window(sdl::create_window(options)),
          renderer(
              sdl::own(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC | SDL_RENDERER_TARGETTEXTURE),
                       "draw in the window")),
          painter(renderer.get()) {}

    /// In real pixels, of which a dense display has more than the window has points.
    Size output_size() const {
        Size size;
        SDL_GetRendererOutputSize(renderer.get(), &size.width, &size.height);
        return size;
    }

    Viewport viewport() const { return Viewport::fit(output_size(), options.screen, options.fit); }

    InputEvent pointer_at(Point in_points) const {
        Size points;
        SDL_GetWindowSize(window.get(), &points.width, &points.height);
        const double density = static_cast<double>(output_size().width) / std::max(points.width, 1);
        return {.kind = InputEvent::Kind::pointer,
                .value = viewport().to_screen(floored(to_vec2(in_points) * density))};
    }

    void switch_full_screen() const {
        const bool is_full = (SDL_GetWindowFlags(window.get()) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(window.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }

    WindowOptions options;
    sdl::Session session;
    sdl::Owned<SDL_Window> window;
    sdl::Owned<SDL_Renderer> renderer;
    sdl::Painter painter;
    sdl::Devices devices;
    Size reported_screen;
};

Result<Window> Window::open(const WindowOptions& options) {
    return attempt([&] { return Window(std::make_unique<Parts>(options)); });
}

Window::Window(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

bool Window::poll(std::vector<InputEvent>& events) {
    bool open = true;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) open = false;
        if (event.type == SDL_RENDER_DEVICE_RESET) parts_->painter.forget_textures();
        if (event.type == SDL_MOUSEMOTION) events.push_back(parts_->pointer_at({event.motion.x, event.motion.y}));
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.scancode == SDL_SCANCODE_F11)
            parts_->switch_full_screen();
        parts_->devices.translate(event, events);
    }
    if (const Size screen = viewport().screen; screen != std::exchange(parts_->reported_screen, screen))
        events.push_back({.kind = InputEvent::Kind::screen, .value = {screen.width, screen.height}});
    return open;
}

Result<> Window::show(const DrawList& list) {
    return attempt([&] {
        SDL_Renderer* renderer = parts_->renderer.get();
        SDL_Texture* screen = parts_->painter.paint(list);
        SDL_SetRenderTarget(renderer, nullptr);
        SDL_RenderClear(renderer);
        // The list may be for another size than the window's: just after a resize, or in a replay.
        const SDL_Rect area =
            sdl::to_sdl(Viewport::fit(parts_->output_size(), list.area().size(), ScreenFit::letterbox).in_window());
        SDL_RenderCopy(renderer, screen, nullptr, &area);
        SDL_RenderPresent(renderer);
    });
}

Result<Image> Window::capture(const DrawList& list) {
    return attempt([&] {
        Image image(list.area().size());
        if (image.empty()) return image;
        parts_->painter.paint(list);
        const int status = SDL_RenderReadPixels(parts_->renderer.get(), nullptr, SDL_PIXELFORMAT_RGBA32,
                                                image.pixels().data(), static_cast<int>(image.row(0).size_bytes()));
        SDL_SetRenderTarget(parts_->renderer.get(), nullptr);
        sdl::ensure(status == 0, "read the screen");
        return image;
    });
}

Viewport Window::viewport() const { return parts_->viewport(); }
std::size_t Window::draw_calls() const { return parts_->painter.draw_calls(); }

}  // namespace tw
