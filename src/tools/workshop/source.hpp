// Opening the autotiles of any kind of file.
#pragma once

#include <tilewright/tools/tileset_convert.hpp>

#include "rule_art.hpp"

namespace tw::workshop {

struct RuledSheet {
    celeste::TilesetRules rules;
    SheetPtr sheet;
};

/// A file and the tilesets chosen from it. It borrows the choice and the loader.
class Source {
public:
    Source(File file, const TilesetChoice& choice, Loader& loader);

    TilesetKind kind() const { return kind_; }
    /// The file, and the sheets of all its tilesets, chosen or not.
    std::vector<File> files() const;

    /// Of a rule file. Tilesets that were not asked for by id and lack their sheet are left out.
    std::vector<RuledSheet> ruled_sheets(Losses& losses) const;
    /// Of a Tiled file, with only the chosen Wang sets.
    TilesetPtr wang_tileset(Losses& losses) const;
    /// Of any kind: at least one. They may lack outlines.
    std::vector<TerrainArt> terrains(Losses& losses) const;

private:
    File file_;
    const TilesetChoice* choice_;
    Loader* loader_;
    TilesetKind kind_;
    celeste::RuleFile rule_file_;
    TilesetPtr tileset_;
};

}  // namespace tw::workshop
