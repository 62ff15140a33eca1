#include <mutex>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../fixed_layout.hpp"
#include "backdrops.hpp"
#include "documents.hpp"
#include "events.hpp"
#include "planes.hpp"

namespace tw::rpg {

namespace {

Size stored_size(Datum map, Engine engine) {
    constexpr int longest = 1 << 15;
    const Size size{map["width"].integer_or(0), map["height"].integer_or(0)};
    if (size.empty()) refuse("bad-map", map.place(), "the map's width and height should be whole numbers above 0");
    if (std::max(size.width, size.height) > longest || size.area() * facts_of(engine).planes > limits::map_cells / 4)
        refuse("too-large", map["width"].place(),
               fmt::format("{}x{} cells is more than a map may have", size.width, size.height));
    return size;
}

Cell cell_of(const Map& map, const Object& object) { return map.grid.cell_at(object.shape.position); }

/// Its place and its picture's are all that can be saved.
bool differs_in_more_than_place(const Object& before, Object after) {
    after.shape.position = before.shape.position;
    if (after.picture && before.picture) after.picture->pose.position = before.picture->pose.position;
    return after != before;
}

class MapDocument final : public Document {
public:
    MapDocument(std::unique_ptr<const DataFile> data, Loader& loader)
        : Document(data->file()), data_(std::move(data)), game_(Game::around(file(), loader)) {
        const Datum root = data_->root();
        map() = Map::blank({.cell = {game_->tile_side, game_->tile_side}}, stored_size(root, game_->engine));
        read_settings(root);
        read_tileset(game_->engine == Engine::vx ? vx_tileset_id : root["tileset_id"].integer_or(0), loader);
        const Datum scenery = game_->engine == Engine::xp ? game_->tileset_data().at(tiles_->record.id) : root;
        add_backdrop(read_parallax(*game_, scenery, map().canvas.size(), loader));
        read_cells(root["data"]);
        read_events(root, loader);
        add_backdrop(read_fog(*game_, scenery, loader));
        as_read_ = map();
    }

    std::string kind() const override { return std::string(facts_of(game_->engine).name) + " map"; }

    Properties facts() const override {
        Properties facts;
        if (game_->engine != Engine::vx) facts.push_back({"tileset_id", tiles_->record.id});
        facts.push_back({"events", std::ranges::count(homes_, false, &MapObjects::Home::in_system)});
        return facts;
    }

    Value contents() const override { return data_->root().readable({"data", "width", "height"}); }

    Findings check() const override { return tiles_->faults; }

    Traffic traffic() const override { return traffic_; }

    Abilities abilities() const override {
        return {.save = true, .resize = !has_strays_, .tile_traits = tiles_->is_listed};
    }

    Result<std::vector<EncodedFile>> encode() const override {
        const auto name_the_file = [&](Finding finding) {
            if (finding.place.file.empty()) finding.place.file = file().display();
            return finding;
        };
        return attempt([&] { return encoded_files(); }).transform_error(name_the_file);
    }

private:
    void read_settings(Datum root) {
        const int scroll_type = root["scroll_type"].integer_or(0);
        map().name = file().stem();
        map().screen = game_->screen;
        map().background = black;
        map().sorted_pass = pass::walkers;
        map().movement = {
            .rule = game_->engine == Engine::xp ? PassageRule::down_to_ground : PassageRule::topmost_decides,
            .wraps_x = scroll_type == 2 || scroll_type == 3,
            .wraps_y = scroll_type == 1 || scroll_type == 3};
        for (const char* field : {"display_name", "note"})
            if (const std::string_view text = root[field].text(); !text.empty())
                map().properties.push_back({field, text});
    }

    void read_tileset(int id, Loader& loader) {
        tiles_ = MapTiles::of(*game_, id, loader);
        map().tilesets.push_back({0, tiles_->tileset});
        for (const Finding& finding : game_->findings) report(finding);
        if (game_->system) depend_on(game_->system->file());
        if (game_->tilesets && game_->tilesets != game_->system) depend_on(game_->tilesets->file());
        if (tiles_->is_listed) return;
        const std::string list = (game_->engine == Engine::vx ? "System" : "Tilesets") + game_->extension;
        if (game_->tilesets)
            report({.code = "missing-tileset",
                    .place = {file().display()},
                    .message = fmt::format("the map uses tileset {}, which {} does not have", id, list)});
        else if (game_->findings.empty())
            report({.code = "missing-tileset",
                    .place = {file().display()},
                    .message = fmt::format("there is no {} beside the map, so its sheets and flags are unknown", list),
                    .remedy = "Keep the map in its project's data folder, or name the project with --assets."});
    }

    void add_backdrop(std::optional<Layer> layer) {
        if (layer) map().add_layer(std::move(*layer));
    }

    void read_cells(Datum data) {
        if (!data) refuse("bad-map", data_->root().place(), "the map has no tile data");
        const Table table = data.table();
        const Size size = map().cells.size();
        const bool fits = uses_json(game_->engine)
                              ? std::ssize(table.values) == size.area() * facts_of(game_->engine).planes
                              : Size{table.size[0], table.size[1]} == size;
        if (!fits)
            report({Severity::warning, "data-size", data.place(),
                    fmt::format("the tile data, {}, is not that of a {}x{} map", counted(table.values.size(), "number"),
                                size.width, size.height),
                    "It is read as the game would read it; what is missing is empty."});
        const std::vector<Cell> strays = add_cell_layers(map(), tiles_, table);
        has_strays_ = !strays.empty();
        if (has_strays_)
            report({Severity::warning,
                    "unknown-tile",
                    {.file = file().display(), .cell = strays[0]},
                    fmt::format("ids past the tileset's last, {}, are in {} and shown as empty", tiles_->id_count - 1,
                                counted(strays.size(), "cell"))});
    }

    void read_events(Datum root, Loader& loader) {
        MapObjects found = read_objects(*game_, *tiles_, root, map_id_of(file()), loader);
        homes_ = std::move(found.homes);
        for (const int id : found.vehicle_maps) traffic_.vehicle_maps.push_back(game_->map_file_name(id));
        if (found.has_vehicle) traffic_.vehicle_maps.push_back(file().name());
        if (found.characters.count() > 0) map().add_tileset(std::move(found.characters));
        map().add_layer({.id = layer_id::events,
                         .name = "events",
                         .content = ObjectLayer{std::move(found.objects), true},
                         .role = LayerRole::objects});
    }

    std::vector<EncodedFile> encoded_files() const {
        refuse_what_cannot_be_held();
        Changes own;
        if (auto table = edited_table(game_->engine, as_read_, map(), data_->root()["data"].table()))
            own.push_back({{"data"}, std::move(*table)});
        if (map().cells.width != as_read_.cells.width) own.push_back({{"width"}, map().cells.width});
        if (map().cells.height != as_read_.cells.height) own.push_back({{"height"}, map().cells.height});

        const std::scoped_lock lock(mutex_);
        Changes in_system;
        list_moves(own, in_system);
        std::vector<EncodedFile> files{{file(), data_->write(own)}};
        const bool one_file = game_->system == game_->tilesets;
        note_changed_tiles();
        if (!changed_tiles_.empty()) add_shared_file(files, *game_->tilesets, one_file ? in_system : Changes{}, true);
        if (!in_system.empty() && (!one_file || changed_tiles_.empty()))
            add_shared_file(files, *game_->system, in_system, false);
        return files;
    }

    void refuse_what_cannot_be_held() const {
        const auto cannot = [&](std::string_view what) {
            refuse("cannot-save", {}, fmt::format("an {} {}", kind(), what));
        };
        const bool resized = map().cells != as_read_.cells;
        if (resized && has_strays_) cannot("that holds unknown tile ids would lose them if it were resized");
        require_same_layout(as_read_, *this);
        const std::vector<Object>& before = as_read_.layer(layer_id::events)->objects()->objects;
        const std::vector<Object>& after = map().layer(layer_id::events)->objects()->objects;
        if (!std::ranges::equal(before, after, std::not_fn(differs_in_more_than_place)))
            cannot("can have its events moved here, but not added, removed or changed");
        if (!resized) return;
        const int longest = uses_json(game_->engine) ? 256 : 500;
        if (map().cells.origin() != Cell{} || map().cells.empty() ||
            map().cells.width > std::max(longest, as_read_.cells.width) ||
            map().cells.height > std::max(longest, as_read_.cells.height))
            cannot(fmt::format("has at most {0}x{0} cells", longest));
    }

    void list_moves(Changes& own, Changes& in_system) const {
        const std::vector<Object>& before = as_read_.layer(layer_id::events)->objects()->objects;
        const std::vector<Object>& after = map().layer(layer_id::events)->objects()->objects;
        for (std::size_t i = 0; i < after.size(); ++i) {
            const Cell from = cell_of(as_read_, before[i]);
            const Cell to = cell_of(map(), after[i]);
            if (as_read_.cells.contains(from) && !map().cells.contains(to))
                refuse("cannot-save", {.cell = from},
                       fmt::format("{} \"{}\" would lie outside the map", after[i].type, after[i].name),
                       "Move or delete it in RPG Maker first, or keep that part of the map.");
            const MapObjects::Home& home = homes_[i];
            if (from != to && home.in_system) moved_in_system_.insert(i);
            if (from == to && !moved_in_system_.contains(i)) continue;
            for (const bool across : {true, false}) {
                Change change{home.path, across ? to.x : to.y};
                change.path.emplace_back(home.in_system ? (across ? "start_x" : "start_y") : (across ? "x" : "y"));
                (home.in_system ? in_system : own).push_back(std::move(change));
            }
        }
    }

    void note_changed_tiles() const {
        const Tileset& tileset = *map().tilesets[0].tileset;
        for (std::uint32_t id = 0; id < std::max(tileset.traits.size(), tiles_->tileset->traits.size()); ++id) {
            if (tileset.traits_of(id) == tiles_->tileset->traits_of(id)) continue;
            if (id >= tiles_->id_count)
                refuse(
                    "cannot-save", {},
                    fmt::format("tile {} is in none of the project's tilesets, so its flags have nowhere to go", id));
            changed_tiles_.insert(id);
        }
    }

    /// Other maps and tools write to these files too, so the changes go into what they hold now.
    void add_shared_file(std::vector<EncodedFile>& files, const DataFile& as_read, Changes changes,
                         bool with_flags) const {
        const std::string bytes = require(as_read.file().read());
        const DataFile current(as_read.file(), bytes);
        if (with_flags) {
            const auto old = TilesetRecord::read(game_->engine, current.root(), tiles_->record.id);
            if (!old)
                refuse("cannot-save", {as_read.file().display()},
                       "the map's tileset has been removed since the map was opened");
            TilesetRecord record = *old;
            for (const std::uint32_t id : changed_tiles_) record.set_traits(id, map().traits_of({id}));
            record.list_changes(*old, changes);
        }
        if (std::string written = current.write(changes); written != bytes)
            files.push_back({as_read.file(), std::move(written), digest_of(bytes)});
    }

    std::unique_ptr<const DataFile> data_;
    std::shared_ptr<const Game> game_;
    std::shared_ptr<const MapTiles> tiles_;
    std::vector<MapObjects::Home> homes_;
    Traffic traffic_;
    bool has_strays_ = false;
    Map as_read_;

    /// What any `encode` has put into another file. It is written ever after, so that saving an undo takes it back.
    mutable std::mutex mutex_;
    mutable std::set<std::uint32_t> changed_tiles_;
    mutable std::set<std::size_t> moved_in_system_;
};

}  // namespace

DocumentPtr open_map(std::unique_ptr<const DataFile> data, Loader& loader) {
    return std::make_unique<MapDocument>(std::move(data), loader);
}

}  // namespace tw::rpg
