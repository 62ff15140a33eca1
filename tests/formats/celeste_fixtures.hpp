// Small Celeste mods, made in memory.
#pragma once

#include <map>
#include <string>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/celeste/map_tree.hpp>
#include <tilewright/formats/loader.hpp>

#include "formats/celeste/layer_rules.hpp"
#include "support/support.hpp"

namespace tw::celeste::fixtures {

using Files = std::map<std::string, std::string>;

inline const std::string gameplay = "Graphics/Atlases/Gameplay/";

/// The colour of a cell of `numbered_sheet`.
inline Color color_of(Cell cell) {
    return {static_cast<std::uint8_t>(cell.x * 10), static_cast<std::uint8_t>(cell.y * 10), 99, 255};
}

inline std::string numbered_sheet(Size cells = {4, 6}) {
    Image image({cells.width * 8, cells.height * 8});
    for (int y = 0; y < cells.height; ++y)
        for (int x = 0; x < cells.width; ++x) image.fill({x * 8, y * 8, 8, 8}, color_of({x, y}));
    return encode_png(image);
}

/// A line for each way that the four sides can be, then padding with four variants, and center.
inline std::string side_sets() {
    std::string sets = "\n";
    for (int n = 0; n < 16; ++n)
        sets += fmt::format("<set mask=\"x{}x-{}1{}-x{}x\" tiles=\"{},{}\"/>\n", n & 1, n >> 1 & 1, n >> 2 & 1, n >> 3,
                            n % 4, n / 4);
    return sets + "<set mask=\"padding\" tiles=\"0,4;1,4;2,4;3,4\"/>\n<set mask=\"center\" tiles=\"0,5\"/>\n";
}

/// Tileset `a` is on line 1, its sets on lines 2 to 19, and `more` starts on line 21.
inline std::string rules_with(std::string_view more = R"(<Tileset id="b" copy="a" path="sheet"/>)") {
    return fmt::format("<Data><Tileset id=\"a\" path=\"sheet\">{}</Tileset>\n{}</Data>", side_sets(), more);
}

/// `area` is in cells.
inline Element& add_room(MapTree& tree, std::string_view name, CellRect area, std::string_view solids,
                         std::string_view bg = "") {
    Element& room = tree.root.ensure_child("levels").children.emplace_back(Element{"level"});
    room.set("name", name)
        .set("x", area.x * 8)
        .set("y", area.y * 8)
        .set("width", area.width * 8)
        .set("height", area.height * 8);
    room.ensure_child("solids").set("innerText", solids);
    room.ensure_child("bg").set("innerText", bg);
    return room;
}

inline Element& add_child(Element& parent, std::string_view group, std::string name) {
    return parent.ensure_child(group).children.emplace_back(Element{std::move(name)});
}

inline void add_filler(MapTree& tree, CellRect area) {
    add_child(tree.root, "Filler", "rect").set("x", area.x).set("y", area.y).set("w", area.width).set("h", area.height);
}

inline std::string solid_block(Size size, char id = 'a') {
    std::string text;
    for (int y = 0; y < size.height; ++y) text += (y > 0 ? "\n" : "") + std::string(size.width, id);
    return text;
}

/// Adds the usual files to those given.
inline Files mod_with(const MapTree& tree, Files files = {}) {
    files.emplace("Maps/test.bin", require(write_map_tree(tree)));
    files.emplace("Graphics/ForegroundTiles.xml", rules_with());
    files.emplace("Graphics/BackgroundTiles.xml", rules_with());
    files.emplace(gameplay + "tilesets/sheet.png", numbered_sheet());
    return files;
}

inline DocumentPtr open_in(Files files, std::string_view path = "Maps/test.bin", LoadOptions options = {}) {
    return require(Loader(std::move(options)).open(*File::in_memory(std::move(files)).find(path)));
}

inline DocumentPtr open_grid(const std::string& text, const std::string& rules = rules_with(), Files files = {}) {
    files.insert(
        {{"grid.txt", text}, {"Graphics/rules.xml", rules}, {gameplay + "tilesets/sheet.png", numbered_sheet()}});
    const File root = File::in_memory(std::move(files));
    return require(Loader({.rules = root.find("Graphics/rules.xml")}).open(*root.find("grid.txt")));
}

inline const Layer& layer_of(const Document& document, std::string_view name = "fg") {
    return *document.map().layer(require(document.map().find_layer(name)));
}

/// The mask of the pool that a cell gets, or "none".
inline std::string mask_at(const Document& document, Cell cell, std::string_view name = "fg") {
    const Layer& layer = layer_of(document, name);
    const TilePool* pool = LayerRules::of(layer)->pools(layer, CellRect::at(cell, {1, 1})).front();
    return pool ? pool->mask : "none";
}

}  // namespace tw::celeste::fixtures
