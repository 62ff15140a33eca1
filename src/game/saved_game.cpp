// The file that World::save writes. docs/library/games.md describes it.
#include <fmt/format.h>

#include <tilewright/core/output_file.hpp>
#include <tilewright/formats/json.hpp>
#include <tilewright/game/world.hpp>

#include "world_state.hpp"

namespace tw {

namespace {

constexpr std::string_view saved_game_mark = "tilewright_saved_game";
constexpr int saved_game_version = 1;

/// A damaged one counts too, or it would stand in the way of saving for ever.
bool is_saved_game(const File& file) { return file.read_start(256).value_or("").contains(saved_game_mark); }

template <class T>
const T& saved_part(const Value* value, std::string_view name) {
    if (!value || !value->get<T>()) refuse("bad-saved-game", {}, fmt::format("its \"{}\" is missing or damaged", name));
    return *value->get<T>();
}

Properties read_saved_game(const File& file) {
    const Value root = require(from_json(require(file.read_text()).utf8, file.display()));
    const int version = root.get<Properties>() ? property(*root.get<Properties>(), saved_game_mark, 0) : 0;
    if (version < 1) refuse("bad-saved-game", {}, "this is not a saved game");
    if (version > saved_game_version)
        refuse(
            "bad-saved-game", {},
            fmt::format("this saved game is of version {}, and only up to {} can be read", version, saved_game_version),
            "Use the newer release of the game that wrote it.");
    return *root.get<Properties>();
}

}  // namespace

Result<> World::save(const std::string& path, const Properties& values) const {
    Properties maps;
    for (const auto& [name, played] : state_->maps)
        if (List changes = played->changes(); !changes.empty()) maps.push_back({name, std::move(changes)});
    const Properties root{{std::string(saved_game_mark), saved_game_version},
                          {"map", map_path()},
                          {"next_id", state_->next_id},
                          {"values", values},
                          {"changes", std::move(maps)}};
    Outputs outputs;
    Result<> done = outputs.write(Target::named(path, is_saved_game), to_json(root) + '\n').and_then([&] {
        return outputs.commit().transform([](const WrittenFiles& /*written*/) {});
    });
    // A game has no --force.
    if (!done && done.error().code == "file-in-the-way") done.error().remedy = "Choose another name.";
    return done;
}

Result<Properties> World::load(std::string_view path) {
    Result<Properties> values = attempt([&] {
        const Properties root = read_saved_game(require(File::open(path)));
        const auto part = [&](std::string_view name) { return tw::find(root, name); };
        State::Maps maps;
        const auto open_map = [&](const std::string& name) -> play::PlayedMap& {
            const std::optional<File> file = state_->first.parent().find(name);
            if (!file) refuse("missing-file", {}, fmt::format("it needs the map {}, which is missing", name));
            return state_->open(maps, *file);
        };
        Properties own = saved_part<Properties>(part("values"), "values");
        const EntityId next_id = saved_part<std::int64_t>(part("next_id"), "next_id");
        for (const Property& map : saved_part<Properties>(part("changes"), "changes"))
            open_map(map.name).apply(saved_part<List>(&map.value, map.name));
        state_->enter(open_map(saved_part<std::string>(part("map"), "map")));
        state_->maps = std::move(maps);
        state_->next_id = std::clamp(next_id, play::first_added_id, play::first_added_id << 12);
        return own;
    });
    if (!values && values.error().place.file.empty()) values.error().place.file = path;
    return values;
}

}  // namespace tw
