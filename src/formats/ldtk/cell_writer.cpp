#include "cell_writer.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/core/limits.hpp>

namespace tw::ldtk {

/// A tile's text, and where it goes in its list.
struct TileLine {
    std::pair<std::int64_t, std::int64_t> order;
    std::string text;
};

namespace {

/// As LDtk breaks the lines of `intGridCsv`.
constexpr std::size_t values_to_a_line = 35;

std::string outline_of(const Members& members, const Site& site) {
    Properties level = members.of(*site.level, site);
    List layers;
    for (const Record& layer : site.level->children()) {
        Properties own = members.of(layer, site);
        if (!definition(members.project(), kinds::layer_def, layer["layerDefUid"])) set(own, "__type", "Entities");
        layers.emplace_back(std::move(own));
    }
    set(level, "layerInstances", std::move(layers));
    return to_json(level);
}

std::vector<std::string> value_lines(const Numbers& cells, Size size) {
    std::vector<std::uint32_t> values(size.area());
    for (int y = 0; y < size.height; ++y)
        cells.read_row({0, y}, std::span(values).subspan(static_cast<std::size_t>(y) * size.width, size.width));
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < values.size(); at += values_to_a_line)
        lines.push_back(
            fmt::to_string(fmt::join(std::span(values).subspan(at) | std::views::take(values_to_a_line), ",")));
    return lines;
}

/// The cells of a layer of tiles as if its tileset's numbers began at 1.
Numbers from_one(const Record& layer) { return renumbered(layer.cells(), 1 - whole(layer, first_tile, 1)); }

/// From the bottom, numbered from 1.
std::vector<Tile> stack_at(const Record& layer, const Numbers& cells, Cell cell) {
    const Tile top{cells.at(cell)};
    if (top.empty()) return {};
    std::vector<Tile> stack = parse_stack(layer.text(stack_name(cell)));
    return !stack.empty() && stack.back() == top ? stack : std::vector{top};
}

/// What the rules read in one version of a level.
class RecordGround {
public:
    RecordGround(const Record& source, const Record* cover) : ground_{{}, &source.cells()} {
        if (!cover) return;
        cover->cells().for_each([&](Cell cell, std::uint32_t /*number*/) { covered_.set(cell, {1}); });
        ground_.cover = &covered_;
    }
    RecordGround(const RecordGround&) = delete;
    RecordGround& operator=(const RecordGround&) = delete;

    const Ground& operator*() const { return ground_; }

    std::vector<Cell> differences(const RecordGround& other) const {
        std::vector<Cell> cells = ground_.values->differences(*other.ground_.values);
        cells.append_range(covered_.differences(other.covered_));
        return cells;
    }

private:
    CellStore<Tile> covered_;
    Ground ground_;
};

RecordGround ground_in(const Record& level, const Wiring& wiring) {
    const std::span<const Record> layers = level.children();
    return {layers[wiring.source], wiring.cover ? &layers[*wiring.cover] : nullptr};
}

std::vector<std::string> in_order(std::vector<TileLine> lines) {
    std::ranges::stable_sort(lines, {}, &TileLine::order);
    return lines | std::views::as_rvalue | std::views::transform([](TileLine line) { return std::move(line.text); }) |
           std::ranges::to<std::vector>();
}

bool cuts_alike(const Art::Atlas* a, const Art::Atlas* b) {
    if (!a || !b) return a == b;
    return a->tileset->cutting == b->tileset->cutting && a->tileset->tile_size == b->tileset->tile_size &&
           (!a->opaque_tiles || !b->opaque_tiles || *a->opaque_tiles == *b->opaque_tiles);
}

}  // namespace

/// Spells the tiles of one layer.
class CellWriter::Lines {
public:
    Lines(const LayerInstance& instance, const Art& art, const JsonLayout& layout, Version version)
        : instance_(&instance),
          atlas_(art.atlas(instance.tileset.value_or(-1))),
          is_spaced_(!layout.is_one_line()),
          version_(version) {}

    const Art::Atlas* atlas() const { return atlas_; }
    std::int64_t number_of(Cell cell) const { return cell.x + std::int64_t{cell.y} * instance_->size.width; }

    TileLine auto_tile(const AutoTile& tile, const RuleList& list) const {
        const Rule& rule = list.rules[tile.rule];
        const std::int64_t number = number_of(tile.cell);
        return {{rank_of_rule(tile.rule), number},
                spell(tile.at, tile.id, tile.flips, fmt::format("{},{}", rule.uid, number), rule.alpha)};
    }

    void add_stack(const Record& layer, const Numbers& cells, Cell cell, std::vector<TileLine>& lines) const {
        if (!atlas_ || !CellRect::at({}, instance_->size).contains(cell)) return;
        for (const Tile tile : stack_at(layer, cells, cell))
            lines.push_back({{0, number_of(cell)},
                             spell(Point{cell.x, cell.y} * instance_->grid, static_cast<int>(tile.id()) - 1,
                                   flips_of(tile), std::to_string(number_of(cell)), 1)});
    }

    std::vector<std::string> all_stacks(const Record& layer) const {
        const Numbers cells = from_one(layer);
        std::vector<TileLine> lines;
        cells.for_each([&](Cell cell, std::uint32_t /*number*/) { add_stack(layer, cells, cell, lines); });
        return in_order(std::move(lines));
    }

private:
    std::string spell(Point at, int id, int flips, const std::string& origin, double alpha) const {
        const Tileset::Cutting& cutting = atlas_->tileset->cutting;
        const int columns = std::max(cutting.columns, 1);
        const std::int64_t step = atlas_->tileset->tile_size.width + cutting.spacing;
        std::string text =
            fmt::format(R"({{ "px": [{},{}], "src": [{},{}], "f": {}, "t": {}, "d": [{}]{} }})", at.x, at.y,
                        cutting.margin + id % columns * step, cutting.margin + id / columns * step, flips, id, origin,
                        version_ >= Version{1, 3, 1} ? fmt::format(R"(, "a": {})", alpha) : "");
        if (!is_spaced_) std::erase(text, ' ');
        return text;
    }

    const LayerInstance* instance_;
    const Art::Atlas* atlas_;
    bool is_spaced_;
    Version version_;
};

Edition::Edition(const Record& project, const File& file, Loader& loader)
    : json(to_json(Members(project).of_definition(project)), file.display()),
      definitions(json.root()),
      art(json.root(), file, loader, map) {}

CellWriter::CellWriter(const Members& members, const Site& site, const Definitions& definitions, const Art& art)
    : level_(site.level),
      definitions_(&definitions),
      art_(&art),
      outline_(outline_of(members, site), std::string(site.level->text("identifier"))) {
    std::int64_t cells = 0;
    for (const Json layer : outline_.root()["layerInstances"])
        cells += instances_.emplace_back(layer, definitions, area_of(*level_).size()).size.area();
    if (cells > limits::map_cells)
        refuse("too-large", {}, fmt::format("{} has more cells than can be held", title_of(*level_)));
}

std::vector<std::string> CellWriter::all_auto_tiles(const Wiring& wiring, const Lines& lines) const {
    const Tiler& tiler = wiring.tiler;
    if (tiler.list->fault) refuse(*tiler.list->fault);
    std::vector<std::string> all;
    tiler.run(*ground_in(*level_, wiring), tiler.cells()).for_each([&](const AutoTile& tile) {
        all.push_back(lines.auto_tile(tile, *tiler.list).text);
    });
    return all;
}

void CellWriter::fill(const Record& layer, const JsonLayout& layout, Properties& members) const {
    const LayerInstance& instance = instances_[index_of(layer)];
    if (!instance.definition->json)
        refuse("cannot-save", {}, fmt::format("the project does not define {}", title_of(layer)),
               "Merge or copy its definition first.");
    const Lines lines(instance, *art_, layout, definitions_->version);
    const auto put = [&](std::string_view name, const std::vector<std::string>& texts) {
        *std::ranges::find(members, name, &Property::name) = {std::string(name), List(texts.begin(), texts.end()),
                                                              std::string(json_lines)};
    };
    if (instance.type == LayerType::int_grid) put("intGridCsv", value_lines(layer.cells(), instance.size));
    if (instance.type == LayerType::tiles) put("gridTiles", lines.all_stacks(layer));
    if (const auto wiring = wiring_of(instances_, index_of(layer), outline_.root(), *definitions_, *art_))
        put("autoLayerTiles", all_auto_tiles(*wiring, lines));
}

void CellWriter::update(const Record& layer, const Former& former, JsonPatcher& patcher) const {
    const LayerType type = instances_[index_of(layer)].type;
    if (type != former.shown->instance.type) {
        if (layer.cells() == former.layer->cells()) return;
        refuse("cannot-save", former.shown->instance.json.place(),
               fmt::format("the project does not define {} as the level has it", title_of(layer)));
    }
    if (type == LayerType::int_grid) update_values(layer, former, patcher);
    if (type == LayerType::tiles) update_grid_tiles(layer, former, patcher);
    if (type == LayerType::int_grid || type == LayerType::auto_layer) update_auto_tiles(layer, former, patcher);
}

namespace {

/// The list that is about to change.
Json list_to_change(const ShownLayer& shown, std::string_view name, Version version) {
    const Json list = shown.instance.json[name];
    if (version < Version{0, 8, 0} || list.is_missing())
        refuse("cannot-save", shown.instance.json.place(),
               fmt::format("layer {} is written in an early or incomplete way, in which its cells cannot be changed",
                           shown.instance.name),
               "Open the project in LDtk and save it once.");
    return list;
}

}  // namespace

void CellWriter::update_values(const Record& layer, const Former& former, JsonPatcher& patcher) const {
    const Size size = instances_[index_of(layer)].size;
    const std::vector<Cell> changed = layer.cells().differences(former.layer->cells());
    const bool is_resized = size != former.shown->instance.size;
    if (changed.empty() && !is_resized) return;
    const Json csv = list_to_change(*former.shown, "intGridCsv", definitions_->version);
    if (const Json old = former.shown->instance.json["intGrid"]; !old.empty()) {
        std::vector<std::string> entries;
        for (const Cell cell : layer.cells().differences({}))
            entries.push_back(patcher.spell_item(
                old, Properties{{"coordId", cell.x + cell.y * size.width}, {"v", layer.cells().at(cell) - 1}}));
        patcher.set_lines(old, entries);
    }
    if (is_resized || std::cmp_not_equal(csv.size(), size.area())) {
        patcher.splicer().replace(
            csv.span(), patcher.layout().spell_lines(value_lines(layer.cells(), size), patcher.margin_of(csv)));
        return;
    }
    const std::string_view source = csv.source();
    std::string text;
    std::size_t copied = 0;
    std::size_t at = 1;
    std::int64_t number = 0;
    for (const Cell cell : changed) {
        if (!CellRect::at({}, size).contains(cell)) continue;
        for (const std::int64_t wanted = cell.x + std::int64_t{cell.y} * size.width; number < wanted; ++at)
            number += source[at] == ',' ? 1 : 0;
        const std::size_t start = source.find_first_not_of(" \t\r\n", at);
        text.append(source.substr(copied, start - copied)).append(std::to_string(layer.cells().at(cell)));
        copied = source.find_first_of(", \t\r\n]", start);
    }
    patcher.splicer().replace(csv.span(), text.append(source.substr(copied)));
}

void CellWriter::update_grid_tiles(const Record& layer, const Former& former, JsonPatcher& patcher) const {
    const LayerInstance& instance = instances_[index_of(layer)];
    const LayerInstance& old = former.shown->instance;
    const Lines lines(instance, *art_, patcher.layout(), definitions_->version);
    const bool is_recut = instance.size.width != old.size.width || instance.grid != old.grid ||
                          !cuts_alike(lines.atlas(), former.art->atlas(old.tileset.value_or(-1)));
    if (!is_recut && layer == *former.layer) return;
    const Numbers cells = from_one(layer);
    const Numbers old_cells = from_one(*former.layer);
    auto changed = cells.differences(old_cells) | std::ranges::to<std::set>();
    for (const Record* version : {&layer, former.layer})
        for (const Property& field : version->fields())
            if (const auto cell = stacked_cell(field.name);
                cell && stack_at(layer, cells, *cell) != stack_at(*former.layer, old_cells, *cell))
                changed.insert(*cell);
    if (changed.empty() && (!is_recut || old.json["gridTiles"].empty())) return;

    const Json list = list_to_change(*former.shown, "gridTiles", definitions_->version);
    if (!former.art->atlas(old.tileset.value_or(-1)) && !list.empty())
        refuse(
            "unknown-tileset", list.place(),
            fmt::format("the tiles of layer {} would be lost, as the project does not define their tileset", old.name));
    if (is_recut) return patcher.set_lines(list, lines.all_stacks(layer));
    std::vector<TileLine> all;
    for (const Json entry : list)
        if (const Cell cell = StoredTile(entry, old, false).cell; !changed.contains(cell))
            all.push_back({{0, lines.number_of(cell)}, std::string(entry.source())});
    for (const Cell cell : changed) lines.add_stack(layer, cells, cell, all);
    patcher.set_lines(list, in_order(std::move(all)));
}

void CellWriter::update_auto_tiles(const Record& layer, const Former& former, JsonPatcher& patcher) const {
    const std::optional<Wiring> wiring = wiring_of(instances_, index_of(layer), outline_.root(), *definitions_, *art_);
    const ShownLayer& shown = *former.shown;
    const Lines lines(instances_[index_of(layer)], *art_, patcher.layout(), definitions_->version);
    const auto set_all = [&](const std::vector<std::string>& tiles) {
        if (!tiles.empty() || !shown.instance.json["autoLayerTiles"].empty() || layer.flag(rerun))
            patcher.set_lines(list_to_change(shown, "autoLayerTiles", definitions_->version), tiles);
    };
    if (!wiring) return shown.wiring ? set_all({}) : void();
    const Tiler& tiler = wiring->tiler;
    if (layer.flag(rerun) || !shown.wiring || !tiler.is_like(shown.wiring->tiler) ||
        !cuts_alike(lines.atlas(), former.art->atlas(*shown.instance.tileset)))
        return set_all(all_auto_tiles(*wiring, lines));

    const RecordGround now = ground_in(*level_, *wiring);
    const RecordGround stored = ground_in(*former.level, *shown.wiring);
    const std::vector<Cell> changed = now.differences(stored);
    if (changed.empty()) return;
    if (tiler.list->fault || !shown.instance.json["autoLayerTiles"]) return set_all(all_auto_tiles(*wiring, lines));

    CellStore<std::uint8_t> renewed;
    std::vector<TileLine> all;
    for (const Update& update : tiler.updates(*stored, *now, changed)) {
        update.tiling.for_each([&](const AutoTile& tile) {
            if (update.renewed.contains(tile.cell) && renewed.at(tile.cell) == 0)
                all.push_back(lines.auto_tile(tile, *tiler.list));
        });
        const CellRect area = update.renewed.area();
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (update.renewed.contains({x, y})) renewed.set({x, y}, 1);
    }
    for (const Json entry : shown.instance.json["autoLayerTiles"]) {
        const StoredTile tile(entry, shown.instance, true);
        if (renewed.at(tile.cell) != 0) continue;
        const std::optional<std::size_t> rule = tile.rule ? tiler.list->index_of(*tile.rule) : std::nullopt;
        all.push_back(
            {{rule ? rank_of_rule(*rule) : 0, rule ? lines.number_of(tile.cell) : 0}, std::string(entry.source())});
    }
    set_all(in_order(std::move(all)));
}

}  // namespace tw::ldtk
