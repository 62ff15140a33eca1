#include "layer_rules.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tw::ldtk {

namespace {

/// For a layer that has a say in auto layers.
class FeedingRules : public CellRules {
public:
    explicit FeedingRules(AutoLayers fed) : fed_(std::move(fed)) {}

    Result<> admit(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/,
                   std::uint32_t /*authored*/) const override {
        for (const auto& fed : fed_)
            if (const std::optional<Finding>& fault = fed->tiler().list->fault) return std::unexpected(*fault);
        return {};
    }

    void derive(MapWriter& writer, LayerId /*layer*/, std::span<const Cell> changed) const override {
        for (const auto& fed : fed_) fed->refresh(writer, changed);
    }

    List verdicts(const Map& map, const Layer& /*layer*/, Cell cell) const override {
        List all;
        for (const auto& fed : fed_) all.emplace_back(fed->verdict(map, cell));
        return all;
    }

    std::string explain(const Map& map, const Layer& layer, Cell cell) const override {
        std::string line;
        for (const Value& verdict : verdicts(map, layer, cell)) {
            const auto text = [&](std::string_view name) {
                return *find(*verdict.get<Properties>(), name)->get<std::string>();
            };
            line += fmt::format("{}{}: {}", line.empty() ? "" : ". ", text("layer"), text("summary"));
        }
        return line;
    }

private:
    AutoLayers fed_;
};

class IntGridRules final : public FeedingRules {
public:
    IntGridRules(ValueColors colors, AutoLayers readers)
        : FeedingRules(std::move(readers)), colors_(std::move(colors)) {}

    Result<> admit(const Map& map, const Layer& layer, Cell cell, std::uint32_t authored) const override {
        if (authored == 0 || layer.cells()->kind_of(authored)) return FeedingRules::admit(map, layer, cell, authored);
        std::vector<std::string> values;
        for (const ValueKind& kind : layer.cells()->legend) {
            const std::string number = std::to_string(kind.value);
            values.push_back(kind.name == number ? number : fmt::format("{} ({})", number, kind.name));
        }
        return fail("unknown-value", {}, fmt::format("layer {} does not define the value {}", layer.name, authored),
                    fmt::format("Its values are: {}.", listed(values, 60)));
    }

    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override {
        FeedingRules::derive(writer, layer, changed);
        if (!writer.map().layer(colors_.layer)) return;
        const CellLayer& cells = *writer.map().layer(layer)->cells();
        for (const Cell cell : changed) writer.set_tile(colors_.layer, cell, colors_.swatch(cells.values.at(cell)));
    }

    std::vector<Terrain> terrains(const Map& /*map*/, const Layer& layer) const override {
        std::vector<Terrain> all;
        for (const ValueKind& kind : layer.cells()->legend)
            all.push_back({kind.value, kind.name, colors_.swatch(kind.value)});
        return all;
    }

    Result<> paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                           std::optional<std::uint32_t> terrain) const override {
        return attempt([&] {
            require(admit(writer.map(), *writer.map().layer(layer), {}, terrain.value_or(0)));
            for (const Cell cell : cells) writer.set_value(layer, cell, terrain.value_or(0));
            derive(writer, layer, cells);
        });
    }

    std::optional<std::uint32_t> terrain_at(const Map& /*map*/, const Layer& layer, Cell cell) const override {
        const std::uint32_t value = layer.cells()->values.at(cell);
        return value == 0 ? std::nullopt : std::optional(value);
    }

private:
    ValueColors colors_;
};

class TileRules final : public FeedingRules {
public:
    TileRules(std::optional<TileStyle> style, const CellLayer& as_read, AutoLayers covered)
        : FeedingRules(std::move(covered)),
          style_(std::move(style)),
          stored_tiles_(as_read.piles ? as_read.tiles : CellStore<Tile>()),
          stored_piles_(as_read.values) {}

    std::string spell(std::uint32_t authored) const override { return spell_tile({authored}, first_id()); }

    std::optional<std::uint32_t> parse(std::string_view text) const override {
        return parse_tile(text, first_id()).transform([](Tile tile) { return tile.bits; });
    }

    Result<> admit(const Map& map, const Layer& layer, Cell cell, std::uint32_t authored) const override {
        const Tile tile{authored};
        if (tile.empty()) return FeedingRules::admit(map, layer, cell, authored);
        if (!style_) return fail("unknown-tileset", {}, fmt::format("layer {} has no tileset", layer.name));
        const Tileset& tileset = *style_->atlas.tileset;
        if (tile.id() - style_->atlas.first_id >= tileset.count())
            return fail("unknown-tile", {},
                        fmt::format("layer {} takes only the tiles of {}, 0 to {}", layer.name, tileset.name,
                                    std::int64_t{tileset.count()} - 1));
        if ((tile.flips() & ~(Tile::flip_x | Tile::flip_y)) != 0)
            return fail("unknown-tile", {}, "LDtk can mirror a tile, but not turn it");
        return FeedingRules::admit(map, layer, cell, authored);
    }

    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override {
        FeedingRules::derive(writer, layer, changed);
        const CellLayer& cells = *writer.map().layer(layer)->cells();
        if (!cells.piles) return;
        for (const Cell cell : changed) {
            const Tile tile = cells.tiles.at(cell);
            writer.set_value(
                layer, cell,
                tile == stored_tiles_.at(cell) ? stored_piles_.at(cell) : style_->pile(*cells.piles, 0, tile));
        }
    }

    List verdicts(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/) const override { return {}; }

private:
    std::uint32_t first_id() const { return style_ ? style_->atlas.first_id : 1; }

    std::optional<TileStyle> style_;
    CellStore<Tile> stored_tiles_;
    CellStore<std::uint32_t> stored_piles_;
};

}  // namespace

Tile ValueColors::swatch(std::uint32_t value) const {
    const auto found = swatches.find(value);
    return found == swatches.end() ? Tile{} : found->second;
}

std::shared_ptr<const CellRules> int_grid_rules(ValueColors colors, AutoLayers readers) {
    return std::make_shared<IntGridRules>(std::move(colors), std::move(readers));
}

std::shared_ptr<const CellRules> tile_rules(std::optional<TileStyle> style, const CellLayer& as_read,
                                            AutoLayers covered) {
    return std::make_shared<TileRules>(std::move(style), as_read, std::move(covered));
}

std::shared_ptr<const CellRules> auto_tile_rules(std::shared_ptr<const AutoLayer> layer) {
    return std::make_shared<FeedingRules>(AutoLayers{std::move(layer)});
}

}  // namespace tw::ldtk
