// The rules behind a layer of a Celeste map or a character grid.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/celeste/rule_file.hpp>
#include <tilewright/world/cell_rules.hpp>

namespace tw::celeste {

/// A cell's value, and a terrain's id, is its character; air is 0.
class LayerRules : public CellRules {
public:
    /// Null for a layer of any other kind.
    static const LayerRules* of(const Layer& layer);

    virtual const RuleFile& rule_file() const = 0;
    /// None if the file was not to be had, so that plain rules stand in for it.
    virtual const std::optional<File>& source() const = 0;
    /// For one of the rule file's tilesets. It may be a stand-in.
    virtual SheetPtr sheet_of(const TilesetRules& tileset) const = 0;

    /// The pool of each cell, row after row; null for air, an undefined id, and where no rule matches.
    virtual std::vector<const TilePool*> pools(const Layer& layer, CellRect area) const = 0;
    /// The cell's surroundings, the rule that won, and why each of the others lost.
    virtual Properties verdict(const Layer& layer, Cell cell) const = 0;
};

}  // namespace tw::celeste
