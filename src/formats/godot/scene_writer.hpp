// Maps as the text of scenes.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "../export/lowering.hpp"
#include "node_tree.hpp"
#include "tile_set_writer.hpp"

namespace tw::godot {

exporting::Dialect dialect();
/// Godot has no oblique grid, so on one the tiles become sprites.
exporting::Lowered lower_for_godot(Map map, exporting::Lowering& lowering);

/// Keeps the TileSets of one export, inside their scene or in files of their own.
class TileSets {
public:
    /// With `as_files`, scenes whose TileSets would be equal share one.
    TileSets(exporting::SheetFiles& sheets, Losses& losses, bool as_files)
        : sheets_(&sheets), losses_(&losses), as_files_(as_files) {}

    /// It lasts as long as this does.
    TileSetWriter& writer_for(const Grid& grid, const std::vector<TilesetSlot>& slots, const std::string& name);
    /// Once all of the scene's cells have their values.
    std::string reference(const TileSetWriter& writer, ResourceList& resources) const;
    std::vector<Companion> files() const;

private:
    struct Entry {
        TileSetWriter writer;
        std::string path;
    };

    exporting::SheetFiles* sheets_;
    Losses* losses_;
    bool as_files_;
    std::map<TilesetPtr, std::vector<Atlas>> atlases_;
    std::map<std::string, Entry> by_text_;
    UniqueNames names_;
};

std::string scene_text(const exporting::Lowered& lowered, const std::string& name, TileSets& tile_sets,
                       exporting::SheetFiles& sheets, Losses& losses);

}  // namespace tw::godot
