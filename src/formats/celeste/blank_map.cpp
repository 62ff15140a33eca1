// A new map that can be entered: one room with a floor and a spawn point, and a manifest if its mod has none.
#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/formats/celeste/mod.hpp>

#include "../format.hpp"
#include "manifest.hpp"
#include "map_schema.hpp"
#include "room_cells.hpp"

namespace tw::celeste {

namespace {

constexpr Size largest_new_room{4096, 4096};

/// The mod's one rule file for that depth, which a new map is taken to be meant for.
std::optional<File> only_rule_file(const File& mod, std::string_view word) {
    std::vector<File> files = mod.find("Graphics").transform(&File::files_below).value_or(std::vector<File>{});
    std::erase_if(
        files, [&](const File& file) { return file.extension() != ".xml" || !fold_case(file.name()).contains(word); });
    return files.size() == 1 ? std::optional(files.front()) : std::nullopt;
}

/// One of the mod's own if there is one, since that can be drawn without the game.
char32_t floor_id(const std::optional<File>& rule_file) {
    if (!rule_file) return '1';
    const RuleFile rules = require(read_rule_file(*rule_file));
    for (const TilesetRules& tileset : rules.tilesets)
        if (tileset.id != '0' && !find_stock_tileset(tileset.path)) return tileset.id;
    return rules.find('1') || rules.tilesets.empty() ? U'1' : rules.tilesets.front().id;
}

Record first_room(std::string_view name, Size size, char32_t floor) {
    const Record empty = new_room(name, {0, 0, size.width * tile_side, size.height * tile_side});
    const int ground = size.height - 2;
    Numbers solids;
    for (int y = ground; y < size.height; ++y) solids.write_row({0, y}, std::vector<std::uint32_t>(size.width, floor));
    Record room(kinds::room, empty.fields());
    for (Record plane : empty.children()) room.append(plane.key() == "fg" ? plane.set_cells(solids) : plane);
    const Point spawn{std::min(3, size.width / 2) * tile_side, ground * tile_side};
    return room.append(new_stock_object(kinds::entity, "player", to_vec2(spawn))->set("id", 0));
}

}  // namespace

std::vector<EncodedFile> blank_map(const BlankMap& wanted, Loader& /*loader*/) {
    if (wanted.file.extension() != ".bin") return {};
    const Place place{wanted.file.display()};
    const Size size = wanted.size;
    if (wanted.cell && *wanted.cell != tile_grid.cell)
        refuse("bad-value", place, "Celeste's tiles are always 8x8 pixels");
    if (size.width < 2 || size.height < 4 || size.width > largest_new_room.width ||
        size.height > largest_new_room.height)
        refuse("bad-value", place,
               fmt::format("a new room has from 2x4 to {}x{} cells", largest_new_room.width, largest_new_room.height),
               "One screen is 40x23.");

    const File mod = mod_root(wanted.file);
    const std::string room = wanted.name.value_or("a-01");
    Record map(kinds::map, {{std::string(start_field), short_room_name(room)}});
    const std::optional<File> solid_rules = only_rule_file(mod, "foregroundtiles");
    for (const std::string_view key : {"ForegroundTiles", "BackgroundTiles", "AnimatedTiles"})
        if (const std::optional<File> rules = only_rule_file(mod, fold_case(key)))
            map.set(fmt::format("meta/{}", key), rules->path_from(mod));
    map.append(first_room(room, size, floor_id(solid_rules)));

    MapTree tree{map_name(wanted.file), element_of(map)};
    for (const char* group : {"Foregrounds", "Backgrounds"}) tree.root.ensure_child("Style").ensure_child(group);
    write_cells(tree.root, {.after = &map, .children = {{.after = map.first(kinds::room)}}}, {});
    std::vector<EncodedFile> files{
        {.file = wanted.file, .bytes = require(write_map_tree(tree)), .fate = EncodedFile::Fate::created}};
    if (mod != wanted.file.parent() && !manifest_in(mod))
        files.push_back(
            {.file = mod.child("everest.yaml"),
             .bytes = fmt::format(
                 "- Name: \"{}\"\n  Version: 1.0.0\n  Dependencies:\n    - Name: Everest\n      Version: 1.0.0\n",
                 file_word(mod.name())),
             .fate = EncodedFile::Fate::created});
    return files;
}

}  // namespace tw::celeste
