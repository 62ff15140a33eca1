#include "rule_layers.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../vocabulary.hpp"

namespace tw::tiled::automap {

namespace {

std::optional<double> number_in(const Value& value) {
    const auto* text = value.get<std::string>();
    return text ? parse_number<double>(*text) : value.number();
}

int whole_in(const Value& value, int least) {
    return std::clamp(floor_to_int(number_in(value).value_or(0)), least, limits::cell_coordinate);
}

/// Old maps have only text, such as `yes`.
bool flag_in(const Value& value) {
    if (const auto* text = value.get<std::string>())
        return !text->empty() && *text != "0" && !same_name(*text, "false");
    return value == Value(true) || value.number().value_or(0) != 0;
}

/// The item's index, after appending it if need be.
template <class T, class Key, class Projection = std::identity>
std::uint32_t index_among(std::vector<T>& items, const Key& key, Projection projection = {}) {
    const auto index = static_cast<std::uint32_t>(std::ranges::find(items, key, projection) - items.begin());
    if (index == items.size()) items.push_back(T{key});
    return index;
}

class LayerSorter {
public:
    explicit LayerSorter(RuleMap& rules) : rules_(&rules), place_{rules.file.display()} {}

    RuleLayers sort(const std::vector<Place>& places) {
        const Place whole = place_;
        read_map_options();
        for (std::size_t i = 0; i < rules_->map.layers.size(); ++i) {
            place_ = places[i];
            sort_layer(i);
        }
        place_ = whole;
        const char* remedy = "A rule map has layers such as input_Ground and output_Ground.";
        if (layers_.inputs.empty()) add(Severity::error, "this rule map has no input layer", remedy);
        if (layers_.outputs.empty()) add(Severity::error, "this rule map has no output layer", remedy);
        rules_->matches_in_order = in_order_.value_or(!layers_.input_regions.empty());
        return std::move(layers_);
    }

private:
    void add(Severity severity, std::string message, std::string remedy = {}) {
        rules_->findings.push_back({severity, "bad-rule-map", place_, std::move(message), std::move(remedy)});
    }

    void note_unknown(const Property& property, std::string_view owner) {
        if (property.type == attribute_type) return;
        add(Severity::warning,
            fmt::format("the property \"{}\" of {} is no option, and does nothing", property.name, owner));
    }

    void read_map_options() {
        RuleOptions& usual = layers_.usual_options;
        const Properties& properties = rules_->map.properties;
        for (const Property& property : properties)
            if (same_name(property.name, "NoOverlappingRules")) usual.never_overlaps = flag_in(property.value);
        for (const Property& property : properties) {
            const std::string name = fold_case(property.name);
            const bool flag = flag_in(property.value);
            const auto reach = [&](Beyond beyond) {
                rules_->beyond = std::max(rules_->beyond, flag ? beyond : Beyond{});
            };
            if (name == "deletetiles")
                rules_->deletes_tiles = flag;
            else if (name == "matchinorder")
                in_order_ = flag;
            else if (name == "automappingradius")
                rules_->radius = whole_in(property.value, 0);
            else if (name == "matchoutsidemap")
                reach(Beyond::empty);
            else if (name == "overflowborder")
                reach(Beyond::edge);
            else if (name == "wrapborder")
                reach(Beyond::wrap);
            else if (name != "nooverlappingrules" && !take_option(usual, property))
                note_unknown(property, "the rule map");
        }
        rules_->ignores_locks = usual.ignores_locks;
    }

    void sort_layer(std::size_t index) {
        const Layer& layer = rules_->map.layers[index];
        if ((!layer.cells() && !layer.objects()) || layer.name.starts_with("//")) return;
        const std::string name = fold_case(layer.name);
        const std::size_t underscore = layer.name.find('_');
        const auto index_name = [&](std::string_view prefix) {
            return layer.name.substr(prefix.size(), underscore - prefix.size());
        };
        const std::string target = layer.name.substr(underscore + 1);
        const char* remedy = "Name it input_LAYER, inputnot_LAYER or output_LAYER, or put // in front to leave it out.";

        if (name == "regions" || (name.starts_with("regions") && (name.ends_with("input") || name.ends_with("output"))))
            add_regions(layer, !name.ends_with("output"), !name.ends_with("input"));
        else if (name == "rule_options")
            add_option_areas(layer);
        else if (underscore == std::string::npos && !name.starts_with("regions"))
            add(Severity::error, fmt::format("the name of layer \"{}\" has no underscore", layer.name), remedy);
        else if (name.starts_with("inputnot"))
            add_input(layer, index_name("inputnot"), target, true);
        else if (name.starts_with("input"))
            add_input(layer, index_name("input"), target, false);
        else if (name.starts_with("output"))
            add_output(index, index_name("output"), target);
        else
            add(Severity::warning, fmt::format("layer \"{}\" is no part of the rules", layer.name), remedy);
    }

    bool holds_tiles(const Layer& layer) {
        if (!layer.cells()) add(Severity::error, fmt::format("layer \"{}\" must be a tile layer", layer.name));
        return layer.cells() != nullptr;
    }

    void add_regions(const Layer& layer, bool of_input, bool of_output) {
        if (!region_kinds_.emplace(of_input, of_output).second)
            add(Severity::error, fmt::format("there may be only one layer \"{}\"", layer.name));
        if (!holds_tiles(layer)) return;
        if (of_input) layers_.input_regions.push_back(&layer.cells()->tiles);
        if (of_output) layers_.output_regions.push_back(&layer.cells()->tiles);
    }

    void add_option_areas(const Layer& layer) {
        if (!layer.objects()) {
            add(Severity::error, fmt::format("layer \"{}\" must be an object layer", layer.name));
            return;
        }
        // On a slanted grid a rectangle is seen as a polygon.
        const bool is_slanted =
            rules_->map.grid.kind == GridKind::isometric || rules_->map.grid.kind == GridKind::oblique;
        for (const Object& object : layer.objects()->objects) {
            const CellRect cells = cells_under(object, rules_->map);
            const std::string title = fmt::format("object {} in layer \"{}\"", object.id, layer.name);
            const Shape& shape = object.shape;
            place_.cell = cells.origin();
            if (object.picture || object.caption || shape.rotation != 0 ||
                (shape.kind != ShapeKind::rectangle && !(is_slanted && shape.points.size() == 4))) {
                add(Severity::warning, title + " is no upright rectangle, and does nothing");
                continue;
            }
            layers_.option_areas.push_back({cells, &object.properties});
            for (RuleOptions unused; const Property& property : object.properties)
                if (!take_option(unused, property)) note_unknown(property, title);
        }
    }

    void add_input(const Layer& layer, const std::string& index_name, const std::string& target, bool is_negated) {
        if (!holds_tiles(layer)) return;
        constexpr std::array<std::pair<std::string_view, std::uint32_t>, 4> flips{
            {{"ignorehorizontalflip", Tile::flip_x},
             {"ignoreverticalflip", Tile::flip_y},
             {"ignorediagonalflip", Tile::transpose},
             {"ignorehexrotate120", Tile::turn_120}}};
        InputLayer input{.tiles = &layer.cells()->tiles, .is_negated = is_negated};
        for (const Property& property : layer.properties) {
            const std::string name = fold_case(property.name);
            const auto* flip = std::ranges::find_if(flips, [&](const auto& entry) { return entry.first == name; });
            if (name == "autoempty" || name == "strictempty")
                input.wants_gaps_empty = flag_in(property.value);
            else if (flip == flips.end())
                note_unknown(property, fmt::format("layer \"{}\"", layer.name));
            else if (flag_in(property.value))
                input.mask &= ~flip->second;
        }
        const std::uint32_t number = index_among(rules_->inputs, target);
        auto& by_input = layers_.inputs[index_among(layers_.inputs, index_name, &InputIndex::name)].by_input;
        by_input.resize(rules_->inputs.size());
        by_input[number].push_back(input);
    }

    void add_output(std::size_t index, const std::string& index_name, const std::string& target) {
        const Layer& layer = rules_->map.layers[index];
        OutputIndex& output = layers_.outputs[index_among(layers_.outputs, index_name, &OutputIndex::name)];
        output.layers.push_back({index_among(rules_->targets, Target{target, layer.objects() != nullptr}), index});
        for (const Property& property : layer.properties)
            if (same_name(property.name, "Probability"))
                output.weight = number_in(property.value).value_or(output.weight);
    }

    RuleMap* rules_;
    RuleLayers layers_;
    Place place_;
    std::optional<bool> in_order_;
    std::set<std::pair<bool, bool>> region_kinds_;
};

}  // namespace

RuleLayers sort_layers(RuleMap& rules, const std::vector<Place>& places) { return LayerSorter(rules).sort(places); }

bool take_option(RuleOptions& options, const Property& property) {
    const std::string name = fold_case(property.name);
    const Value& value = property.value;
    if (name == "probability")
        options.probability = std::clamp(number_in(value).value_or(0), 0.0, 1.0);
    else if (name == "modx" || name == "mody")
        (name == "modx" ? options.step.x : options.step.y) = whole_in(value, 1);
    else if (name == "offsetx" || name == "offsety")
        (name == "offsetx" ? options.offset.x : options.offset.y) = whole_in(value, -limits::cell_coordinate);
    else if (name == "disabled")
        options.disabled = flag_in(value);
    else if (name == "nooverlappingoutput")
        options.never_overlaps = flag_in(value);
    else if (name == "ignorelock")
        options.ignores_locks = flag_in(value);
    else
        return false;
    return true;
}

}  // namespace tw::tiled::automap
