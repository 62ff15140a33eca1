// A small project for any of the RPG Makers, written from one description.
#pragma once

#include <map>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/tileset_list.hpp>

#include "formats/rpgmaker/data_file.hpp"
#include "formats/rpgmaker/engine.hpp"
#include "support/support.hpp"

namespace tw::rpg {

inline const auto all_engines = testing::Values(Engine::xp, Engine::vx, Engine::vx_ace, Engine::mv);

/// The id of a shape of the nth autotile on sheet A1, A2, A3 or A4.
constexpr std::uint32_t autotile(int sheet, int kind, int shape = 0) {
    return std::array{2048, 2816, 4352, 5888}[sheet - 1] + 48 * kind + shape;
}

/// In the sheets, each quarter tile has a colour that says where it is.
constexpr Color quarter_color(int slot, Cell at) {
    return {static_cast<std::uint8_t>(at.x), static_cast<std::uint8_t>(at.y), static_cast<std::uint8_t>(slot), 255};
}

struct Sketch {
    explicit Sketch(Engine made_for, Size cells = {6, 5});

    std::uint32_t& at(int plane, Cell cell) { return data[(plane * size.height + cell.y) * size.width + cell.x]; }
    /// A page's `condition` and `graphic` go by those names for every engine.
    void add_event(Cell cell, List pages);
    std::string path(std::string_view stem) const;

    std::map<std::string, std::string> files() const;
    /// From memory, with `extra` files over the sketch's own.
    Result<DocumentPtr> try_open(std::string_view stem = "Map001", LoadOptions options = {}) const;
    DocumentPtr open(std::string_view stem = "Map001") const { return require(try_open(stem)); }
    /// Makes what the document encodes part of `extra`, and gives the files' names.
    std::vector<std::string> keep(const Document& document);

    Engine engine;
    Size size;
    bool has_art = false;
    std::vector<std::uint32_t> data;
    std::vector<std::uint32_t> flags;
    std::vector<std::uint32_t> priorities;
    Properties map_fields;
    Properties tileset_fields;
    Properties system_fields;
    List events;
    std::map<std::string, std::string> extra;  ///< Empty bytes leave a file out.
};

/// In memory, as one step.
Result<> change_tileset(Document& list, int id, const TilesetChange& change);

Value command(int code, List parameters, int indent = 0);
const CellLayer& layer_named(const Map& map, std::string_view name);

}  // namespace tw::rpg
