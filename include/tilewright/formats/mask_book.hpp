// The mask rules behind a layer, to show and to change, whatever format they came from.
//
//     const auto terrains = tw::list_terrain_rules(layer);
//     auto file = tw::edit_rule(layer, {.terrain = terrains[0].id, .mask = terrains[0].uncovered[0], .tiles = cells});
//     if (file) tw::require(tw::save_encoded({*file}));
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/core/output_file.hpp>
#include <tilewright/formats/document.hpp>

namespace tw {

struct RuleEntry {
    /// Rows with dashes between them: `1` connected, `0` not, `x` either, another letter a further condition.
    /// For the interior it is a name, such as `center`.
    std::string mask;
    std::vector<Cell> tiles;  ///< Columns and rows of the sheet.
    int line = 0;             ///< 0 for a part of the interior that is still to be given tiles.
    bool interior = false;
    bool never_fires = false;
    /// The terrain in which it is written, if that is another.
    std::optional<std::uint32_t> shared_from;
};

struct TerrainRules {
    std::uint32_t id = 0;  ///< As `CellRules::terrains` has it.
    std::string name;
    File file;
    int line = 0;
    SheetPtr sheet;
    Size tile_size;
    Size scan;                           ///< The size of its masks.
    std::vector<RuleEntry> rules;        ///< In the order in which they are tried; then the interior.
    std::vector<std::string> uncovered;  ///< Masks for the cases that no rule matches.
    std::size_t sharers = 0;             ///< How many other terrains a change `for_all` may reach.
};

/// Empty if the layer is not autotiled by a rule file that is at hand.
std::vector<TerrainRules> list_terrain_rules(const Layer& layer);

/// Whether it is autotiled by a rule file, at hand or not.
bool has_mask_rules(const Layer& layer);
/// The cell's `summary`, its `scan` of the cells around, the `winner`, and the `losers` with their reasons.
[[nodiscard]] Result<Properties> mask_verdict(const Layer& layer, Cell cell);
/// For each cell, the line of the rule that wins; as JSON, the sheet's cells that it chooses from.
[[nodiscard]] Result<> write_winning_masks(const Layer& layer, CellRect area, bool as_json, const ByteSink& sink);

struct RuleEdit {
    std::uint32_t terrain = 0;
    std::optional<std::size_t> rule;  ///< An index into its `rules`; with none, a rule is added.
    std::optional<std::string> mask;
    std::optional<std::vector<Cell>> tiles;  ///< An empty list removes the rule.
    /// Changes the rule where it is written, for all that share it. Otherwise the terrain gets rules of its own first.
    bool for_all = false;
};

/// These two give the rule file's new bytes, with its comments and layout kept. They write nothing.
[[nodiscard]] Result<EncodedFile> edit_rule(const Layer& layer, const RuleEdit& edit);
/// A terrain under a free id that shares the rules of `like`, on the sheet that the rule file would call `sheet`.
[[nodiscard]] Result<EncodedFile> add_terrain(const Layer& layer, std::uint32_t like, const std::string& sheet);

}  // namespace tw
