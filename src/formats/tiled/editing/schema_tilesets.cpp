// Adding tilesets to a map, cutting them anew, and writing the traits of their tiles.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/world/trait_words.hpp>

#include "../built_in.hpp"
#include "../custom_values.hpp"
#include "../numbering.hpp"
#include "../references.hpp"
#include "../tiled_document.hpp"

namespace tw::tiled {

namespace {

Size pixels_of(const Record& record, std::string_view width, std::string_view height) {
    return {floor_to_int(record.number(width)), floor_to_int(record.number(height))};
}

/// How the picture is cut, if it is at hand.
std::optional<Tileset::Cutting> cutting_of(const TiledDocument& holder, const Record& tileset) {
    const std::optional<File> file = holder.find_named(tileset.text("image"));
    const Result<SheetPtr> sheet = file ? holder.loader().sheet(*file) : SheetPtr();
    const Size tile = pixels_of(tileset, "tilewidth", "tileheight");
    if (!sheet || !*sheet || tile.empty()) return std::nullopt;
    return Tileset::cut({}, *sheet, tile, floor_to_int(tileset.number("margin")),
                        floor_to_int(tileset.number("spacing")))
        .cutting;
}

void write_traits(Draft& draft, const Address& tileset, std::uint32_t number, const Traits& traits) {
    const auto& holder = static_cast<const TiledDocument&>(draft.schema(tileset));
    const Address address = holder.tile_at(draft, tileset, number);
    const Record tile = draft.at(address);
    const TiledProject::Class* type =
        tile.field("type") ? find_class(holder.project(), tile.text("type"), "tile") : nullptr;
    const Properties before = custom_properties(tile);
    const Properties after = with_traits(tile.text("type"), before, traits, type ? type->members : Properties{});
    for (const Property& old : before)
        if (!find(after, old.name)) draft.unset(address, custom_field(old.name));
    for (const Property& now : after)
        draft.set(address, normalised({custom_field(now.name), now.value, now.type}, nullptr));
    if (draft.at(address).fields().size() == 1 && tile.children().empty()) draft.remove(address);
}

}  // namespace

std::optional<std::uint32_t> TiledDocument::tile_count(const Draft& draft, const Record& tileset) const {
    if (is_link(tileset)) {
        const std::optional<File> found = find_named(tileset.text("source"));
        const Result<Address> root = found ? draft.open(*found) : Result<Address>(std::unexpect);
        if (!root || &draft.at(*root).kind() != &kinds::tileset || is_link(draft.at(*root))) return std::nullopt;
        return static_cast<const TiledDocument&>(draft.schema(*root)).tile_count(draft, draft.at(*root));
    }
    if (const auto cutting = cutting_of(*this, tileset)) return cutting->columns * cutting->rows;
    double count = tileset.number("tilecount");
    if (tileset.field("image") && count == 0) {
        const Size tile = pixels_of(tileset, "tilewidth", "tileheight");
        const Size picture = pixels_of(tileset, "imagewidth", "imageheight");
        if (tile.empty() || picture.empty()) return std::nullopt;
        count = static_cast<double>(Size{picture.width / tile.width, picture.height / tile.height}.area());
    }
    for (const Record& tile : tileset.children())
        if (&tile.kind() == &kinds::tile) count = std::max(count, tile.number("id") + 1);
    return static_cast<std::uint32_t>(std::clamp<double>(count, 0, limits::tile_ids));
}

Address TiledDocument::add_tileset(Draft& draft, const Address& map, std::string_view path,
                                   std::optional<Vec2> tile_size) const {
    const Record root = draft.at(map);
    const Vec2 size = tile_size.value_or(Vec2{root.number("tilewidth"), root.number("tileheight")});
    Record tileset(kinds::tileset, {{"name", path.empty() ? "tiles" : split_path(path).stem}});
    std::optional<File> found = file().parent().find(path);
    // A user may also give the way from where they are.
    if (const Result<File> typed = File::open(path); !found && typed && file().disk_path()) found = *typed;
    std::string written = found ? found->path_from(file().parent()) : std::string(path);
    if (!found) found = find_named(path);
    if (!path.empty() && (!found || found->is_folder())) throw Refusal(missing_file({}, "tileset or picture", path));

    if (!path.empty() && !is_picture(*found)) {
        list_implied_tilesets(draft, map);
        for (const Record& other : tilesets_of(draft.at(map)) | std::views::values)
            if (const auto named = find_named(other.text("source")); named && same_file(*named, *found))
                return map / other;
        if (&draft.at(require(draft.open(*found))).kind() != &kinds::tileset)
            refuse("not-a-map", {found->display()}, "this file is neither a Tiled tileset nor a picture");
        return insert_tileset(draft, map, tileset.set("source", std::move(written)));
    }
    tileset.set("tilewidth", plain_number(size.x))
        .set("tileheight", plain_number(size.y))
        .set("tilecount", 0)
        .set("columns", 0);
    if (!path.empty()) {
        const Size picture = require(loader().sheet(*found))->size();
        if (!tile_size)
            tileset.set("tilewidth", plain_number(std::min(size.x, 1.0 * picture.width)))
                .set("tileheight", plain_number(std::min(size.y, 1.0 * picture.height)));
        tileset.set("image", std::move(written)).set("imagewidth", picture.width).set("imageheight", picture.height);
    }
    const Address added = insert_tileset(draft, map, tileset);
    recut(draft, added);
    return added;
}

Address TiledDocument::insert_tileset(Draft& draft, const Address& map, Record tileset) const {
    list_implied_tilesets(draft, map);
    const Record root = draft.at(map);
    std::uint32_t first = 1;
    if (const std::map<std::uint32_t, Record> others = tilesets_of(root); !others.empty()) {
        const auto& [last_first, last] = *others.rbegin();
        const std::optional<std::uint32_t> count = tile_count(draft, last);
        if (!count)
            refuse("missing-file", {},
                   fmt::format("{} cannot be read, so it is not known where another would start", title_of(last)));
        first = last_first + std::max(*count, 1U);
    }
    // A stray gid must not come to mean one of the new tiles.
    for_each_gid(root, [&](std::uint32_t id) { first = id < limits::tile_ids / 2 ? std::max(first, id + 1) : first; });
    const std::string name(tileset.text("name"));
    for (int number = 2; !is_link(tileset) && root.child(kinds::tileset, tileset.text("name")); ++number)
        tileset.set("name", fmt::format("{}-{}", name, number));
    return draft.insert(map, as_part_of_map(tileset).set("firstgid", first), tileset_place(root));
}

void TiledDocument::recut(Draft& draft, const Address& address) const {
    const Record tileset = draft.at(address);
    if (const auto cutting = is_link(tileset) ? std::nullopt : cutting_of(*this, tileset)) {
        if (cutting->columns * cutting->rows == 0)
            refuse("bad-value", {},
                   fmt::format("no tile of that size, margin and spacing fits into {}", tileset.text("image")));
        if (tileset.field("columns")) draft.set(address, "columns", cutting->columns);
        if (tileset.field("tilecount")) draft.set(address, "tilecount", cutting->columns * cutting->rows);
    } else if (!tileset.field("image") && tileset.field("tilecount")) {
        draft.set(address, "tilecount", std::ranges::count_if(tileset.children(), [](const Record& tile) {
                      return tile.field("image") != nullptr;
                  }));
    }

    // The map that is being edited makes room for a tileset file that has grown, as it does for one of its own.
    const Address map = address.is_root() ? Address{} : address.root();
    if (&draft.at(map).kind() != &kinds::map) return;
    const auto& holder = static_cast<const TiledDocument&>(draft.schema(map));
    std::map<std::uint32_t, std::uint32_t> firsts;
    std::uint32_t free = 1;
    for (const auto& [first, other] : tilesets_of(draft.at(map))) {
        firsts[first] = std::max(first, free);
        free = firsts[first] + std::max(1U, holder.tile_count(draft, other).value_or(1));
    }
    move_tilesets(draft, map, firsts);
}

void TiledDocument::set_traits(Draft& draft, const Map& map, std::span<const Tile> tiles, const Traits& traits) const {
    for (const Tile tile : tiles) {
        const std::uint32_t number = map.find_tile(tile)->number;
        const TilesetSlot& slot = *std::ranges::find(map.tilesets, tile.id() - number, &TilesetSlot::first_id);
        write_traits(draft, tileset_at(draft, slot), number, traits);
    }
}

}  // namespace tw::tiled
