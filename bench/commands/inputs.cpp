#include "inputs.hpp"

#include <filesystem>

#include <fmt/format.h>

#include <tilewright/core/hash.hpp>
#include <tilewright/core/output_file.hpp>
#include <tilewright/formats/celeste/map_tree.hpp>
#include <tilewright/formats/loader.hpp>

namespace tw::bench {

namespace {

void put(const std::string& path, std::string_view bytes) { require(write_file(path, bytes, Durability::cached)); }

/// The last column and the first row of each screen are kept open.
bool is_road(Cell cell) {
    return cell.x % screen_cells.width == screen_cells.width - 1 || cell.y % screen_cells.height == 0;
}

/// Ragged clumps of the kinds 1 to 3 that cover about half of the map, and 0 between them.
std::uint32_t clump_at(Cell cell, std::uint32_t seed) {
    const int jitter = static_cast<int>(pick(hash_cell(cell, seed), 2));
    const std::uint32_t kind = pick(hash_cell({(cell.x + jitter) / 6, (cell.y + jitter) / 4}, seed), 6);
    return is_road(cell) || kind > 3 ? 0 : kind;
}

std::string clump_text(CellRect area, std::string_view kinds, std::uint32_t seed) {
    std::string text;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) text += kinds[clump_at({x, y}, seed)];
        text += '\n';
    }
    return text;
}

std::vector<CellRect> screens_of(Size size) {
    std::vector<CellRect> screens;
    for (int y = 0; y < size.height; y += screen_cells.height)
        for (int x = 0; x < size.width; x += screen_cells.width) screens.push_back(CellRect::at({x, y}, screen_cells));
    return screens;
}

/// Adds an item to the inside of a JSON array.
void append(std::string& items, std::string_view item) { items.append(items.empty() ? "" : ",").append(item); }

/// One plane of the village, repeated, with its grass on the roads.
std::vector<std::uint32_t> village_plane(const Map& village, std::string_view name, Size size) {
    constexpr std::uint32_t grass = 2816;
    const CellLayer& cells = *village.layer(require(village.find_layer(name)))->cells();
    std::vector<std::uint32_t> plane;
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            plane.push_back(is_road({x, y}) ? (name == "0" ? grass : 0)
                                            : cells.authored_at({x % village.cells.width, y % village.cells.height}));
    return plane;
}

std::string little_endian(std::size_t number, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> 8 * i);
    return text;
}

/// Written out here because RPG Maker's editor, and so the library's writer, stops at 500x500.
std::string marshal_map(const Map& village, Size size) {
    const auto number = [](std::size_t value) { return '\4' + little_endian(value, 4); };
    const auto symbol = [&](const std::string& name) { return ':' + number(name.size()) + name; };
    std::string table;
    for (const int head : {3, size.width, size.height, 4, size.width * size.height * 4})
        table += little_endian(head, 4);
    for (const char* layer : {"0", "1", "2", "shadow"})
        for (const std::uint32_t tile : village_plane(village, layer, size)) table += little_endian(tile, 2);
    return "\4\10o" + symbol("RPG::Map") + number(4) + symbol("@tileset_id") + 'i' + number(1) + symbol("@width") +
           'i' + number(size.width) + symbol("@height") + 'i' + number(size.height) + symbol("@data") + 'u' +
           symbol("Table") + number(table.size()) + table;
}

std::string json_map(const Map& village, Size size) {
    std::string data;
    for (const char* layer : {"0", "1", "2", "2", "shadow", "regions"})
        for (const std::uint32_t tile : village_plane(village, layer, size)) append(data, std::to_string(tile));
    std::string events = "null";
    int id = 0;
    for (const CellRect screen : screens_of(size))
        append(events,
               fmt::format(R"({{"id":{},"name":"Sign","x":{},"y":{},"pages":[{{"conditions":{{}},)"
                           R"("image":{{"tileId":1}},"list":[{{"code":401,"indent":0,"parameters":["Hi"]}}]}}]}})",
                           ++id, screen.x + 5, screen.y));
    return fmt::format(R"({{"scrollType":0,"tilesetId":1,"width":{},"height":{},"data":[{}],"events":[{}]}})",
                       size.width, size.height, data, events);
}

std::string ldtk_level(CellRect area, std::size_t number) {
    std::string values;
    std::string tiles;
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            const Cell cell = area.origin() + Cell{x, y};
            const std::uint32_t kind = clump_at(cell, 1);
            append(values, kind == 0 ? "0" : "1");
            if (kind == 0) continue;
            const std::uint32_t tile = kind * 16 + pick(hash_cell(cell, 2), 16);
            append(tiles, fmt::format(R"({{"px":[{},{}],"src":[{},{}],"f":0,"t":{},"d":[7,{}],"a":1}})", x * 16, y * 16,
                                      tile % 16 * 16, tile / 16 * 16, tile, y * area.width + x));
        }
    }
    return fmt::format(
        R"({{"identifier":"r{}","worldX":{},"worldY":{},"pxWid":{},"pxHei":{},"__bgColor":"#3c8fc0",)"
        R"("layerInstances":[{{"__identifier":"Walls","__type":"IntGrid","__cWid":{},"__cHei":{},)"
        R"("__gridSize":16,"__tilesetDefUid":2,"layerDefUid":1,"intGridCsv":[{}],"autoLayerTiles":[{}]}}]}})"
        "\n",
        number, area.x * 16, area.y * 16, area.width * 16, area.height * 16, area.width, area.height, values, tiles);
}

}  // namespace

void write_celeste_map(Size size) {
    const std::string example = require(require(File::open("cave/Maps/cave.bin")).read());
    celeste::MapTree tree = require(celeste::read_map_tree(example, "cave.bin"));
    std::vector<celeste::Element>& rooms = tree.root.ensure_child("levels").children;
    // Every room gets the first one's entities and decals.
    celeste::Element room = rooms.front();
    rooms.clear();
    for (const CellRect area : screens_of(size)) {
        room.set("name", fmt::format("r{}", rooms.size())).set("x", area.x * 8).set("y", area.y * 8);
        room.ensure_child("solids").set("innerText", clump_text(area, "0msw", 1));
        room.ensure_child("bg").set("innerText", clump_text(area, "0rrr", 2));
        rooms.push_back(room);
    }
    tree.root.ensure_child("Filler").children.clear();
    put("cave/Maps/map.bin", require(celeste::write_map_tree(tree)));
}

void write_character_grid(Size size) { put("grid.txt", clump_text(CellRect::at({}, size), "0msw", 1)); }

void write_rpg_maker_maps(Size size) {
    const Map village = require(load_map("village/Data/Map001.rvdata2"));
    put("village/Data/Map003.rvdata2", marshal_map(village, size));

    std::string flags;
    for (std::uint32_t id = 0; id < 8192; ++id) {
        const Traits traits = village.traits_of({id});
        append(flags, id == 0 || traits.see_through ? "16" : traits.blocked == side::all ? "15" : "0");
    }
    put("mz/data/Map003.json", json_map(village, size));
    put("mz/data/System.json", R"({"gameTitle":"Village","advanced":{},"tileSize":32})");
    put("mz/data/Tilesets.json",
        fmt::format(R"([null,{{"id":1,"flags":[{}],"mode":1,"name":"Village","note":"","tilesetNames":)"
                    R"(["Village_A1","Village_A2","Village_A3","Village_A4","","Village_B","","",""]}}])",
                    flags));
    std::filesystem::create_directories("mz/img");
    std::filesystem::copy("village/Graphics/Tilesets", "mz/img/tilesets");
}

void write_ldtk_project(Size size) {
    std::string levels;
    std::size_t count = 0;
    for (const CellRect area : screens_of(size)) append(levels, ldtk_level(area, count++));
    put("map.ldtk",
        fmt::format(
            R"({{"jsonVersion":"1.5.3","worldLayout":"Free","defs":{{"layers":[{{"identifier":"Walls","uid":1,)"
            R"("type":"IntGrid","__type":"IntGrid","tilesetDefUid":2,)"
            R"("gridSize":16,"intGridValues":[{{"value":1,"identifier":"rock","color":"#808080"}}]}}],)"
            R"("tilesets":[{{"identifier":"Ground","uid":2,"relPath":"island/ground.png","pxWid":256,"pxHei":80,)"
            R"("tileGridSize":16,"spacing":0,"padding":0}}]}},"levels":[{}]}})",
            levels));
}

}  // namespace tw::bench
