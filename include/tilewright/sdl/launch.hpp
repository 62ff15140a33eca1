// The whole of a game's `main`: its command line, its window and its loop.
//
//     int main(int argc, char** argv) { return tw::launch<Harbour>(argc, argv, {.title = "Harbour"}); }
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tilewright/game/game.hpp>
#include <tilewright/sdl/window.hpp>

namespace tw {

struct RunOptions {
    std::optional<std::int64_t> frames;     ///< Takes this many steps as fast as it can, with no window.
    std::optional<std::string> screenshot;  ///< A PNG of the last frame.
    std::int64_t every = 0;                 ///< With `frames`: instead a numbered screenshot after every so many.
    std::optional<std::string> replay;      ///< A recording that is played in place of the user's input.
    std::optional<std::string> record;
};

/// Runs the game at sixty steps a second until it or its window is closed.
[[nodiscard]] Result<> run(Game& game, const WindowOptions& window, const RunOptions& options = {});

/// The words after a program's name. Taking an option removes it. A wrong call throws a Refusal, for `launch` to
/// report.
class CommandLine {
public:
    explicit CommandLine(std::span<char* const> words);

    bool take_flag(std::string_view name);
    /// The values of every `name VALUE` or `name=VALUE`, or the last of them.
    std::vector<std::string> take_all(std::string_view name);
    std::optional<std::string> take(std::string_view name);
    /// The first word that is not an option. Take the options first.
    std::optional<std::string> take_plain();
    /// Refuses any word that is left.
    void finish() const;

private:
    std::vector<std::string> words_;
};

/// May take options of its own, change the window's, and throw a Refusal.
using GameMaker = std::function<std::unique_ptr<Game>(CommandLine& words, WindowOptions& window)>;

/// Reads `RunOptions` and `--size` from the command line, runs the game, reports any error, and gives the exit status.
/// `help` is printed by `--help`, above those options.
int launch(int argc, char** argv, WindowOptions window, std::string_view help, const GameMaker& make);

template <class G>
int launch(int argc, char** argv, const WindowOptions& window, std::string_view help = {}) {
    return launch(argc, argv, window, help, [](CommandLine&, WindowOptions&) { return std::make_unique<G>(); });
}

}  // namespace tw
