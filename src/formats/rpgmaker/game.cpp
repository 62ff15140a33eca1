#include "game.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "../installed_games.hpp"

namespace tw::rpg {

namespace {

std::shared_ptr<const DataFile> read_data(Game& game, const std::string& stem) {
    const std::string name = stem + game.extension;
    std::optional<File> file = game.data_folder.find(name);
    if (!file) file = find_in({game.roots.begin() + 1, game.roots.end()}, "Data/" + name);
    if (!file) return nullptr;
    auto data = attempt([&] { return std::make_shared<const DataFile>(*file); });
    if (!data) game.findings.push_back(data.error());
    return data.value_or(nullptr);
}

void read_json_settings(Game& game) {
    const Datum system = game.system_data();
    const Datum advanced = system["advanced"];
    if (advanced || system["tile_size"]) game.engine = Engine::mz;
    game.tile_side = system["tile_size"].integer_or(48);
    if (game.tile_side < 4 || game.tile_side > 192 || game.tile_side % 2 != 0)
        refuse("bad-value", system["tile_size"].place(), "\"tileSize\" should be an even number from 4 to 192");
    game.screen = {std::clamp(advanced["screen_width"].integer_or(game.screen.width), 1, 8192),
                   std::clamp(advanced["screen_height"].integer_or(game.screen.height), 1, 8192)};
}

/// The RTPs that a game uses. Without a Game.ini there is no telling, and most games use the usual one.
std::vector<std::string> rtp_names(const File& project, Engine engine) {
    if (uses_json(engine)) return {};
    const std::optional<File> settings = project.find("Game.ini");
    if (!settings) return {engine == Engine::xp ? "Standard" : engine == Engine::vx ? "RPGVX" : "RPGVXAce"};
    const std::string text = settings->read_text().value_or(Text{}).utf8;
    std::vector<std::string> names;
    for (const std::string_view line : split_lines(text))
        if (const std::size_t equals = line.find('=');
            same_name(trim(line).substr(0, 3), "RTP") && equals != std::string_view::npos)
            if (const std::string_view name = trim(line.substr(equals + 1)); !name.empty()) names.emplace_back(name);
    return names;
}

std::optional<File> installed_rtp(Engine engine, const std::string& name) {
    const std::string_view runtime = engine == Engine::xp ? "RGSS" : engine == Engine::vx ? "RGSS2" : "RGSS3";
    return registered_folder(fmt::format(R"(Software\Enterbrain\{}\RTP)", runtime), name);
}

Game read_game(const File& data_file, const LoadOptions& options) {
    const std::string extension = data_file.extension();
    const Engine engine = engine_of(extension);
    Game game{engine, data_file.parent(), extension, {data_file.parent().parent()}};
    game.roots.append_range(options.assets);
    game.screen = facts_of(engine).screen;
    for (const std::string& name : rtp_names(game.roots[0], engine)) {
        if (auto rtp = installed_rtp(engine, name))
            game.roots.push_back(std::move(*rtp));
        else
            game.leans_on_rtp = options.assets.empty();
    }
    game.system = read_data(game, "System");
    game.tilesets = engine == Engine::vx ? game.system : read_data(game, "Tilesets");
    if (uses_json(engine)) read_json_settings(game);
    return game;
}

}  // namespace

std::shared_ptr<const Game> Game::around(const File& data_file, Loader& loader) {
    return loader.shared<Game>(data_file.parent().identity() + '\0' + data_file.extension(),
                               [&] { return read_game(data_file, loader.options()); });
}

std::string Game::map_file_name(int id) const { return rpg::map_file_name(id, extension); }

std::vector<File> Game::map_files() const {
    std::vector<File> files = data_folder.children();
    std::erase_if(files, [&](const File& file) { return file.extension() != extension || !map_id_of(file); });
    return files;
}

bool Game::may_be_stock(std::string_view folder, std::string_view name) const {
    if (!leans_on_rtp) return false;
    if (engine == Engine::xp) return name.size() > 4 && name[3] == '-' && parse_number<int>(name.substr(0, 3));
    // The names of characters and parallaxes follow no pattern.
    if (engine == Engine::vx || folder != facts_of(engine).tileset_folder) return true;
    const std::string theme = fold_case(name.substr(0, name.find('_')));
    return theme == "world" || theme == "outside" || theme == "inside" || theme == "dungeon";
}

Result<SheetPtr> Game::find_picture(Loader& loader, std::string_view folder, std::string_view name) const {
    const std::string path = fmt::format("{}/{}", folder, name);
    for (const File& root : roots)
        for (const std::string_view ending : picture_endings)
            if (const auto file = root.find(path + std::string(ending)); file && !file->is_folder())
                return loader.sheet(*file);
    for (const char* ending : {".rpgmvp", ".png_"})
        if (const auto scrambled = roots[0].find(path + ending)) refuse_encrypted(*scrambled);
    return nullptr;
}

SheetPtr Game::picture_or(Loader& loader, std::string_view folder, std::string_view name, Size size,
                          std::function<Image()> draw) const {
    Result<SheetPtr> found = find_picture(loader, folder, name);
    if (found && *found) return *found;
    const Finding missing =
        may_be_stock(folder, name)
            ? Finding{Severity::error,
                      "missing-stock-art",
                      {roots[0].display()},
                      "these pictures come with RPG Maker and are not here, so placeholders stand in",
                      "Name the folder of its RTP with --assets."}
            : Finding{Severity::error,
                      "missing-sheet",
                      {roots[0].display()},
                      "the project lacks these pictures, so placeholders stand in",
                      fmt::format("Put them back in {}/, or name a folder that has them there with --assets.",
                                  uses_json(engine) ? "img" : "Graphics")};
    return Sheet::make({.name = std::string(name),
                        .size = size,
                        .decode = [draw = std::move(draw)] -> Result<Image> { return draw(); },
                        .problem = found ? missing : found.error()});
}

std::string map_file_name(int id, std::string_view extension) { return fmt::format("Map{:03}{}", id, extension); }

std::optional<int> map_id_of(const File& file) {
    const std::string stem = fold_case(file.stem());
    if (!stem.starts_with("map") || stem.size() < 6 || stem.find_first_not_of("0123456789", 3) != std::string::npos)
        return std::nullopt;
    return parse_number<int>(std::string_view(stem).substr(3));
}

void refuse_encrypted(const File& file) {
    refuse("encrypted", {file.display()}, "this game is encrypted, and Tilewright does not decrypt games",
           "Open the project that it was made from, whose data and pictures are plain files.");
}

}  // namespace tw::rpg
