// One painted cell, autotiled and then undone, on a small map and on a large one.
#include <fmt/format.h>

#include <tilewright/core/hash.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/shapes.hpp>

#include "timing.hpp"

namespace tw::bench {

namespace {

constexpr int small_side = 64;
constexpr int large_side = 4096;
constexpr int edits = 1000;

/// Both sizes show the same pattern where they are edited.
bool is_solid(int x, int y) { return hash_cell({x % small_side, y % small_side}, 1) % 2 == 0; }

Map plain_tiles(int side) {
    Map map = Map::blank({}, {side, side});
    map.add_tileset(Tileset::cut("tiles", Sheet::from_image("tiles", Image({32, 16}, white)), {16, 16}));
    CellStore<Tile>& tiles = map.add_tile_layer("fg").cells()->tiles;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) tiles.set({x, y}, {is_solid(x, y) ? 1U : 0U});
    return map;
}

Map mask_rules(int side) {
    std::string text;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) text += is_solid(x, y) ? 'a' : '0';
        text += '\n';
    }
    const File folder = File::in_memory({{"grid.txt", text}, {"rules.xml", R"(<Data><Tileset id="a" path="rock">
        <set mask="x0x-x1x-xxx" tiles="0,0;1,0"/><set mask="x1x-01x-xxx" tiles="0,1;1,1"/>
        <set mask="x1x-11x-xxx" tiles="0,2;1,2"/><set mask="padding" tiles="2,0"/><set mask="center" tiles="2,1"/>
        </Tileset></Data>)"}});
    return require(Loader({.rules = folder.find("rules.xml")}).open(*folder.find("grid.txt")))->map();
}

Map wang_corners(int side) {
    std::string wang_tiles;
    for (int tile = 0; tile < 16; ++tile)
        wang_tiles += fmt::format(R"(<wangtile tileid="{}" wangid="0,{},0,{},0,{},0,{}"/>)", tile, 1 + (tile & 1),
                                  1 + (tile >> 1 & 1), 1 + (tile >> 2 & 1), 1 + (tile >> 3));
    std::string cells(2 * static_cast<std::size_t>(side) * side - 1, ',');
    for (std::size_t i = 0; i < cells.size(); i += 2) cells[i] = '1';
    const File folder = File::in_memory(
        {{"map.tmx", fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="16" columns="4"><image source="t.png" width="32" height="32"/>
        <wangsets><wangset name="w" type="corner"><wangcolor name="a"/><wangcolor name="b"/>{1}</wangset></wangsets></tileset>
        <layer name="fg" width="{0}" height="{0}"><data encoding="csv">{2}</data></layer></map>)",
                                 side, wang_tiles, cells)}});
    return require(Loader().open(*folder.find("map.tmx")))->map();
}

/// Gives how many of the edits changed the map.
int edit_and_undo(Map& map, Cell corner) {
    const Layer& layer = *map.layer(require(find_paintable_layer(map, {}, {})));
    const std::vector<Terrain> terrains = rules_of(*layer.cells()).terrains(map, layer);
    const Ink ink = terrains.empty() ? Ink::exact(2) : Ink::terrain(terrains.back().id);
    History history(map);
    int changes = 0;
    for (int i = 0; i < edits; ++i) {
        Edit edit = history.begin("Paint");
        require(edit.paint(layer.id, corner + Cell{8 + i % 47, 8 + i / 47}, ink));
        edit.commit();
        changes += history.undo() ? 1 : 0;
    }
    return changes;
}

bool compare_sizes(const char* name, Map (*make)(int)) {
    Map small = make(small_side);
    Map large = make(large_side);
    int small_changes = 0;
    int large_changes = 0;
    const std::vector<double> ms =
        best_milliseconds({[&] { small_changes = edit_and_undo(small, {}); },
                           [&] { large_changes = edit_and_undo(large, {large_side / 2, large_side / 2}); }});
    const bool agrees = small_changes > 0 && small_changes == large_changes;
    fmt::print("{:13} 64x64 {:6.2f} us   4096x4096 {:6.2f} us   {:.2f}x   {}\n", name, ms[0] * 1000 / edits,
               ms[1] * 1000 / edits, ms[1] / ms[0],
               agrees ? fmt::format("{} of {} edits changed each map", small_changes, edits) : "THE EDITS DIFFER");
    return agrees;
}

}  // namespace

}  // namespace tw::bench

int main() {
    using tw::bench::compare_sizes;
    const tw::Result<bool> sound = tw::attempt([] {
        const bool plain = compare_sizes("plain tiles", tw::bench::plain_tiles);
        const bool masks = compare_sizes("mask rules", tw::bench::mask_rules);
        return compare_sizes("Wang corners", tw::bench::wang_corners) && plain && masks;
    });
    if (!sound) fmt::print(stderr, "{}\n", to_string(sound.error()));
    return sound.value_or(false) ? 0 : 1;
}
