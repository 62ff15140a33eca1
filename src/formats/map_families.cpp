#include <algorithm>

#include <fmt/format.h>

#include <tilewright/formats/blank.hpp>

#include "rpgmaker/game.hpp"

namespace tw {

namespace families {

namespace {

std::string free_name(const File& folder, std::string_view ending) {
    std::string name = fmt::format("untitled{}", ending);
    for (int number = 2; folder.find(name); ++number) name = fmt::format("untitled-{}{}", number, ending);
    return name;
}

File free_file(const File& folder, std::string_view ending) { return folder.child(free_name(folder, ending)); }

/// Outside a mod it starts one.
File celeste_file(const File& folder) {
    for (File above = folder; !above.is_top(); above = above.parent())
        if (same_name(above.name(), "Maps")) return free_file(folder, ".bin");
    const std::string mod = free_name(folder, "");
    return folder.child(mod).child("Maps").child(mod + ".bin");
}

File rpg_file(const File& folder) {
    std::string extension = ".json";
    int last = 0;
    for (const File& file : folder.children()) {
        if (same_name(file.stem(), "MapInfos")) extension = file.extension();
        last = std::max(last, rpg::map_id_of(file).value_or(0));
    }
    return folder.child(rpg::map_file_name(last + 1, extension));
}

}  // namespace

}  // namespace families

std::vector<MapFamily> map_families(const File& folder) {
    using namespace families;
    return {{"Tiled map", free_file(folder, ".tmx"), {40, 30}, false},
            {"Celeste map", celeste_file(folder), {40, 23}, true, "It belongs in the folder Maps of a mod."},
            {"RPG Maker map",
             rpg_file(folder),
             {17, 13},
             true,
             "It is named like Map002, and lies in a project's data folder. Open one of that project's maps first."},
            {"LDtk project", free_file(folder, ".ldtk"), {32, 18}},
            {"PICO-8 cart", free_file(folder, ".p8"), {128, 32}},
            {"Digit map", free_file(folder, ".txt"), {32, 24}, false}};
}

}  // namespace tw
