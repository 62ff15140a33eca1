#include "checks.hpp"

#include <fmt/format.h>

#include "tile_art.hpp"

namespace tw::rpg {

namespace {

/// What the size should be, if it is wrong.
std::optional<std::string> better_size(const Game& game, const Slot& slot, Size size) {
    const int side = game.tile_side;
    const Size standard{slot.tiles.width * side, slot.tiles.height * side};
    if (game.engine != Engine::xp)
        return size == standard ? std::nullopt : std::optional(fmt::format("{}x{}", standard.width, standard.height));
    if (!slot.autotiles)
        return size.width == standard.width && size.height % side == 0 ? std::nullopt
                                                                       : std::optional("256 wide, in rows of 32");
    const bool strip = size.height == side && size.width % side == 0;
    const bool blocks = size.height == standard.height && size.width % standard.width == 0;
    return strip || blocks ? std::nullopt : std::optional("96x128 for each frame");
}

}  // namespace

TilesetFaults check_tileset(const Game& game, const TilesetRecord& record, Loader& loader) {
    const Place place{game.tilesets ? game.tilesets->file().display() : ""};
    const std::string title = fmt::format("tileset {} \"{}\"", record.id, record.name);
    TilesetFaults faults;
    Findings& findings = faults.findings;
    for (std::size_t i = 0; i < record.sheets.size(); ++i) {
        const std::string& name = record.sheets[i];
        if (name.empty()) continue;
        const Slot& slot = slots_of(game.engine)[i];
        const Result<SheetPtr> sheet = game.find_picture(loader, sheet_folder(game.engine, i), name);
        if (!sheet) {
            faults.damaged.push_back(sheet.error());
        } else if (!*sheet) {
            (game.may_be_stock(sheet_folder(game.engine, i), name) ? faults.stock : faults.missing).push_back(name);
        } else if (const Size size = (*sheet)->size(); const auto better = better_size(game, slot, size)) {
            findings.push_back({Severity::warning,
                                "sheet-size",
                                {(*sheet)->file()->display()},
                                fmt::format("this sheet is {}x{}, but one in slot {} should be {}", size.width,
                                            size.height, slot.name, *better),
                                "Tiles are cut at fixed places, so some may be shifted, blank or never shown."});
        }
    }
    if (const Traits empty = record.traits_of(0); empty.pass == pass::ground) {
        const bool xp = game.engine == Engine::xp;
        findings.push_back(
            {Severity::warning, "tile-0-star", place,
             fmt::format("in {}, tile 0 lacks its {}, so an empty top layer decides passage and {}", title,
                         xp ? "priority" : "star", empty.blocked ? "blocks the way" : "walls can be walked through"),
             fmt::format("Run: tilewright tileset set \"{}\" --id {} --tile 0 {}", place.file, record.id,
                         xp ? "--priority 5" : "--passage star")});
    }
    return faults;
}

}  // namespace tw::rpg
