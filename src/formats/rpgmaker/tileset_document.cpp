#include <set>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "checks.hpp"
#include "documents.hpp"
#include "flag_words.hpp"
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

class TilesetsDocument final : public TilesetList {
public:
    TilesetsDocument(std::unique_ptr<const DataFile> data, Loader& loader)
        : TilesetList(data->file()),
          data_(std::move(data)),
          game_(*Game::around(file(), loader)),
          options_(loader.options()),
          as_read_(TilesetRecord::read_all(game_.engine, data_->root())),
          records_(as_read_),
          length_(data_->root().size()) {
        // This file need not be the one that the project uses, as when it is a backup.
        game_.tilesets = data_;
        show_traits();
    }

    std::string kind() const override { return std::string(facts_of(game_.engine).name) + " tilesets"; }

    Properties facts() const override {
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

    Value contents() const override {
        List tilesets;
        for (const TilesetRecord& record : as_read_) {
            const Datum source = game_.engine == Engine::vx ? data_->root() : data_->root().at(record.id);
            const Value rest = source.readable(table_fields(game_.engine));
            Properties fields{{"value", rest}};
            if (const auto* own = rest.get<Properties>()) fields = *own;
            fields.push_back({"flags", meanings_by_tile(record)});
            tilesets.emplace_back(std::move(fields));
        }
        return tilesets;
    }

    Findings check() const override {
        const Result<Findings> found = attempt([&] { return faults(); });
        return found ? *found : Findings{found.error()};
    }

    Abilities abilities() const override { return {.save = true}; }

    Result<std::vector<EncodedFile>> encode() const override {
        return attempt([&] {
            Changes changes;
            ListChange list{std::max<std::size_t>(kept_length(), 1)};
            for (const TilesetRecord& record : records_) {
                if (game_.engine != Engine::vx && std::cmp_greater_equal(record.id, kept_length()))
                    list.added.push_back(record.as_new_record());
                else
                    record.list_changes(*std::ranges::find(as_read_, record.id, &TilesetRecord::id), changes);
            }
            if (!list.added.empty() || length_ != data_->root().size()) changes.push_back({{}, std::move(list)});
            return std::vector<EncodedFile>{{file(), data_->write(changes)}};
        });
    }

    std::vector<TilesetSummary> tilesets() const override { return {records_.begin(), records_.end()}; }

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

    Result<int> add(const TilesetChange& settings) override {
        return edited([&] {
            refuse_if_fixed();
            const int most = game_.engine == Engine::mz ? 2000 : 999;
            const int id = std::max(1, static_cast<int>(length_));
            if (id > most) refuse("too-large", {}, fmt::format("the editor holds at most {} tilesets", most));
            records_.push_back(changed(TilesetRecord::blank(game_.engine, id), settings));
            length_ = id + 1;
            return id;
        });
    }

    Result<> change(int id, const TilesetChange& change) override {
        return edited([&] { record_of(id) = changed(record_of(id), change); });
    }

    Result<> remove(int id) override {
        return edited([&] {
            refuse_if_fixed();
            TilesetRecord& record = record_of(id);
            // The editor needs at least one tileset, and no gaps.
            if (std::cmp_less(id + 1, length_) || id <= 1) {
                record = TilesetRecord::blank(game_.engine, id);
                return;
            }
            records_.pop_back();
            shortest_ = std::min(shortest_, --length_);
        });
    }

private:
    /// New projects come with tilesets that they never use, and lose those sheets when they are cleaned up.
    Findings faults() const {
        Loader loader(options_);
        const Place place{file().display()};
        Findings findings;
        std::optional<std::multimap<int, File>> users;
        std::vector<std::string> unused;
        std::set<std::string> stock;
        for (const TilesetRecord& record : records_) {
            if (record.is_blank()) continue;
            const TilesetFaults found = check_tileset(game_, record, loader);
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

    /// How much of the list that was read is still there.
    std::size_t kept_length() const { return std::min(shortest_, data_->root().size()); }

    template <class Work>
    Result<std::invoke_result_t<Work>> edited(Work work) {
        auto result = attempt(work);
        if (result)
            show_traits();
        else
            result.error().place.file = file().display();
        return result;
    }

    void show_traits() {
        map().tilesets.clear();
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

    TilesetRecord& record_of(int id) {
        const auto found = std::ranges::find(records_, id, &TilesetRecord::id);
        if (found == records_.end())
            refuse("unknown-tileset", {}, fmt::format("there is no tileset {}", id),
                   "`tilewright tileset list` shows their ids.");
        return *found;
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
        Loader loader(options_);
        const SheetPtr sheet =
            game_.find_picture(loader, sheet_folder(Engine::xp, 0), record.sheets[0]).value_or(nullptr);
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

    std::shared_ptr<const DataFile> data_;
    Game game_;
    LoadOptions options_;
    std::vector<TilesetRecord> as_read_;
    std::vector<TilesetRecord> records_;  ///< By rising id.
    std::size_t length_;                  ///< Of the list, with its nil entries.
    std::size_t shortest_ = length_;      ///< That it has been.
};

}  // namespace

DocumentPtr open_tilesets(std::unique_ptr<const DataFile> data, Loader& loader) {
    return std::make_unique<TilesetsDocument>(std::move(data), loader);
}

}  // namespace tw::rpg
