// Why a cell shows what it does.
#include <fmt/format.h>

#include "rule_syntax.hpp"
#include "terrain_layer.hpp"

namespace tw::celeste {

namespace {

/// One cell, its surroundings, and the pool that it got.
struct Trial {
    Trial(const TerrainLayer& rules, const Layer& layer, Cell at)
        : set(rules.terrain_set()),
          cell(at),
          characters(rules.layout().surrounded(layer.cells()->values, rules.depth(),
                                               CellRect::at(at, {1, 1}).grown(set.tiler().reach()))) {
        if (!rules.layout().bounds.contains(cell) || characters.at(cell) == 0) return;
        id = characters.at(cell);
        rules.read_block(characters, CellRect::at(cell, {1, 1}), block);
        rules.choose_pools(block);
        tileset = set.tileset_of(block.grid().at(cell));
        pool = set.pool_of(block.grid().at(cell), block.pools.front());
    }

    TerrainId terrain_at(Cell offset) const { return block.grid().at(cell + offset); }

    char32_t character_at(Cell offset) const {
        const CellRect window = block.window;
        const char32_t character = characters.at({std::clamp(cell.x + offset.x, window.x, window.right() - 1),
                                                  std::clamp(cell.y + offset.y, window.y, window.bottom() - 1)});
        return character == 0 ? U'0' : character;
    }

    bool is_interior() const { return pool && pool >= tileset->pools.data() + tileset->terrain.rules.size(); }

    const TerrainSet& set;
    Cell cell;
    Characters characters;
    char32_t id = 0;
    Block block;
    const TilesetRules* tileset = nullptr;
    const TilePool* pool = nullptr;
};

std::string direction_name(Cell offset) {
    const auto steps = [](int count, std::string_view way) {
        return std::abs(count) > 1 ? fmt::format("{} {}", std::abs(count), way) : std::string(way);
    };
    const std::string across = steps(offset.x, offset.x < 0 ? "left" : "right");
    const std::string along = steps(offset.y, offset.y < 0 ? "above" : "below");
    if (offset == Cell{}) return "the cell itself";
    return offset.x == 0 ? along : offset.y == 0 ? across : along + " " + across;
}

std::string why_not(const Trial& trial, const TilePool& rule) {
    if (trial.is_interior()) return "not tried: all of the scan is connected";
    const MaskTerrain& terrain = trial.tileset->terrain;
    const std::string symbols = mask_symbols(rule.mask);
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        const Cell offset = terrain.offset_of(i);
        const TerrainId neighbour = trial.terrain_at(offset);
        if (terrain.passes(symbols[i], trial.tileset->self, neighbour)) continue;
        const bool ignored = neighbour != 0 && symbols[i] == '1';
        return fmt::format("{} is {}{}, but the mask has {}", direction_name(offset),
                           neighbour == 0 ? "air" : quoted(trial.character_at(offset)), ignored ? " (ignored)" : "",
                           symbols[i]);
    }
    if (rule.rank == trial.pool->rank) return "matches too, and loses the tie in the game's sort";
    return "matches too, but is less specific and so is tried later";
}

std::string summary(const Trial& trial) {
    const RuleFile& file = trial.set.rules();
    if (trial.id == 0) return "air";
    if (!trial.tileset) return fmt::format("{} has no Tileset, so the game draws a placeholder", quoted(trial.id));
    if (!trial.set.source().file)
        return fmt::format("{}: drawn without its rules, since {} is missing", quoted(trial.id), file.name);
    const std::string where = trial.set.source().file->name();
    if (!trial.pool)
        return fmt::format("{}: no rule matches, so the tile is invisible ({}:{})", quoted(trial.id), where,
                           trial.tileset->line);
    if (trial.pool->tiles.empty())
        return fmt::format("{}: {} has no tiles ({}:{})", quoted(trial.id), trial.pool->mask, where,
                           trial.tileset->line);
    return fmt::format("{}: {} ({}:{}{})", quoted(trial.id), trial.pool->mask, where, trial.pool->line,
                       trial.pool->copied ? ", copied from " + quoted(*trial.tileset->copy) : "");
}

}  // namespace

std::string TerrainLayer::explain(const Map& /*map*/, const Layer& layer, Cell cell) const {
    const Trial trial(*this, layer, cell);
    return trial.id == 0 ? "" : summary(trial);
}

Properties TerrainLayer::verdict(const Layer& layer, Cell cell) const {
    const Trial trial(*this, layer, cell);
    Properties verdict{{"id", spell(trial.id)}, {"summary", summary(trial)}};
    if (!trial.tileset || !source()) return verdict;

    const MaskTerrain& terrain = trial.tileset->terrain;
    std::vector<std::string> rows(terrain.scan.height);
    for (std::size_t i = 0; std::cmp_less(i, terrain.scan.area()); ++i)
        rows[i / terrain.scan.width] += to_utf8(trial.character_at(terrain.offset_of(i)));
    set(verdict, "file", rule_file().name);
    set(verdict, "scan", List(rows.begin(), rows.end()));

    const auto describe = [](const TilePool& pool) { return Properties{{"mask", pool.mask}, {"line", pool.line}}; };
    Properties winner = trial.pool ? describe(*trial.pool) : Properties{};
    if (trial.pool) set(winner, "tiles", tiles_text(trial.pool->tiles));
    set(verdict, "winner", trial.pool ? Value(std::move(winner)) : Value());
    List losers;
    for (const TilePool& rule : std::span(trial.tileset->pools).first(terrain.rules.size())) {
        if (&rule == trial.pool) continue;
        Properties loser = describe(rule);
        set(loser, "reason", why_not(trial, rule));
        losers.emplace_back(std::move(loser));
    }
    set(verdict, "losers", std::move(losers));
    return verdict;
}

}  // namespace tw::celeste
