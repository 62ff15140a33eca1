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

MapFamily rpg_family(const File& folder) {
    MapFamily family{.name = "RPG Maker map",
                     .free_file = folder.child(free_name(folder, "")).child("Data").child("Map001.rvdata2"),
                     .size = {17, 13},
                     .advice =
                         "This starts a small VX Ace project with the example village's tiles, to edit and play "
                         "here. To add a map to your own game, open that game first.",
                     .endings = ".rvdata2 .rvdata .rxdata .json",
                     .model = "village"};
    for (const char* inner : {".", "Data", "www/data"}) {
        const std::optional<File> data = folder.find(inner);
        const std::vector<File> files = data && data->is_folder() ? data->children() : std::vector<File>{};
        const auto infos =
            std::ranges::find_if(files, [](const File& file) { return same_name(file.stem(), "MapInfos"); });
        if (infos == files.end()) continue;
        int last = 0;
        for (const File& file : files) last = std::max(last, rpg::map_id_of(file).value_or(0));
        family.free_file = data->child(rpg::map_file_name(last + 1, infos->extension()));
        family.advice = "It is listed last among the project's maps, and gets the first tileset.";
        break;
    }
    return family;
}

}  // namespace

}  // namespace families

std::vector<MapFamily> map_families(const File& folder) {
    using namespace families;
    return {{"Tiled map", free_file(folder, ".tmx"), {40, 30}, false, {}, ".tmx .tmj .json .world"},
            {"Celeste map", celeste_file(folder), {40, 23}, true, "It belongs in the folder Maps of a mod.", ".bin"},
            rpg_family(folder),
            {"LDtk project", free_file(folder, ".ldtk"), {32, 18}, true, {}, ".ldtk"},
            {"PICO-8 cart", free_file(folder, ".p8"), {128, 32}, true, {}, ".p8 .p8.png .p8.rom"},
            {"Digit map", free_file(folder, ".txt"), {32, 24}, false, {}, ".txt .map"}};
}

}  // namespace tw
