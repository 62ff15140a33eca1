#include <chrono>
#include <thread>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/core/output_file.hpp>
#include <tilewright/sdl/launch.hpp>

namespace tw {

namespace {

bool is_recording(const File& file) {
    return file.read_text().and_then([](const Text& text) { return Recording::parse(text.utf8, {}); }).has_value();
}

void write_output(const std::function<Result<>(Outputs&)>& write) {
    Outputs outputs;
    if (Result<> written = write(outputs); !written) {
        // A game has no --force.
        if (written.error().code == "file-in-the-way") written.error().remedy = "Choose another name.";
        require(written);
    }
    require(outputs.commit());
}

/// A game with its clock and its input, live or replayed.
class Playthrough {
public:
    Playthrough(Game& game, const RunOptions& options) : game_(&game), is_recording_(options.record) {
        if (!options.replay) return;
        const Text text = require(require(File::open(*options.replay)).read_text());
        replay_ = require(Recording::parse(text.utf8, *options.replay));
    }

    /// Once a replay has run out, the user takes over.
    void offer(const InputEvent& event) {
        const bool replaying = played_ < replay_.entries.size();
        if (!replaying || clock.steps() == 0 || event.key == Key::escape) apply(event, clock.steps() + 1);
    }

    /// After the clock has stepped. False if the game wants to quit.
    bool update() {
        for (; played_ < replay_.entries.size() && replay_.entries[played_].step <= clock.steps(); ++played_)
            apply(replay_.entries[played_].event, clock.steps());
        game_->update(input_, clock);
        const bool goes_on = !game_->wants_to_quit(input_);
        input_.end_step();
        return goes_on;
    }

    const DrawList& draw() {
        list_.reset(Rect::at({}, input_.screen()));
        game_->draw(list_, clock);
        return list_;
    }

    /// Over black, as a window shows it.
    void save_screenshot(const std::string& path) {
        const Image frame = compose(draw());
        Image picture(frame.size(), black);
        picture.draw(frame, frame.bounds(), {});
        // The game's art is not known here, so only an earlier picture of ours is replaced.
        Target target = Target::named(path, [](const File& file) { return is_sealed(file.read().value_or("")); });
        target.durability = Durability::cached;
        write_output([&](Outputs& outputs) { return write_png(picture, outputs, target); });
    }

    Clock clock;
    Recording recording;

private:
    void apply(const InputEvent& event, std::int64_t step) {
        input_.apply(event);
        if (is_recording_) recording.entries.push_back({step, event});
    }

    Game* game_;
    bool is_recording_;
    Input input_;
    Recording replay_;
    std::size_t played_ = 0;
    DrawList list_;
};

std::string numbered_path(const std::string& path, std::int64_t number) {
    const std::size_t stem = path.size() - (fold_case(path).ends_with(".png") ? 4 : 0);
    return fmt::format("{}-{:05}{}", path.substr(0, stem), number, path.substr(stem));
}

void run_unseen(Playthrough& play, const WindowOptions& window, const RunOptions& options) {
    const Size screen =
        Viewport::fit(window.window.empty() ? window.screen : window.window, window.screen, window.fit).screen;
    play.offer({.kind = InputEvent::Kind::screen, .value = {screen.width, screen.height}});
    for (bool goes_on = true; goes_on && play.clock.steps() < std::max<std::int64_t>(*options.frames, 1);) {
        play.clock.step();
        goes_on = play.update();
        if (options.screenshot && options.every > 0 && play.clock.steps() % options.every == 0)
            play.save_screenshot(numbered_path(*options.screenshot, play.clock.steps()));
    }
}

void run_in_window(Playthrough& play, const WindowOptions& options) {
    using Steady = std::chrono::steady_clock;
    Window window = require(Window::open(options));
    std::vector<InputEvent> events;
    auto fed_until = Steady::now();
    while (window.poll(events)) {
        for (const InputEvent& event : events) play.offer(event);
        events.clear();

        const auto elapsed = std::chrono::duration_cast<Time>(Steady::now() - fed_until);
        fed_until += elapsed;
        play.clock.feed(elapsed);
        const std::int64_t before = play.clock.steps();
        while (play.clock.tick())
            if (!play.update()) return;

        if (play.clock.steps() > before)
            require(window.show(play.draw()));
        else
            std::this_thread::sleep_for(play.clock.until_next_step());
    }
}

}  // namespace

Result<> run(Game& game, const WindowOptions& window, const RunOptions& options) {
    return attempt([&] {
        Playthrough play(game, options);
        if (options.frames)
            run_unseen(play, window, options);
        else
            run_in_window(play, window);
        if (options.record)
            write_output([&](Outputs& outputs) {
                return outputs.write(Target::named(*options.record, is_recording), play.recording.text());
            });
        if (options.screenshot && options.every == 0 && play.clock.steps() > 0)
            play.save_screenshot(*options.screenshot);
    });
}

}  // namespace tw
