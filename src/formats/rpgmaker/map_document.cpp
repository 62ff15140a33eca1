#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "backdrops.hpp"
#include "documents.hpp"
#include "events.hpp"
#include "flag_tables.hpp"
#include "planes.hpp"
#include "schema.hpp"
#include "shapes.hpp"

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

bool holds_tiles(const Record& record) { return &record.kind() == &kind::layer && parse_number<int>(record.key()); }

class MapDocument final : public DataDocument<Document> {
public:
    MapDocument(std::unique_ptr<const DataFile> source, std::shared_ptr<const Game> game, Loader& loader)
        : DataDocument(std::move(source), game->engine), game_(std::move(game)) {
        const Datum root = data().root();
        map() = Map::blank({.cell = {game_->tile_side, game_->tile_side}}, stored_size(root, game_->engine));
        read_settings(root);
        read_tileset(game_->engine == Engine::vx ? vx_tileset_id : root["tileset_id"].integer_or(0), loader);
        const Datum scenery = game_->engine == Engine::xp ? game_->tileset_data().at(tiles_->record.id) : root;
        add_backdrop(read_parallax(*game_, scenery, map().canvas.size(), loader));
        read_cells(root["data"]);
        read_events(root, loader);
        add_backdrop(read_fog(*game_, scenery, loader));
    }

    std::string kind() const override { return std::string(facts_of(game_->engine).name) + " map"; }

    Properties own_facts() const override {
        Properties facts;
        if (game_->engine != Engine::vx) facts.push_back({"tileset_id", tiles_->record.id});
        facts.push_back({"events", data().root()["events"].entries().size()});
        return facts;
    }

    Findings own_check() const override { return tiles_->faults; }

    Traffic own_traffic() const override {
        Traffic traffic;
        for (const int id : all_effects_.vehicle_maps) traffic.vehicle_maps.push_back(game_->map_file_name(id));
        if (all_effects_.has_vehicle) traffic.vehicle_maps.push_back(file().name());
        return traffic;
    }

    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        std::vector<FieldSpec> fields = DataDocument::fields_of(draft, address);
        const auto tileset = std::ranges::find(fields, stored_name(engine(), "tileset_id"), &FieldSpec::name);
        if (!address.is_root() || tileset == fields.end()) return fields;
        for (const auto& [id, entry] : current_game().tileset_data().entries())
            tileset->choices.push_back({id, std::string(entry["name"].text())});
        return fields;
    }

    std::vector<Offer> offers(const Draft& draft, const Address& parent) const override {
        std::vector<Offer> offers = DataDocument::offers(draft, parent);
        if (parent.is_root()) offers.front().size = to_vec2({game_->tile_side, game_->tile_side});
        return offers;
    }

    std::optional<File> linked_file(const Draft& /*draft*/, const Address& address) const override {
        return address.is_root() && game_->tilesets ? std::optional(game_->tilesets->file()) : std::nullopt;
    }

    std::optional<Size> size_of(const Record& record) const override {
        return &record.kind() == &kind::map ? std::optional(size_in(record)) : std::nullopt;
    }

    void resize(Draft& draft, const Address& address, CellRect keep) const override {
        if (address.is_root())
            resize_map(draft, address, site(), keep);
        else
            DataDocument::resize(draft, address, keep);
    }

    bool holds_traits() const override { return tiles_->is_listed; }

    void set_traits(Draft& draft, const Map& /*map*/, std::span<const Tile> tiles,
                    const Traits& traits) const override {
        const bool vx = engine() == Engine::vx;
        Address address = game_->tilesets ? require(draft.open(game_->tilesets->file())) : Address{};
        const Record* listed =
            draft.at(address).child(kind::tileset, spelled(draft.at({})[stored_name(engine(), "tileset_id")]));
        if (!game_->tilesets || (!vx && !listed))
            refuse("cannot-hold", {}, "the map's tileset is not in its project, so flags have nowhere to go");
        if (!vx) address = address / *listed;
        TilesetRecord tileset = tileset_in(engine(), draft.at(address));
        for (const Tile tile : tiles) {
            if (tile.id() >= current().tiles_->id_count)
                refuse("cannot-hold", {},
                       fmt::format("tile {} is in none of the project's tilesets, so its flags have nowhere to go",
                                   tile.id()));
            tileset.set_traits(tile.id(), traits);
        }
        store_tileset(draft, address, tileset);
    }

    std::uint32_t essence(const Record& record, std::uint32_t number) const override {
        const Autotile* autotile = kind_of(engine(), number);
        return autotile && holds_tiles(record) ? autotile->first_id : number;
    }

    void mend(Draft& merged, const Record& base, const Record& ours, const Record& theirs) const override {
        const Record map = merged.at({});
        for (const Record& layer : map.children()) {
            const Record* mine = holds_tiles(layer) ? ours.child(kind::layer, layer.key()) : nullptr;
            const Record* other = mine ? theirs.child(kind::layer, layer.key()) : nullptr;
            if (other && layer.cells() != mine->cells() && layer.cells() != other->cells())
                merged.set_cells(Address{} / layer,
                                 mended_shapes(engine(), size_in(map), layer.cells(), mine->cells(), other->cells()));
        }
        for (const Record& event : base.children())
            if (&event.kind() == &kind::event && !map.child(kind::event, event.key()) &&
                (ours.child(kind::event, event.key()) || theirs.child(kind::event, event.key())))
                note_removed_event(merged, {}, site(), whole(event["id"]));
    }

protected:
    Record read_records() const override {
        const Record plain = rpg::read_records(data(), engine(), true);
        Record record(kind::map, plain.fields());
        add_layer_records(record, engine(), data().root()["data"].table());
        for (const Record& event : plain.children()) record.append(Record(event).set_origin(0));
        return record;
    }

    std::vector<EncodedFile> write(const Revision& revision) const override {
        if (!revision.is_changed) return {{file(), data().write()}};
        // What stays the same is left out of both values, so its size costs nothing.
        Record before(kind::map, revision.before->fields());
        Record after(kind::map, revision.after->fields());
        for (const Revision& child : revision.children) {
            if (child.is_changed && child.before) before.append(*child.before);
            if (child.is_changed && child.after) after.append(*child.after);
        }
        Properties fields = *value_of(after, engine()).get<Properties>();
        if (const auto table = edited_table(engine(), *revision.before, *revision.after, data().root()["data"]))
            fields.push_back({"data", packed(*table)});
        return {{file(), data().write(value_of(before, engine()), std::move(fields))}};
    }

    Binding bind(const Draft& draft, const Map& shown) const override {
        const Record& root = draft.at({});
        Binding binding;
        for (const Layer& layer : shown.layers)
            if (const Record* record = root.child(kind::layer, layer.name))
                binding.layers[layer.id].record = Address{} / *record;
        std::vector<Address>& items = binding.layers[layer_id::events].items;
        for (const Object& object : shown.layer(layer_id::events)->objects()->objects) {
            const bool is_event = object.type == "event";
            const Address holder = is_event ? Address{} : draft.open(game_->system->file()).value_or(Address{});
            const Record* record = is_event
                                       ? root.child(kind::event, std::to_string(object.id))
                                       : draft.at(holder).child(kind::start, object.is_spawn ? "player" : object.name);
            items.push_back(record ? holder / *record : Address{});
        }
        return binding;
    }

    std::optional<Look> look_of(const Draft& draft, const Address& address, const Record& record,
                                Map& shown) const override {
        if (&record.kind() != &kind::event || !address.file.empty()) return std::nullopt;
        const DataFile alone(file(), DataFile::spell(file(), value_of(record, engine())));
        const Tileset characters = shown.tilesets.size() > 1 ? *shown.tilesets[1].tileset : Tileset{};
        MapObjects found = read_event(*game_, *tiles_, alone.root(), characters, all_effects_, loader());
        const auto old = effects_.find(whole(record["id"]));
        const Effects now = draft.find(address) ? found.all_effects : Effects{};
        if (now != (old == effects_.end() ? Effects{} : old->second)) return std::nullopt;
        if (found.characters.count() > characters.count()) {
            shown.tilesets.resize(1);
            shown.add_tileset(std::move(found.characters));
        }
        return Look{std::move(found.objects.front()), layer_id::events};
    }

    Affine placement(const Draft& /*draft*/, const Address& /*address*/, const Map& /*map*/) const override {
        return Pose{.scale = to_vec2({game_->tile_side, game_->tile_side})}.transform();
    }

private:
    /// The one that fits the map as it was last derived.
    const MapDocument& current() const { return dynamic_cast<const MapDocument&>(latest()); }
    const Game& current_game() const { return *current().game_; }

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

    void read_cells(Datum stored) {
        if (!stored) refuse("bad-map", data().root().place(), "the map has no tile data");
        const Table table = stored.table();
        const Size size = map().cells.size();
        const bool fits = uses_json(game_->engine)
                              ? std::ssize(table.values) == size.area() * facts_of(game_->engine).planes
                              : Size{table.size[0], table.size[1]} == size;
        if (!fits)
            report({Severity::warning, "data-size", stored.place(),
                    fmt::format("the tile data, {}, is not that of a {}x{} map", counted(table.values.size(), "number"),
                                size.width, size.height),
                    "It is read as the game would read it; what is missing is empty."});
        const std::vector<Cell> strays = add_cell_layers(map(), tiles_, table);
        if (!strays.empty())
            report({Severity::warning,
                    "unknown-tile",
                    {.file = file().display(), .cell = strays[0]},
                    fmt::format("ids past the tileset's last, {}, are in {} and shown as empty", tiles_->id_count - 1,
                                counted(strays.size(), "cell"))});
    }

    void read_events(Datum root, Loader& loader) {
        MapObjects found = read_objects(*game_, *tiles_, root, map_id_of(file()), loader);
        effects_ = std::move(found.effects);
        all_effects_ = std::move(found.all_effects);
        if (found.characters.count() > 0) map().add_tileset(std::move(found.characters));
        map().add_layer({.id = layer_id::events,
                         .name = "events",
                         .content = ObjectLayer{std::move(found.objects), true},
                         .role = LayerRole::objects});
    }

    std::shared_ptr<const Game> game_;
    std::shared_ptr<const MapTiles> tiles_;
    std::map<int, Effects> effects_;
    Effects all_effects_;
};

}  // namespace

DocumentPtr open_map(std::unique_ptr<const DataFile> data, Loader& loader) {
    std::shared_ptr<const Game> game = Game::around(data->file(), loader);
    return std::make_unique<MapDocument>(std::move(data), std::move(game), loader);
}

}  // namespace tw::rpg
