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
    TileRules(std::optional<TileStyle> style, AutoLayers covered)
        : FeedingRules(std::move(covered)), style_(std::move(style)) {}

    std::string spell(std::uint32_t authored) const override {
        return spell_tile({authored}, style_ ? style_->atlas.first_id : 0);
    }

    std::optional<std::uint32_t> parse(std::string_view text) const override {
        if (text == "-") return 0;
        const auto strip = [&](char letter) {
            const bool has_it = text.ends_with(letter);
            text.remove_suffix(has_it ? 1 : 0);
            return has_it;
        };
        const int flips_y = strip('y') ? 2 : 0;
        const int flips = flips_y | (strip('x') ? 1 : 0);
        const std::optional<std::uint32_t> id = parse_number<std::uint32_t>(text);
        if (!id || *id >= Tile::id_mask / 2) return std::nullopt;
        return flipped({*id + (style_ ? style_->atlas.first_id : 1)}, flips).bits;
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
        for (const Cell cell : changed)
            writer.set_value(layer, cell, style_->pile(*cells.piles, 0, cells.tiles.at(cell)));
    }

    List verdicts(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/) const override { return {}; }

private:
    std::optional<TileStyle> style_;
};

}  // namespace

Tile ValueColors::swatch(std::uint32_t value) const {
    const auto found = swatches.find(value);
    return found == swatches.end() ? Tile{} : found->second;
}

std::shared_ptr<const CellRules> int_grid_rules(ValueColors colors, AutoLayers readers) {
    return std::make_shared<IntGridRules>(std::move(colors), std::move(readers));
}

std::shared_ptr<const CellRules> tile_rules(std::optional<TileStyle> style, AutoLayers covered) {
    return std::make_shared<TileRules>(std::move(style), std::move(covered));
}

std::shared_ptr<const CellRules> auto_tile_rules(std::shared_ptr<const AutoLayer> layer) {
    return std::make_shared<FeedingRules>(AutoLayers{std::move(layer)});
}

}  // namespace tw::ldtk
