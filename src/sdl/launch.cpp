#include <tilewright/sdl/launch.hpp>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/system.hpp>
#include <tilewright/core/text.hpp>

#include "handles.hpp"

namespace tw {

namespace {

constexpr std::string_view launch_help = R"(Options:
  --size WxH         The window's size
  --frames N         Take N steps, sixty to a second, with no window, and print how the game stands
  --screenshot FILE  Write the last frame as a PNG
  --every N          With both of those: write a numbered PNG after every N steps instead
  --record FILE      Write down the input
  --replay FILE      Play recorded input

F11 switches to the full screen, and Escape quits.
)";

[[noreturn]] void refuse_call(std::string message) {
    refuse("usage", {}, std::move(message), "Add --help to see how the program is used.");
}

std::optional<std::int64_t> take_count(CommandLine& words, std::string_view name) {
    const auto text = words.take(name);
    if (!text) return std::nullopt;
    const auto count = parse_number<std::int32_t>(*text);
    if (!count || *count < 1) refuse_call(fmt::format("{} takes a whole number above 0, not \"{}\"", name, *text));
    return *count;
}

RunOptions take_run_options(CommandLine& words) {
    RunOptions options{.frames = take_count(words, "--frames"),
                       .screenshot = words.take("--screenshot"),
                       .every = take_count(words, "--every").value_or(0),
                       .replay = words.take("--replay"),
                       .record = words.take("--record")};
    if (options.every > 0 && !(options.frames && options.screenshot))
        refuse_call("--every needs --frames and --screenshot");
    return options;
}

Size take_window_size(CommandLine& words, Size otherwise) {
    const auto text = words.take("--size");
    if (!text) return otherwise;
    constexpr int most = limits::tile_side / 2;
    const Size size = parse_pair<Size>(fold_case(*text), 'x').value_or(Size{});
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > most)
        refuse_call(fmt::format("--size takes WxH in whole numbers from 1 to {}, not \"{}\"", most, *text));
    return size;
}

}  // namespace

CommandLine::CommandLine(std::span<char* const> words) : words_(words.begin(), words.end()) {}

bool CommandLine::take_flag(std::string_view name) { return std::erase(words_, name) > 0; }

std::vector<std::string> CommandLine::take_all(std::string_view name) {
    std::vector<std::string> values;
    for (auto word = words_.begin(); word != words_.end();) {
        if (*word == name) {
            if (word + 1 == words_.end()) refuse_call(fmt::format("{} needs a value", name));
            values.push_back(word[1]);
            word = words_.erase(word, word + 2);
        } else if (word->starts_with(name) && (*word)[name.size()] == '=') {
            values.push_back(word->substr(name.size() + 1));
            word = words_.erase(word);
        } else {
            ++word;
        }
    }
    return values;
}

std::optional<std::string> CommandLine::take(std::string_view name) {
    const std::vector<std::string> values = take_all(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::string> CommandLine::take_plain() {
    const auto found = std::ranges::find_if(words_, [](const std::string& word) { return !word.starts_with("--"); });
    if (found == words_.end()) return std::nullopt;
    std::string word = std::move(*found);
    words_.erase(found);
    return word;
}

void CommandLine::finish() const {
    if (!words_.empty()) refuse_call(fmt::format("\"{}\" is not an option of this program", words_.front()));
}

int launch(int argc, char** argv, WindowOptions window, std::string_view help, const GameMaker& make) {
    system::prepare_console();
    const Result<> outcome = attempt([&] {
        CommandLine words(std::span(argv, argc).subspan(std::min(argc, 1)));
        if (words.take_flag("--help") || words.take_flag("-h")) {
            fmt::print("{}\n\n{}", help.empty() ? std::string_view(window.title) : help, launch_help);
            return;
        }
        const RunOptions options = take_run_options(words);
        window.window = take_window_size(words, window.window);
        // Steps taken as fast as they can be would make a din.
        if (options.frames) SDL_SetHint("SDL_AUDIODRIVER", "dummy");
        const std::unique_ptr<Game> game = make(words, window);
        words.finish();
        require(run(*game, window, options));
        if (options.frames && !game->status().empty()) fmt::print("{}\n", printable(game->status()));
    });
    if (!outcome) fmt::print(stderr, "{}\n", to_string(outcome.error()));
    return outcome ? 0 : 2;
}

}  // namespace tw
