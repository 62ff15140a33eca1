// Finding the rules in a rule map: each is a piece of cells that touch.
#include "rule_map.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "../layout.hpp"
#include "../object_reader.hpp"
#include "rule_layers.hpp"

namespace tw::tiled::automap {

namespace {

enum class Meaning { nothing, tile, empty, non_empty, other, negate, ignore };

constexpr Names<Meaning, 5> match_types{{{"Empty", Meaning::empty},
                                         {"NonEmpty", Meaning::non_empty},
                                         {"Other", Meaning::other},
                                         {"Negate", Meaning::negate},
                                         {"Ignore", Meaning::ignore}}};

/// The cells of one rule, in the rule map.
struct RulePiece {
    CellRect box;
    CellRect input_box;
    std::vector<Cell> inputs;
    std::vector<Cell> outputs;
    std::map<std::size_t, std::vector<std::size_t>> objects;  ///< By layer.
};

CellRect one_cell(Cell cell) { return CellRect::at(cell, {1, 1}); }

class RuleFinder {
public:
    RuleFinder(RuleMap& rules, const std::vector<Place>& places)
        : rules_(&rules), places_(&places), layers_(sort_layers(rules, places)) {}

    void find() {
        report_unknown_tiles();
        if (has_errors(rules_->findings)) return;
        mark_regions();
        marks_.for_each([&](Cell cell, std::uint8_t /*mark*/) {
            if (piece_numbers_.at(cell) == 0) flood(cell);
        });
        share_out_objects();
        std::ranges::stable_sort(pieces_, in_reading_order, &RulePiece::box);
        for (const RulePiece& piece : pieces_) add_rule(piece);
    }

private:
    static constexpr std::uint8_t input_mark = 1;
    static constexpr std::uint8_t output_mark = 2;

    const Map& map() const { return rules_->map; }
    bool is_legacy() const { return !layers_.input_regions.empty(); }

    void add(Severity severity, Place place, Cell cell, std::string message) {
        place.cell = cell;
        rules_->findings.push_back({severity, "bad-rule-map", std::move(place), std::move(message)});
    }

    /// Layers times cells, and each `Other` as all that it stands for, let a small file ask for any amount.
    void spend(std::int64_t items) {
        spent_ += items;
        if (spent_ > most_rule_parts)
            refuse("too-large", {rules_->file.display()},
                   fmt::format("the rules have more than {} parts", most_rule_parts));
    }

    template <class Visit>
    void for_each_cell(CellRect area, Visit visit) {
        spend(area.size().area());
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) visit(Cell{x, y});
    }

    void report_unknown_tiles() {
        const auto is_in_rules = [&](const Layer& layer) {
            const std::string name = fold_case(layer.name);
            return layer.cells() && (name.starts_with("input") || name.starts_with("output"));
        };
        for (std::size_t i = 0; i < map().layers.size(); ++i) {
            const Layer& layer = map().layers[i];
            if (!is_in_rules(layer)) continue;
            bool is_reported = false;
            layer.cells()->tiles.for_each([&](Cell cell, Tile tile) {
                const std::optional<TileRef> found = map().find_tile(tile);
                if (tile.empty() || (found && found->tileset->has(found->number)) || std::exchange(is_reported, true))
                    return;
                add(Severity::error, (*places_)[i], cell,
                    fmt::format("in layer \"{}\", gid {} is no tile of any tileset", layer.name, tile.id()));
            });
        }
    }

    void mark_regions() {
        const auto mark = [&](Cell cell, std::uint8_t kind) { marks_.set(cell, marks_.at(cell) | kind); };
        const auto mark_tiles = [&](const CellStore<Tile>& tiles, std::uint8_t kind) {
            tiles.for_each([&](Cell cell, Tile tile) {
                spend(1);
                if (!tile.empty()) mark(cell, kind);
            });
        };
        for (const CellStore<Tile>* region : layers_.input_regions) mark_tiles(*region, input_mark);
        for (const CellStore<Tile>* region : layers_.output_regions) mark_tiles(*region, output_mark);
        if (!is_legacy())
            for (const InputIndex& index : layers_.inputs)
                for (const std::vector<InputLayer>& layers : index.by_input)
                    for (const InputLayer& layer : layers) mark_tiles(*layer.tiles, input_mark);
        if (!layers_.output_regions.empty()) return;
        for (const OutputIndex& index : layers_.outputs) {
            for (const Output::Part& part : index.layers) {
                const Layer& layer = map().layers[part.layer];
                if (layer.cells()) mark_tiles(layer.cells()->tiles, output_mark);
                if (!layer.objects()) continue;
                for (const Object& object : layer.objects()->objects)
                    for_each_cell(cells_under(object, map()), [&](Cell cell) { mark(cell, output_mark); });
            }
        }
    }

    void flood(Cell start) {
        RulePiece& piece = pieces_.emplace_back();
        const auto number = static_cast<std::uint32_t>(pieces_.size());
        piece_numbers_.set(start, number);
        for (std::vector<Cell> open{start}; !open.empty();) {
            const Cell cell = open.back();
            open.pop_back();
            piece.box = piece.box.united(one_cell(cell));
            if (marks_.at(cell) & output_mark) piece.outputs.push_back(cell);
            if (marks_.at(cell) & input_mark) {
                piece.inputs.push_back(cell);
                piece.input_box = piece.input_box.united(one_cell(cell));
            }
            for_each_cell(one_cell(cell).grown(1), [&](Cell next) {
                if (marks_.at(next) == 0 || piece_numbers_.at(next) != 0) return;
                piece_numbers_.set(next, number);
                open.push_back(next);
            });
        }
    }

    void share_out_objects() {
        for (const OutputIndex& index : layers_.outputs)
            for (const Output::Part& part : index.layers)
                if (map().layers[part.layer].objects()) share_out_objects_of(part.layer);
    }

    void share_out_objects_of(std::size_t layer) {
        const std::vector<Object>& objects = map().layers[layer].objects()->objects;
        for (std::size_t i = 0; i < objects.size(); ++i) {
            bool is_used = false;
            for_each_cell(cells_under(objects[i], map()), [&](Cell cell) {
                if ((marks_.at(cell) & output_mark) == 0) return;
                std::vector<std::size_t>& own = pieces_[piece_numbers_.at(cell) - 1].objects[layer];
                if (own.empty() || own.back() != i) own.push_back(i);
                is_used = true;
            });
            if (!is_used)
                add(Severity::warning, (*places_)[layer], map().grid.cell_at(objects[i].shape.position),
                    fmt::format("object {} in layer \"{}\" covers no cell of a rule's output, and is never placed",
                                objects[i].id, map().layers[layer].name));
        }
    }

    Meaning meaning_of(Tile tile) const {
        if (tile.empty()) return Meaning::nothing;
        const TileDetails* details = map().details_of(tile);
        if (const Value* type = details ? tw::find(details->properties, "MatchType") : nullptr)
            for (const auto& [name, meaning] : match_types)
                if (*type == Value(name)) return meaning;
        return Meaning::tile;
    }

    /// In the numbers of its tileset's first twin.
    Tile plain(Tile tile) const {
        const auto slot = std::ranges::upper_bound(map().tilesets, tile.id(), {}, &TilesetSlot::first_id) - 1;
        return {tile.bits - slot->first_id +
                map().tilesets[rules_->first_twin[slot - map().tilesets.begin()]].first_id};
    }

    /// All that the rule's `input` layers for one target name anywhere.
    std::vector<TilePattern> tiles_used(const RulePiece& piece, const std::vector<InputLayer>& layers) const {
        std::vector<TilePattern> used;
        for (const InputLayer& layer : layers) {
            if (layer.is_negated) continue;
            for (const Cell cell : piece.inputs) {
                const Tile tile = layer.tiles->at(cell);
                if (meaning_of(tile) == Meaning::tile) used.push_back({plain(tile).bits & layer.mask, layer.mask});
                if (meaning_of(tile) == Meaning::empty) used.emplace_back();
            }
        }
        std::ranges::sort(used);
        used.erase(std::ranges::unique(used).begin(), used.end());
        return used;
    }

    /// Gives whether there is an `Ignore` in that cell.
    bool fill_sets(Condition& condition, Cell cell, const std::vector<InputLayer>& layers,
                   const std::vector<TilePattern>& used) const {
        bool ignores = false;
        bool negates = false;
        for (const InputLayer& layer : layers) {
            std::vector<TilePattern>& allowed = layer.is_negated ? condition.refused : condition.allowed;
            std::vector<TilePattern>& refused = layer.is_negated ? condition.allowed : condition.refused;
            const Tile tile = layer.tiles->at(cell);
            switch (meaning_of(tile)) {
                case Meaning::tile: allowed.push_back({plain(tile).bits & layer.mask, layer.mask}); break;
                case Meaning::empty: allowed.emplace_back(); break;
                case Meaning::non_empty: refused.emplace_back(); break;
                case Meaning::other: refused.append_range(used); break;
                case Meaning::negate: negates = true; break;
                case Meaning::ignore: ignores = true; break;
                case Meaning::nothing:
                    if (layer.wants_gaps_empty) allowed.emplace_back();
                    break;
            }
        }
        if (is_legacy() && condition.allowed.empty() && std::ranges::none_of(layers, &InputLayer::is_negated)) {
            condition.refused.append_range(used);
            condition.refused.emplace_back();
        }
        if (negates) std::swap(condition.allowed, condition.refused);
        return ignores;
    }

    void add_input(Rule& rule, const RulePiece& piece, const InputIndex& index) {
        std::vector<Condition> conditions;
        bool ignores = false;
        for (std::uint32_t input = 0; input < index.by_input.size(); ++input) {
            const std::vector<InputLayer>& layers = index.by_input[input];
            spend(std::ssize(layers) * std::ssize(piece.inputs) + 1);
            if (layers.empty()) continue;
            const std::vector<TilePattern> used = tiles_used(piece, layers);
            for (const Cell cell : piece.inputs) {
                Condition condition{input, cell - rule.origin};
                ignores = fill_sets(condition, cell, layers, used) || ignores;
                spend(std::ssize(condition.allowed) + std::ssize(condition.refused));
                if (!condition.allowed.empty() || !condition.refused.empty())
                    conditions.push_back(std::move(condition));
            }
        }
        if (!conditions.empty() || ignores) rule.inputs.push_back(std::move(conditions));
    }

    Output output_of(const Rule& rule, const RulePiece& piece, const OutputIndex& index) {
        Output output{.weight = index.weight};
        for (Output::Part part : index.layers) {
            const Layer& layer = map().layers[part.layer];
            const std::size_t before = output.footprint.size();
            const auto cover = [&](Cell cell) { output.footprint.push_back({part.target, cell - rule.origin}); };
            if (const auto own = piece.objects.find(part.layer); own != piece.objects.end()) part.objects = own->second;
            for (const std::size_t object : part.objects)
                for_each_cell(cells_under(layer.objects()->objects[object], map()), cover);
            spend(std::ssize(piece.outputs));
            for (const Cell cell : piece.outputs) {
                const Tile tile = layer.cells() ? layer.cells()->tiles.at(cell) : Tile{};
                const Meaning meaning = meaning_of(tile);
                if (meaning != Meaning::nothing) cover(cell);
                if (meaning == Meaning::tile || meaning == Meaning::empty)
                    output.writes.push_back(
                        {part.target, cell - rule.origin, meaning == Meaning::tile ? plain(tile) : Tile{}});
            }
            if (output.footprint.size() > before) output.parts.push_back(std::move(part));
        }
        return output;
    }

    void add_rule(const RulePiece& piece) {
        if (piece.inputs.empty() || piece.outputs.empty()) {
            add(Severity::note, {rules_->file.display()}, piece.box.origin(),
                fmt::format("the rule here has no {}, and does nothing", piece.inputs.empty() ? "input" : "output"));
            return;
        }
        Rule rule{.origin = piece.input_box.origin(), .size = piece.input_box.size(), .options = layers_.usual_options};
        spend(std::ssize(layers_.option_areas) / 16);
        for (const auto& [cells, properties] : layers_.option_areas)
            if (cells.contains(piece.box))
                for (const Property& property : *properties) take_option(rule.options, property);
        if (rule.options.disabled) return;

        for (const InputIndex& index : layers_.inputs) add_input(rule, piece, index);
        for (const Cell cell : piece.outputs) {
            rule.output_cells.push_back(cell - rule.origin);
            rule.output_box = rule.output_box.united(one_cell(cell - rule.origin));
        }
        for (const OutputIndex& index : layers_.outputs) {
            Output output = output_of(rule, piece, index);
            for (const Write& covered : output.footprint)
                rule.output_box = rule.output_box.united(one_cell(covered.offset));
            if (index.name.empty() && !is_legacy())
                rule.always = std::move(output);
            else if ((is_legacy() || !output.parts.empty()) && output.weight > 0)
                rule.choices.push_back(std::move(output));
        }
        if (!rule.inputs.empty() && (!rule.always.parts.empty() || !rule.choices.empty()))
            rules_->rules.push_back(std::move(rule));
    }

    RuleMap* rules_;
    const std::vector<Place>* places_;
    RuleLayers layers_;
    CellStore<std::uint8_t> marks_;
    CellStore<std::uint32_t> piece_numbers_;  ///< From 1.
    std::vector<RulePiece> pieces_;
    std::int64_t spent_ = 0;
};

}  // namespace

RuleMap read_rule_map(File file, Map map, const std::vector<Place>& places) {
    RuleMap rules{.file = std::move(file), .map = std::move(map)};
    const std::vector<TilesetSlot>& slots = rules.map.tilesets;
    for (const TilesetSlot& slot : slots) {
        const auto is_twin = [&](const TilesetSlot& other) { return stands_for(*slot.tileset, *other.tileset); };
        rules.first_twin.push_back(std::ranges::find_if(slots, is_twin) - slots.begin());
    }
    RuleFinder(rules, places).find();
    compile(rules);
    return rules;
}

bool stands_for(const Tileset& in_rules, const Tileset& other) {
    if (&in_rules == &other) return true;
    if (in_rules.file) return other.file && in_rules.name == other.name && same_file(*in_rules.file, *other.file);
    const auto same_picture = [](const SheetPtr& a, const SheetPtr& b) {
        if (a->file() && b->file()) return a == b || same_file(*a->file(), *b->file());
        if (a->is_stand_in() && b->is_stand_in()) return split_path(a->name()).name == split_path(b->name()).name;
        return !a->file() && !b->file() && a->image() == b->image();
    };
    return in_rules.tile_size == other.tile_size && in_rules.cutting == other.cutting &&
           in_rules.offset == other.offset && in_rules.composed == other.composed &&
           std::ranges::equal(in_rules.sheets, other.sheets, same_picture);
}

CellRect cells_under(const Object& object, const Map& map) {
    const Grid& grid = map.grid;
    const Affine projection = object_projection(grid);
    const Affine stored = projection.determinant() == 0 ? Affine{} : projection.inverse();
    const Shape& shape = object.shape;
    Vec2 corner = stored(shape.position);
    Vec2 size = shape.size;
    if (const auto tile = object.picture ? map.find_tile(object.picture->tile) : std::nullopt) {
        const Vec2 anchor = object_anchor(*tile->tileset, grid.kind);
        corner = stored(object.anchor()) - Vec2{anchor.x * size.x, anchor.y * size.y};
    } else if (projection.x_axis != Vec2{1, 0} || projection.y_axis != Vec2{0, 1}) {
        // The reader has made a polygon of what was a box.
        for (const Vec2 point : shape.points) {
            const Vec2 far = stored(shape.position + point) - corner;
            size = {std::max(size.x, far.x), std::max(size.y, far.y)};
        }
    }
    if (grid.is_staggered()) {
        const Vec2 inset{std::min(size.x, 1.0 * grid.cell.width) / 2, std::min(size.y, 1.0 * grid.cell.height) / 2};
        return one_cell(grid.cell_at(corner + inset)).united(one_cell(grid.cell_at(corner + size - inset)));
    }
    const Vec2 unit =
        to_vec2({grid.kind == GridKind::isometric ? grid.cell.height : grid.cell.width, grid.cell.height});
    // Projecting and back leaves noise, which must not reach into the next cell.
    constexpr double slack = 1e-6;
    const Point first = floored({corner.x / unit.x + slack, corner.y / unit.y + slack});
    const Point end = -floored({slack - (corner.x + size.x) / unit.x, slack - (corner.y + size.y) / unit.y});
    return CellRect::from_edges(first.x, first.y, end.x, end.y);
}

}  // namespace tw::tiled::automap
