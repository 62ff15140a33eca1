// What a tileset editor changes: terrain labels, collision shapes and animations.
#include <algorithm>
#include <ranges>
#include <set>

#include "../../export/lowering.hpp"
#include "../built_in.hpp"
#include "../export_records.hpp"
#include "../numbering.hpp"
#include "../tiled_document.hpp"

namespace tw::tiled {

namespace {

std::vector<Address> children_of_kind(const Draft& draft, const Address& parent, const Kind& kind) {
    std::vector<Address> found;
    for (const Record& child : draft.at(parent).children())
        if (&child.kind() == &kind) found.push_back(parent / child);
    return found;
}

/// `model` is the wanted tile as a new file would have it.
void revise_shapes(Draft& draft, const Address& tile, const TileDetails& old, const TileDetails& wanted,
                   const Record* model) {
    const Record* group = draft.at(tile).first(kinds::collision);
    const std::optional<Address> holder = group ? std::optional(tile / *group) : std::nullopt;
    const std::vector<Address> shapes =
        holder ? children_of_kind(draft, *holder, kinds::shape) : std::vector<Address>{};
    if (shapes.size() != old.collision.size())
        refuse("cannot-hold", {},
               "this tile has shapes that are not for collision, so change them one by one in its properties");
    for (const auto& [address, shape] : std::views::zip(shapes, old.collision))
        if (!std::ranges::contains(wanted.collision, shape)) draft.remove(address);
    for (std::size_t i = 0; i < wanted.collision.size(); ++i)
        if (!std::ranges::contains(old.collision, wanted.collision[i]))
            draft.schema(tile).add_copies(draft, tile, model->first(kinds::collision)->children().subspan(i, 1));
    if (holder && draft.at(*holder).children().empty()) draft.remove(*holder);
}

void revise_wang_set(Draft& draft, const Address& set, const WangSet& old, const WangSet& wanted, const Record& model) {
    const Schema& schema = draft.schema(set);
    for (std::size_t i = old.terrains.size(); i < wanted.terrains.size(); ++i)
        schema.add_copies(draft, set, model.children().subspan(i, 1));
    for (const std::uint32_t number : old.tiles | std::views::keys)
        if (const Record* known = draft.at(set).child(kinds::wang_tile, std::to_string(number));
            known && !wanted.tiles.contains(number))
            draft.remove(set / *known);
    for (const auto& [number, labels] : wanted.tiles) {
        if (old.tiles.contains(number) && old.tiles.at(number) == labels) continue;
        const Record& labelled = *model.child(kinds::wang_tile, std::to_string(number));
        if (const Record* known = draft.at(set).child(kinds::wang_tile, labelled.key()))
            draft.set(set / *known, "wangid", labelled["wangid"]);
        else
            schema.add_copies(draft, set, {&labelled, 1});
    }
}

void revise_wang_sets(Draft& draft, const Address& tileset, const Tileset& old, const Tileset& wanted,
                      const Record& model) {
    if (old.wang_sets == wanted.wang_sets) return;
    const std::vector<Address> sets = children_of_kind(draft, tileset, kinds::wang_set);
    const auto is_current = [&](const Address& set) {
        return !draft.at(set).first(kinds::corner_color) && !draft.at(set).first(kinds::edge_color);
    };
    if (sets.size() != old.wang_sets.size() || !std::ranges::all_of(sets, is_current))
        refuse("cannot-hold", {}, "this tileset's terrains are written as before Tiled 1.5",
               "Save it once with a newer Tiled.");
    const std::span<const Record> models = model.children().last(wanted.wang_sets.size());
    for (std::size_t i = 0; i < models.size(); ++i)
        if (i < sets.size())
            revise_wang_set(draft, sets[i], old.wang_sets[i], wanted.wang_sets[i], models[i]);
        else
            draft.schema(tileset).add_copies(draft, tileset, models.subspan(i, 1));
}

}  // namespace

Address TiledDocument::tileset_at(Draft& draft, const TilesetSlot& slot) const {
    if (is_built_in(*slot.tileset)) refuse("cannot-hold", {}, "Tiled's own tileset cannot be changed");
    if (slot.tileset->file) return require(draft.open(*slot.tileset->file));
    const std::map<std::uint32_t, Record> listed = tilesets_of(draft.at({}));
    const auto found = listed.find(slot.first_id);
    if (found == listed.end() || is_link(found->second))
        refuse("cannot-hold", {}, "this tileset cannot be changed from here", "Open its own map or file.");
    return Address{} / found->second;
}

Address TiledDocument::tile_at(Draft& draft, const Address& tileset, std::uint32_t number) const {
    const std::string key = std::to_string(number);
    const Record* known = draft.at(tileset).child(kinds::tile, key);
    return known ? tileset / *known : draft.schema(tileset).add(draft, tileset, {.kind = &kinds::tile, .name = key});
}

Address TiledDocument::adopt_tileset(Draft& draft, const Tileset& tileset) const {
    const auto way_to = [&](const std::optional<File>& other) {
        if (!other || !other->disk_path() || !file().disk_path())
            refuse("cannot-hold", {}, "the tileset \"" + tileset.name + "\" is in no file that this map could name",
                   "Export the map that has it as TMX, and copy from that.");
        return other->path_from(file().parent());
    };
    if (tileset.file && matches_its_file(tileset)) return add_tileset(draft, {}, way_to(tileset.file), {});
    if (!exporting::is_plain_cut(tileset) && !exporting::is_plain_collection(tileset)) way_to(std::nullopt);
    return insert_tileset(draft, {},
                          tileset_record(tileset, [&](const SheetPtr& sheet) { return way_to(sheet->file()); }));
}

Address TiledDocument::revise_tileset(Draft& draft, const Map& map, std::size_t index, const Tileset& wanted) const {
    const Tileset& old = *map.tilesets.at(index).tileset;
    const Address tileset = tileset_at(draft, map.tilesets[index]);
    const Record model = tileset_record(wanted, [](const SheetPtr& sheet) { return sheet->name(); });
    revise_wang_sets(draft, tileset, old, wanted, model);

    const TileDetails none;
    std::set<std::uint32_t> described(std::from_range, old.details | std::views::keys);
    described.insert_range(wanted.details | std::views::keys);
    for (const std::uint32_t number : described) {
        const TileDetails& before = old.details_of(number) ? *old.details_of(number) : none;
        const TileDetails& after = wanted.details_of(number) ? *wanted.details_of(number) : none;
        if (before == after) continue;
        const Address tile = tile_at(draft, tileset, number);
        const Record* tile_model = model.child(kinds::tile, std::to_string(number));
        if (before.collision != after.collision) revise_shapes(draft, tile, before, after, tile_model);
        if (after.animation.frames.empty())
            draft.unset(tile, "animation");
        else if (before.animation != after.animation)
            draft.set(tile, "animation", (*tile_model)["animation"]);
        if (draft.at(tile).fields().size() == 1 && draft.at(tile).children().empty()) draft.remove(tile);
    }
    return tileset;
}

}  // namespace tw::tiled
