// One edit, made and then undone, on a small map and on a large one: bench_edit [SMALL LARGE]...
#include <fmt/format.h>

#include <tilewright/core/hash.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>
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
int edit_and_undo(const Map& map, History& history, Cell corner) {
    const Layer& layer = *map.layer(require(find_paintable_layer(map, {}, {})));
    const std::vector<Terrain> terrains = rules_of(*layer.cells()).terrains(map, layer);
    const Ink ink = terrains.empty() ? Ink::exact(2) : Ink::terrain(terrains.back().id);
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
    History small_history(small);
    History large_history(large);
    int small_changes = 0;
    int large_changes = 0;
    const std::vector<double> ms = best_milliseconds(
        {[&] { small_changes = edit_and_undo(small, small_history, {}); },
         [&] { large_changes = edit_and_undo(large, large_history, {large_side / 2, large_side / 2}); }});
    const bool agrees = small_changes > 0 && small_changes == large_changes;
    fmt::print("{:13} 64x64 {:6.2f} us   4096x4096 {:6.2f} us   {:.2f}x   {}\n", name, ms[0] * 1000 / edits,
               ms[1] * 1000 / edits, ms[1] / ms[0],
               agrees ? fmt::format("{} of {} edits changed each map", small_changes, edits) : "THE EDITS DIFFER");
    return agrees;
}

DocumentPtr tiled_objects(int count) {
    std::string objects;
    for (int id = 1; id <= count; ++id)
        objects += fmt::format(R"(<object id="{}" type="tree" x="{}" y="{}" width="8" height="8"/>)", id, id % 200 * 8,
                               id / 200 * 8);
    const File folder =
        File::in_memory({{"map.tmx", fmt::format(R"(<map orientation="orthogonal" width="200" height="100" tilewidth="8"
        tileheight="8" nextobjectid="{}"><objectgroup id="1" name="things">{}</objectgroup></map>)",
                                                 count + 1, objects)}});
    return require(Loader().open(*folder.find("map.tmx")));
}

/// An object in the middle of a document.
struct Subject {
    explicit Subject(DocumentPtr opened) : document(std::move(opened)), history(document->map()) {
        const std::vector<Address> objects = require(objects_in(*document, document->map()));
        if (objects.empty()) refuse("bench", {document->file().display()}, "the map has no objects");
        count = objects.size();
        address = objects[count / 2];
        // The first new id may take a look at all the old ones.
        Edit first = history.begin("Copy");
        require(first.add_copies(address.parent(), {&document->records().at(address), 1}));
        first.commit();
    }

    void change_and_undo(const std::function<void(Edit&, const Address&, const Record&)>& change) {
        const Record record = document->records().at(address);
        for (int i = 0; i < object_edits; ++i) {
            Edit edit = history.begin("Change");
            change(edit, address, record);
            edit.commit();
            if (!history.undo()) refuse("bench", {}, "an edit changed nothing");
        }
    }

    static constexpr int object_edits = 20;
    DocumentPtr document;
    History history;
    Address address;
    std::size_t count = 0;
};

void compare_objects(Subject small, Subject large) {
    using Job = void (*)(Edit&, const Address&, const Record&);
    const std::array<std::pair<const char*, Job>, 3> jobs{{
        {"move",
         [](Edit& edit, const Address& address, const Record& record) {
             const Kind::Roles& roles = record.kind().roles;
             require(edit.set_position(address, {std::abs(record.number(roles.x) - 1), record.number(roles.y)}));
         }},
        {"copy", [](Edit& edit, const Address& address,
                    const Record& record) { require(edit.add_copies(address.parent(), {&record, 1})); }},
        {"remove", [](Edit& edit, const Address& address, const Record& /*record*/) { require(edit.remove(address)); }},
    }};
    for (const auto& [name, job] : jobs) {
        const std::vector<double> ms =
            best_milliseconds({[&] { small.change_and_undo(job); }, [&] { large.change_and_undo(job); }}, 3, 2);
        fmt::print("{:6} {:22} {} objects {:8.2f} us   {} objects {:8.2f} us   {:.2f}x\n", name, small.document->kind(),
                   small.count, ms[0] * 1000 / Subject::object_edits, large.count, ms[1] * 1000 / Subject::object_edits,
                   ms[1] / ms[0]);
    }
}

}  // namespace

}  // namespace tw::bench

int main(int argc, char** argv) {
    using namespace tw::bench;
    const tw::Result<bool> sound = tw::attempt([&] {
        for (int i = 1; i + 1 < argc; i += 2)
            compare_objects(Subject(tw::require(tw::open_document(argv[i]))),
                            Subject(tw::require(tw::open_document(argv[i + 1]))));
        if (argc > 1) return true;
        compare_objects(Subject(tiled_objects(200)), Subject(tiled_objects(20'000)));
        const bool plain = compare_sizes("plain tiles", plain_tiles);
        const bool masks = compare_sizes("mask rules", mask_rules);
        return compare_sizes("Wang corners", wang_corners) && plain && masks;
    });
    if (!sound) fmt::print(stderr, "{}\n", to_string(sound.error()));
    return sound.value_or(false) ? 0 : 1;
}
