#include <set>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "checks.hpp"
#include "documents.hpp"
#include "flag_tables.hpp"
#include "flag_words.hpp"
#include "schema.hpp"
#include "tile_art.hpp"

namespace tw::rpg {

namespace {

int within(int value, int most, std::string_view what) {
    if (value < 0 || value > most)
        refuse("bad-value", {}, fmt::format("a {} is a number from 0 to {}, not {}", what, most, value));
    return value;
}

void change_flags(TilesetRecord& record, std::uint32_t tile, const FlagChange& change) {
    if (change.flags) record.set_flags(tile, *change.flags);
    Traits traits = record.traits_of(tile);
    if (change.passage) traits = with_passage(traits, *change.passage, blocking_sides(record.engine, tile));
    traits.blocked = change.blocked_sides.value_or(traits.blocked);
    traits.ladder = change.ladder.value_or(traits.ladder);
    traits.bush = change.bush.value_or(traits.bush);
    traits.counter = change.counter.value_or(traits.counter);
    traits.damage = change.damage.value_or(traits.damage);
    if (change.boat) traits.blocks_boat = !*change.boat;
    if (change.ship) traits.blocks_ship = !*change.ship;
    if (change.airship) traits.blocks_landing = !*change.airship;
    if (change.terrain_tag) traits.surface = within(*change.terrain_tag, 15, "terrain tag");
    if (change.priority) traits.sort_rows = within(*change.priority, 5, "priority");
    record.set_traits(tile, traits);
}

/// People give a sheet by its path, as their shell completes it.
std::string sheet_name(std::string_view given) {
    const PathParts parts = split_path(given);
    return std::ranges::contains(picture_endings, parts.extension) ? parts.stem : parts.name;
}

class TilesetsDocument final : public DataDocument<TilesetList> {
public:
    TilesetsDocument(std::unique_ptr<const DataFile> source, Game game)
        : DataDocument(std::move(source), game.engine),
          game_(std::move(game)),
          records_(TilesetRecord::read_all(game_.engine, data().root())) {
        // This file need not be the one that the project uses, as when it is a backup.
        game_.tilesets = shared_data();
        show_traits();
    }

    std::string kind() const override { return std::string(facts_of(game_.engine).name) + " tilesets"; }

    Properties own_facts() const override {
        List tilesets;
        for (const TilesetRecord& record : records_)
            tilesets.emplace_back(Properties{{"id", record.id},
                                             {"name", record.name},
                                             {"mode", record.mode},
                                             {"sheets", List(record.sheets.begin(), record.sheets.end())},
                                             {"note", record.note},
                                             {"tiles", tiles_by_meaning(record)}});
        return {{"tilesets", std::move(tilesets)}};
    }

    Findings own_check() const override {
        const Result<Findings> found = attempt([&] { return faults(); });
        return found ? *found : Findings{found.error()};
    }

    std::vector<TilesetSummary> tilesets() const override {
        const std::vector<TilesetRecord>& now = dynamic_cast<const TilesetsDocument&>(latest()).records_;
        return {now.begin(), now.end()};
    }

    std::vector<std::string> slot_names() const override {
        std::vector<std::string> names;
        for (const Slot& slot : slots_of(game_.engine)) names.emplace_back(slot.name);
        return names;
    }

    std::vector<std::string> mode_names() const override {
        if (game_.engine < Engine::vx_ace) return {};
        if (uses_json(game_.engine)) return {"field", "area"};
        return {"field", "area", "vx"};
    }

    std::vector<File> maps_using(int id) const override {
        std::vector<File> maps;
        for (const auto& [tileset, map] : maps_by_tileset())
            if (tileset == id) maps.push_back(map);
        return maps;
    }

    Address address_of(const Draft& draft, int id) const override {
        if (game_.engine == Engine::vx && id == vx_tileset_id) return {};
        if (const Record* tileset = draft.at({}).child(kind::tileset, std::to_string(id))) return Address{} / *tileset;
        std::vector<std::string> all;
        for (const TilesetSummary& tileset : tilesets()) all.push_back(fmt::format("{} {}", tileset.id, tileset.name));
        refuse("unknown-tileset", {}, fmt::format("there is no tileset {}", id),
               fmt::format("The tilesets are: {}.", listed(all, 40)));
    }

    void apply(Draft& draft, const Address& tileset, const TilesetChange& change) const override {
        store_tileset(draft, tileset, changed(tileset_in(game_.engine, draft.at(tileset)), change));
    }

    void align(std::span<Draft> versions) const override { align_tables(versions, game_.engine); }

    void follow(Draft& draft, const Change& change) const override {
        DataDocument::follow(draft, change);
        const auto* set = std::get_if<Change::SetField>(&change.what);
        if (game_.engine != Engine::xp || !set || set->name() != sheet_field(Engine::xp, 0)) return;
        TilesetRecord tileset = tileset_in(Engine::xp, draft.at(change.address));
        cover_xp_sheet(tileset);
        store_tileset(draft, change.address, tileset);
    }

private:
    /// New projects come with tilesets that they never use, and lose those sheets when they are cleaned up.
    Findings faults() const {
        const Place place{file().display()};
        Findings findings;
        std::optional<std::multimap<int, File>> users;
        std::vector<std::string> unused;
        std::set<std::string> stock;
        for (const TilesetRecord& record : records_) {
            if (record.is_blank()) continue;
            const TilesetFaults found = check_tileset(game_, record, loader());
            findings.append_range(found.findings);
            findings.append_range(found.damaged);
            stock.insert_range(found.stock);
            if (found.missing.empty()) continue;
            if (!users) users = maps_by_tileset();
            const std::string title = fmt::format("{} \"{}\"", record.id, record.name);
            if (!users->empty() && !users->contains(record.id))
                unused.push_back(title);
            else
                findings.push_back({Severity::error, "missing-sheet", place,
                                    fmt::format("tileset {} names {} that the project lacks: {}", title,
                                                counted(found.missing.size(), "sheet"), listed(found.missing, 9)),
                                    "The game stops on any map that uses it."});
        }
        if (!unused.empty())
            findings.push_back({Severity::note, "unused-tileset", place,
                                "sheets are missing from tilesets that no map uses: " + listed(unused)});
        if (!stock.empty())
            findings.push_back(
                {Severity::note, "missing-stock-art", place,
                 "sheets that come with RPG Maker were not checked: " + listed({stock.begin(), stock.end()}, 4)});
        return findings;
    }

    void show_traits() {
        std::uint32_t first_id = 0;
        for (const TilesetRecord& record : records_) {
            if (record.is_blank()) continue;
            Tileset tileset = bare_tileset(game_, record);
            tileset.properties = {{"id", record.id}};
            map().tilesets.push_back({first_id, std::make_shared<const Tileset>(std::move(tileset))});
            first_id += record.id_count();
        }
    }

    void refuse_if_fixed() const {
        if (game_.engine == Engine::vx)
            refuse("cannot-save", {}, "RPG Maker VX has one fixed tileset, of which only the flags can change");
    }

    void change_settings(TilesetRecord& record, const TilesetChange& change) const {
        const auto utf8 = [](const std::string& text) {
            if (to_utf8(to_utf32(text)) != text) refuse("bad-value", {}, "names and notes must be UTF-8 text");
            return text;
        };
        if (change.name || change.mode || change.note || !change.sheets.empty()) refuse_if_fixed();
        if (game_.engine == Engine::xp && (change.mode || change.note))
            refuse("cannot-save", {}, "RPG Maker XP's tilesets have no mode and no note");
        if (change.name) record.name = utf8(*change.name);
        if (change.note) record.note = utf8(*change.note);
        if (change.mode) record.mode = within(*change.mode, static_cast<int>(mode_names().size()) - 1, "mode");
        const std::vector<std::string> slots = slot_names();
        for (const auto& sheet : change.sheets) {
            const auto slot = std::ranges::find_if(
                slots, [&](const std::string& name) { return same_name(name, trim(sheet.first)); });
            if (slot == slots.end())
                refuse("bad-value", {}, fmt::format("there is no slot \"{}\"", sheet.first),
                       fmt::format("The slots are {}.", listed(slots, 9)));
            record.sheets[slot - slots.begin()] = sheet_name(utf8(sheet.second));
        }
    }

    /// XP's editor keeps flags for exactly the tiles on the sheet, and its engine stops on a tile that has none.
    void cover_xp_sheet(TilesetRecord& record) const {
        const SheetPtr sheet =
            game_.find_picture(loader(), sheet_folder(Engine::xp, 0), record.sheets[0]).value_or(nullptr);
        if (!sheet) return;
        for (auto* table : {&record.flags, &record.priorities, &record.terrain_tags})
            table->resize(std::max<std::size_t>(table->size(), ids_with_xp_sheet(sheet->size())));
    }

    TilesetRecord changed(TilesetRecord record, const TilesetChange& change) const {
        const std::string old_sheet = record.sheets[0];
        change_settings(record, change);
        if (game_.engine == Engine::xp && record.sheets[0] != old_sheet) cover_xp_sheet(record);
        if (change.tiles.empty() != (change.flags == FlagChange{}))
            refuse("bad-value", {},
                   change.tiles.empty() ? "flags were given, but no tiles to set them on"
                                        : "tiles were named, but no flags to set on them");
        std::vector<std::uint32_t> tiles;
        for (const std::string& text : change.tiles)
            for (const std::uint32_t tile : tiles_named(record, text))
                tiles.append_range(change.all_shapes ? family_of(game_.engine, tile) : std::vector{tile});
        for (const std::uint32_t tile : tiles) change_flags(record, tile, change.flags);
        return record;
    }

    std::multimap<int, File> maps_by_tileset() const {
        std::multimap<int, File> maps;
        for (const File& map : game_.map_files())
            if (const auto id = attempt([&] { return DataFile(map).root()["tileset_id"].integer_or(vx_tileset_id); }))
                maps.emplace(*id, map);
        return maps;
    }

    Game game_;
    std::vector<TilesetRecord> records_;  ///< As they were read, by rising id.
};

}  // namespace

DocumentPtr open_tilesets(std::unique_ptr<const DataFile> data, Loader& loader) {
    Game game = *Game::around(data->file(), loader);
    return std::make_unique<TilesetsDocument>(std::move(data), std::move(game));
}

}  // namespace tw::rpg
