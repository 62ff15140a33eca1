#include "../format.hpp"

#include <fmt/format.h>

#include "additions.hpp"
#include "document.hpp"

namespace tw::ldtk {

namespace {

/// LDtk keeps the levels of `game.ldtk` in the folder `game` beside it.
File project_of(const File& level) {
    const File folder = level.parent();
    for (const char* extension : {".ldtk", ".json"})
        if (const auto project = folder.parent().find(folder.name() + extension)) return *project;
    refuse("missing-file", {level.display()},
           fmt::format("this level's project, {}.ldtk, is not beside its folder", folder.name()),
           "A level file cannot be drawn without the project that defines its tilesets.");
}

Recognised recognise_ldtk(const Probe& probe) {
    if (probe.extension == ".ldtk") return Recognised::map;
    if (probe.extension == ".ldtkl") return Recognised::companion;
    // Projects of early versions are named .json, and the earliest call the editor LEd.
    const std::string_view header = probe.start.substr(0, 200);
    const bool is_project = header.contains("\"LDtk Project JSON\"") || header.contains("\"LEd Project JSON\"");
    return probe.extension == ".json" && is_project ? Recognised::map : Recognised::no;
}

DocumentPtr open_ldtk(const File& file, std::string bytes, Loader& loader) {
    if (file.extension() == ".ldtkl")
        return std::make_unique<LdtkDocument>(file, std::move(bytes), project_of(file), loader);
    return std::make_unique<LdtkDocument>(file, std::move(bytes), loader);
}

/// One level, walls to paint it with, and a player to put in it.
std::vector<EncodedFile> blank_ldtk(const BlankMap& wanted, Loader& loader) {
    if (wanted.file.extension() != ".ldtk") return {};
    const Size cell = wanted.cell.value_or(Size{16, 16});
    if (cell.width != cell.height || cell.width < 1 || cell.width > 1024)
        refuse("bad-value", {}, "LDtk's cells are square, and 1 to 1024 pixels wide");
    const Vec2 pixels = to_vec2({wanted.size.width, wanted.size.height}) * cell.width;
    if (wanted.size.empty() || std::max(pixels.x, pixels.y) > most_pixels)
        refuse("bad-value", {},
               fmt::format("a level needs at least one cell, and at most {} pixels to a side", most_pixels));

    Record root = blank_record(kinds::project);
    root.set("iid", fresh_iid()).set("dummyWorldIid", fresh_iid());
    for (const char* name : {"defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"})
        root.set(name, cell.width);
    root.set("defaultLevelWidth", plain_number(pixels.x)).set("defaultLevelHeight", plain_number(pixels.y));
    const Schema plain;
    Draft draft(plain, root);
    add_record(draft, {}, {&kinds::layer_def, "Entities", "Entities"});
    const Address walls = add_record(draft, {}, {&kinds::layer_def, "IntGrid", "Collisions"});
    draft.set(walls / draft.at(walls).children().front(), "identifier", "wall");
    draft.reorder(walls, 1);
    add_record(draft, {}, {&kinds::entity_def, {}, "Player"});
    add_record(draft, {}, {&kinds::level, {}, wanted.name, Vec2{}, pixels});
    return {{wanted.file, spell_project(draft.at({}), wanted.file, loader), {}, EncodedFile::Fate::created}};
}

}  // namespace

}  // namespace tw::ldtk

namespace tw {

Format ldtk_format() { return {.recognise = ldtk::recognise_ldtk, .open = ldtk::open_ldtk, .blank = ldtk::blank_ldtk}; }

}  // namespace tw
