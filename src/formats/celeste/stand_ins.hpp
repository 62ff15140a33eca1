// What is drawn when the game's own sheets, or its rule files, are not at hand.
#pragma once

#include <tilewright/formats/celeste/rule_file.hpp>
#include <tilewright/world/sheet.hpp>

#include "stock.hpp"

namespace tw::celeste {

/// One colour for each sheet; a background's is dark.
Color terrain_color(const TilesetRules& tileset, Depth depth);

/// A sheet in the tileset's own layout, with each cell drawn after the mask that uses it.
SheetPtr stand_in_sheet(const TilesetRules& tileset, Depth depth, std::string name, Finding problem);

/// Rules for every case, for the game's own ids and for these.
RuleFile stand_in_rules(std::string name, Depth depth, std::u32string_view ids);

}  // namespace tw::celeste
