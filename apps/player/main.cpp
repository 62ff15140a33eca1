#include <tilewright/sdl/launch.hpp>

#include "input.hpp"
#include "movement.hpp"
#include "player.hpp"

namespace tw::player {

namespace {

constexpr std::string_view help = R"(Usage: tilewright-player MAP [OPTIONS]

Walks a map under its own rules. It takes the options that `tilewright play --help` lists, and:
  --content FILE     Play what FILE holds as if it lay at MAP)";

/// The game's own screen, or one that shows some twenty cells across.
Size screen_for(const Map& map) {
    if (!map.screen.empty()) return map.screen;
    const int width = std::clamp(map.grid.cell.width * 20, 320, 960);
    return {width, width * 9 / 16};
}

cli::MovementArguments take_movement(CommandLine& words) {
    return {.blocks = words.take_all("--block"),
            .opens = words.take_all("--open"),
            .platforms = words.take_all("--platform"),
            .costs = words.take_all("--cost"),
            .one_ways = words.take_all("--one-way"),
            .mover = words.take("--mover"),
            .diagonals = words.take("--diagonals"),
            .no_defaults = words.take_flag("--no-defaults"),
            .no_objects = words.take_flag("--no-objects")};
}

std::optional<bool> take_side_view(CommandLine& words) {
    const auto view = words.take("--view");
    if (view && view != "side" && view != "top") cli::refuse_usage("--view takes side or top");
    return view ? std::optional(view == "side") : std::nullopt;
}

std::unique_ptr<Game> make_player(CommandLine& words, WindowOptions& window) {
    const cli::SourceArguments sources{words.take_all("--assets"), words.take("--rules"), words.take_all("--tiles")};
    const PassageOptions movement = take_movement(words).options({});
    const auto side_view = take_side_view(words);
    const auto content = words.take("--content");
    const auto room = words.take("--room");
    const auto at = words.take("--at");
    const auto path = words.take_plain();
    words.finish();
    if (!path) cli::refuse_usage("no map was named", "Add --help to see how the program is used.");

    auto loader = std::make_unique<Loader>(sources.load_options());
    const File file = require(File::open(*path));
    DocumentPtr document =
        require(content ? loader->open(file, require(require(File::open(*content)).read())) : loader->open(file));
    const Start start{.room = cli::room_argument(*document, room),
                      .cell = at ? std::optional(cli::cell_argument("--at", *at)) : std::nullopt};
    auto player = std::make_unique<Player>(std::move(loader), std::move(document), start, movement, side_view);

    window.title = file.name() + " - Tilewright";
    window.screen = screen_for(player->map());
    window.fit = player->map().screen.empty() ? ScreenFit::expand : ScreenFit::letterbox;
    return player;
}

}  // namespace

}  // namespace tw::player

int main(int argc, char** argv) { return tw::launch(argc, argv, {}, tw::player::help, tw::player::make_player); }
