#include "source.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/formats/celeste/mod.hpp>

#include "blocks.hpp"
#include "wang_art.hpp"

namespace tw::workshop {

namespace {

bool is_chosen(const TilesetChoice& choice, const std::string& name) {
    return choice.only.empty() || std::ranges::contains(choice.only, name);
}

void refuse_unknown(const File& file, const TilesetChoice& choice, const std::vector<std::string>& names) {
    for (const std::string& name : choice.only)
        if (!std::ranges::contains(names, name))
            refuse("unknown-tileset", {file.display()}, fmt::format(R"(there is no tileset "{}" here)", name),
                   fmt::format("The choices are: {}.", listed(names, 80)));
}

/// Any of them chooses the set.
std::vector<std::string> names_of(const WangSet& set) {
    std::vector<std::string> names{set.name};
    for (const WangSet::Terrain& terrain : set.terrains)
        if (terrain.name != set.name) names.push_back(terrain.name);
    return names;
}

std::vector<std::string> names_of(const Tileset& tileset) {
    std::vector<std::string> names;
    for (const WangSet& set : tileset.wang_sets) std::ranges::move(names_of(set), std::back_inserter(names));
    return names;
}

bool is_any_chosen(const TilesetChoice& choice, const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& name) { return is_chosen(choice, name); });
}

/// A tileset file's own, or the one among a map's that has the chosen Wang sets.
TilesetPtr chosen_tileset(const Document& document, const TilesetChoice& choice) {
    const std::vector<TilesetSlot>& slots = document.map().tilesets;
    if (!document.has_map() && slots.size() == 1) return slots.front().tileset;
    std::vector<std::string> names;
    std::vector<TilesetPtr> chosen;
    for (const TilesetSlot& slot : slots) {
        const std::vector<std::string> own = names_of(*slot.tileset);
        names.append_range(own);
        if (is_any_chosen(choice, own)) chosen.push_back(slot.tileset);
    }
    if (names.empty())
        refuse("not-a-tileset", {document.file().display()},
               fmt::format("this file ({}) has no Wang sets", document.kind()));
    refuse_unknown(document.file(), choice, names);
    if (chosen.size() > 1)
        refuse("unknown-tileset", {document.file().display()}, "several of this map's tilesets have Wang sets",
               fmt::format("Pick those of one with --only: {}.", listed(names, 80)));
    return chosen.front();
}

std::vector<TerrainArt> wang_terrains(const TilesetPtr& tileset, const TilesetChoice& choice, Losses& losses) {
    std::vector<TerrainArt> terrains;
    for (const WangSet& set : tileset->wang_sets)
        for (TerrainArt& art : art_from_wang_set(tileset, set, losses))
            if (is_chosen(choice, set.name) || is_chosen(choice, art.name)) terrains.push_back(std::move(art));
    return terrains;
}

std::vector<TerrainArt> sheet_terrains(const File& file, const TilesetChoice& choice, Losses& losses) {
    std::vector<TerrainArt> terrains = art_from_sheet(file, losses);
    auto names = terrains | std::views::transform(&TerrainArt::name) | std::ranges::to<std::vector>();
    refuse_unknown(file, choice, names);
    std::erase_if(terrains, [&](const TerrainArt& art) { return !is_chosen(choice, art.name); });
    for (TerrainArt& art : terrains)
        if (art.name != file.stem()) art.name = fmt::format("{}-{}", file.stem(), art.name);
    return terrains;
}

TilesetKind source_kind(const File& file, const TilesetChoice& choice) {
    if (file.is_folder()) refuse("not-a-tileset", {file.display()}, "this is a folder, not a file of tilesets");
    std::optional<TilesetKind> kind = choice.kind ? choice.kind : tileset_kind_of(file.name());
    if (!kind && (file.extension() == ".tmx" || file.extension() == ".tmj")) kind = TilesetKind::tiled;
    // Tiled's tilesets are sometimes named .xml too.
    if (!choice.kind && kind == TilesetKind::celeste && require(file.read_text()).utf8.contains("<wangset"))
        kind = TilesetKind::tiled;
    if (kind == TilesetKind::godot)
        refuse("not-a-tileset", {file.display()}, "Godot tilesets can be written, but not read");
    if (!kind)
        refuse("not-a-tileset", {file.display()},
               "this is not a Celeste rule file, an RPG Maker sheet or a Tiled tileset",
               "If it is one of them, say which with --from.");
    return *kind;
}

}  // namespace

Source::Source(File file, const TilesetChoice& choice, Loader& loader)
    : file_(std::move(file)), choice_(&choice), loader_(&loader), kind_(source_kind(file_, choice)) {
    if (kind_ == TilesetKind::tiled) tileset_ = chosen_tileset(*require(loader.open(file_)), choice);
    if (kind_ == TilesetKind::celeste) rule_file_ = require(celeste::read_rule_file(file_));
}

std::vector<File> Source::files() const {
    std::vector<File> files{file_};
    if (tileset_ && tileset_->file) files.push_back(*tileset_->file);
    std::vector<SheetPtr> sheets = tileset_ ? tileset_->sheets : std::vector<SheetPtr>{};
    for (const celeste::TilesetRules& rules : rule_file_.tilesets)
        sheets.push_back(celeste::tileset_sheet(file_, rules.path, *loader_));
    for (const SheetPtr& sheet : sheets)
        if (sheet && sheet->file()) files.push_back(*sheet->file());
    return files;
}

std::vector<RuledSheet> Source::ruled_sheets(Losses& losses) const {
    if (!rule_file_.errors.empty()) throw Refusal(rule_file_.errors.front());
    std::vector<std::string> ids;
    ids.reserve(rule_file_.tilesets.size());
    for (const celeste::TilesetRules& rules : rule_file_.tilesets) ids.push_back(to_utf8(rules.id));
    refuse_unknown(file_, *choice_, ids);

    constexpr std::string_view remedy = "Keep the rule file in its mod, and name the game or other mods with --assets.";
    std::vector<RuledSheet> sheets;
    for (const celeste::TilesetRules& rules : rule_file_.tilesets) {
        const auto is_its_copy = [&](const celeste::TilesetRules& other) {
            return other.copy == rules.id && other.path == rules.path && other.sets.empty();
        };
        const bool only_a_template = choice_->only.empty() && std::ranges::any_of(rule_file_.tilesets, is_its_copy);
        if (only_a_template || !is_chosen(*choice_, to_utf8(rules.id))) continue;
        const SheetPtr sheet = celeste::tileset_sheet(file_, rules.path, *loader_);
        if (sheet && !sheet->problem())
            sheets.push_back({rules, sheet});
        else if (sheet && !sheet->is_stand_in())
            throw Refusal(*sheet->problem());
        else if (choice_->only.empty())
            losses.add(Severity::warning, "left out for lack of a sheet", rules.path);
        else
            refuse("missing-sheet", {file_.display(), rules.line},
                   fmt::format("the sheet tilesets/{} cannot be found", rules.path), std::string(remedy));
    }
    if (sheets.empty())
        refuse("missing-sheet", {file_.display()}, "this file has no tileset whose sheet can be found",
               std::string(remedy));
    return sheets;
}

TilesetPtr Source::wang_tileset(Losses& losses) const {
    Tileset tileset = *tileset_;
    if (tileset.tile_size.empty() || std::max(tileset.tile_size.width, tileset.tile_size.height) > most_tile_side)
        refuse("tile-size", {file_.display()},
               fmt::format("an autotile's side is from 1 to {} pixels", most_tile_side));
    for (const SheetPtr& sheet : tileset.sheets)
        if (sheet->problem()) throw Refusal(*sheet->problem());

    refuse_unknown(file_, *choice_, names_of(tileset));
    std::erase_if(tileset.wang_sets, [&](const WangSet& set) { return !is_any_chosen(*choice_, names_of(set)); });
    for (const WangSet& set : tileset.wang_sets)
        if (const auto beyond =
                std::ranges::count_if(set.tiles, [&](const auto& entry) { return !tileset.has(entry.first); }))
            losses.add(Severity::warning, fmt::format("the sheet is too small to hold {} of the set's tiles", beyond),
                       set.name);
    return std::make_shared<const Tileset>(std::move(tileset));
}

std::vector<TerrainArt> Source::terrains(Losses& losses) const {
    std::vector<TerrainArt> terrains;
    if (kind_ == TilesetKind::celeste) {
        for (const auto& [rules, sheet] : ruled_sheets(losses))
            terrains.push_back(art_from_rules(rules, sheet->image(), losses));
    } else {
        terrains = kind_ == TilesetKind::tiled ? wang_terrains(wang_tileset(losses), *choice_, losses)
                                               : sheet_terrains(file_, *choice_, losses);
    }
    std::erase_if(terrains, [&](const TerrainArt& art) {
        if (art.cases.empty()) losses.add(Severity::warning, "left out for lack of rules", art.name);
        return art.cases.empty();
    });
    if (terrains.empty())
        refuse("no-autotiles", {file_.display()}, "there are no autotiles in this file",
               kind_ == TilesetKind::tiled ? "Label its tiles in Tiled's Terrain Sets view first." : "");
    return terrains;
}

}  // namespace tw::workshop
