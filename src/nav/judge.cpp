#include "judge.hpp"

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/trait_words.hpp>

#include "layout.hpp"

namespace tw::nav {

namespace {

/// `words` lie between spaces, as `plain_word` gives them.
bool is_among(std::string_view name, std::string_view words) { return words.contains(plain_word(name)); }

bool sounds_solid(std::string_view name) {
    const std::string word = plain_word(name);
    const auto has = [&](std::string_view part) { return word.contains(part); };
    if (has("collision") || has("collider")) return !has("nocolli") && !has("noncolli");
    return is_among(name, " wall walls solid solids obstacle obstacles blocked blocking ");
}

/// Whether the properties go out of their way to say that something does not block.
bool says_open(const Properties& properties) {
    return !properties.empty() && read_traits("solid", properties).blocked == 0;
}

/// Old files hold every property as text.
std::optional<double> number_in(const Value& value) {
    const auto* text = value.get<std::string>();
    return text ? parse_number<double>(*text) : value.number();
}

bool is_true(const Value& value) {
    if (const auto number = number_in(value)) return *number != 0;
    if (const auto* text = value.get<std::string>()) return !trim(*text).empty() && !is_among(*text, " false no none ");
    const auto* flag = value.get<bool>();
    return flag ? *flag : !value.is_null();
}

bool equals_text(const Value& value, std::string_view text) {
    if (const auto number = number_in(value)) return number == parse_number<double>(text);
    if (const auto* flag = value.get<bool>()) return same_name(text, *flag ? "true" : "false");
    if (const auto* list = value.get<List>())
        return std::ranges::any_of(*list, [&](const Value& item) { return equals_text(item, text); });
    const auto* own = value.get<std::string>();
    return own && same_name(trim(*own), text);
}

std::uint8_t sides_in(const Value& value) {
    const auto* text = value.get<std::string>();
    return text ? sides_named(*text) : 0;
}

template <class Parse>
bool is_in_range(std::uint32_t number, std::string_view text, Parse parse) {
    if (const auto single = parse(text)) return number == *single;
    const std::size_t dash = text.find('-', 1);
    if (dash == std::string_view::npos) return false;
    const auto low = parse(trim(text.substr(0, dash)));
    const auto high = parse(trim(text.substr(dash + 1)));
    return low && high && number >= *low && number <= *high;
}

Traits merged(Traits a, const Traits& b) {
    a.blocked |= b.blocked;
    a.flags |= b.flags;
    for (bool Traits::* flag : {&Traits::platform, &Traits::ladder, &Traits::bush, &Traits::counter, &Traits::damage,
                                &Traits::blocks_boat, &Traits::blocks_ship, &Traits::blocks_landing})
        a.*flag = a.*flag || b.*flag;
    if (b.surface != 0) a.surface = b.surface;
    return a;
}

void forbid_going(Meaning& meaning, std::uint8_t direction) {
    meaning.no_exit |= direction;
    meaning.no_entry |= opposite_sides(direction);
}

}  // namespace

struct Judge::Evidence {
    const LayerFacts& facts;
    Subject subject;
    Traits traits;  ///< Of its tile and its value.
    Traits stated;  ///< By the properties of its layer and its object.
    const TileDetails* details = nullptr;
    const ValueKind* kind = nullptr;

    bool is_empty() const { return subject.tile.empty() && subject.value == 0 && !subject.object; }
    bool has_shapes() const { return details && !details->collision.empty(); }
    std::string_view type() const {
        if (subject.object && !subject.object->type.empty()) return subject.object->type;
        return details ? std::string_view(details->type) : std::string_view{};
    }

    /// The most particular property that has one of these names.
    const Value* property(std::string_view words) const {
        for (const Properties* list :
             {subject.object ? &subject.object->properties : nullptr, details ? &details->properties : nullptr,
              kind ? &kind->properties : nullptr, is_empty() ? nullptr : &facts.properties}) {
            if (!list) continue;
            for (const Property& entry : *list)
                if (is_among(entry.name, words)) return &entry.value;
        }
        return nullptr;
    }
    bool is_said_to_be_open() const {
        if (subject.object && subject.object->solid) return false;
        return (subject.object && says_open(subject.object->properties)) || facts.said_to_be_open ||
               (details && traits.blocked == 0 && says_open(details->properties));
    }

    bool has_property(std::string_view condition) const {
        const std::size_t equals = condition.find('=');
        const Value* value = property(plain_word(condition.substr(0, equals)));
        if (!value) return false;
        return equals == std::string_view::npos ? is_true(*value)
                                                : equals_text(*value, trim(condition.substr(equals + 1)));
    }
    bool has_tile(std::string_view text) const {
        const CellLayer* cells = facts.layer->cells();
        if (!cells) return !subject.tile.empty() && is_in_range(subject.tile.id(), text, parse_number<std::uint32_t>);
        if (cells->authored == Authored::nothing) return false;
        const std::uint32_t own = cells->authored == Authored::values ? subject.value : subject.tile.id();
        return is_in_range(own, text, [&](std::string_view part) { return rules_of(*cells).parse(part); });
    }
    bool has_value(std::string_view text) const {
        const CellLayer* cells = facts.layer->cells();
        if (kind && same_name(kind->name, text)) return true;
        if (!cells || (cells->authored != Authored::values && subject.value == 0)) return false;
        return is_in_range(subject.value, text, [&](std::string_view part) { return rules_of(*cells).parse(part); });
    }
};

Judge::Judge(const Map& map, const PassageOptions& options)
    : map_(&map), options_(&options), has_one_layer_(std::ranges::count_if(map.layers, [](const Layer& layer) {
                                                         return layer.cells() &&
                                                                layer.cells()->authored != Authored::nothing;
                                                     }) == 1) {}

std::optional<LayerFacts> Judge::facts_of(const Layer& layer) const {
    if (layer.role == LayerRole::backdrop || layer.needs_camera || find(layer.properties, decoration_property) ||
        (options_->room && !belongs_to(layer, *options_->room)) || (layer.objects() && !options_->objects) ||
        appearance_of(*map_, layer).scroll.parallax != Vec2{1, 1})
        return std::nullopt;
    LayerFacts facts{.layer = &layer};
    const Layer* named = &layer;
    for (int depth = 0; named && depth < limits::nesting; ++depth) {
        facts.names.push_back(fold_case(named->name));
        for (const Property& property : named->properties)
            if (!find(facts.properties, property.name)) facts.properties.push_back(property);
        named = map_->layer(named->parent);
        // What is derived from a layer only decorates it.
        if (named && !std::holds_alternative<GroupLayer>(named->content)) {
            facts.names.clear();
            break;
        }
    }
    const CellLayer* cells = layer.cells();
    // A legend says more than a name can: a layer called "Collisions" may hold ladders.
    facts.named_as_solid = (!cells || cells->legend.empty()) && std::ranges::any_of(facts.names, sounds_solid);
    facts.stated = read_traits({}, facts.properties);
    facts.said_to_be_open = says_open(facts.properties);
    facts.is_stacked = map_->movement.rule != PassageRule::any_blocks && cells && cells->authored == Authored::tiles;
    return facts;
}

Judge::Evidence Judge::evidence_of(const LayerFacts& facts, Subject subject) const {
    Evidence evidence{facts, subject};
    if (!subject.tile.empty() || facts.is_stacked) {
        evidence.traits = map_->traits_of(subject.tile);
        evidence.details = map_->details_of(subject.tile);
        // An empty cell has a say only if a tileset has a tile for it.
        if (subject.tile.empty() && !map_->find_tile(subject.tile)) evidence.traits.see_through = true;
    }
    if (!evidence.is_empty()) evidence.stated = facts.stated;
    if (const Object* object = subject.object) {
        evidence.stated = merged(evidence.stated, read_traits(object->type, object->properties));
        if (object->solid) evidence.stated.blocked = side::all;
    }
    if (const CellLayer* cells = facts.layer->cells()) {
        evidence.kind = cells->kind_of(subject.value);
        if (evidence.kind) evidence.traits = merged(evidence.traits, evidence.kind->traits);
    }
    return evidence;
}

void Judge::answer_questions(const Evidence& evidence, const Traits& traits, Meaning& meaning) const {
    const PassageRule rule = map_->movement.rule;
    const Object* object = evidence.subject.object;
    const bool is_stacked = evidence.facts.is_stacked || (object && object->is_floor);
    if (traits.see_through || (rule != PassageRule::any_blocks && !is_stacked)) return;

    const Mover mover = options_->mover;
    const bool bars_vessel = mover == Mover::boat ? traits.blocks_boat : mover == Mover::ship && traits.blocks_ship;
    const bool walks = mover == Mover::walker || (mover != Mover::airship && rule == PassageRule::any_blocks);
    meaning.refuses = (walks ? traits.blocked : 0) | (bars_vessel ? side::all : 0) |
                      (traits.blocks_landing ? landing_flag : 0) | (traits.blocked == side::all ? landing_room : 0);
    meaning.decides = meaning.refuses;
    if (rule == PassageRule::topmost_decides)
        meaning.decides |= side::all | landing_flag | (traits.blocked == 0 ? landing_room : 0);
    else if (rule == PassageRule::down_to_ground && traits.pass == 0)
        meaning.decides = every_question;
}

void Judge::close_sides(const Evidence& evidence, const Traits& look, Meaning& meaning) const {
    const bool is_open = evidence.is_said_to_be_open();
    const bool by_name =
        !evidence.is_empty() && !look.ladder && (evidence.facts.named_as_solid || sounds_solid(evidence.type()));
    const std::uint8_t closed = is_open ? 0 : (by_name ? side::all : evidence.stated.blocked);
    const bool flies = options_->mover == Mover::airship;
    // Shapes say which part of a solid tile is solid.
    const bool is_whole = evidence.traits.blocked == 0 || evidence.traits.blocked == side::all;
    meaning.shaped = evidence.has_shapes() && is_whole && !is_open && !look.ladder && !flies &&
                     map_->movement.rule == PassageRule::any_blocks;
    meaning.platform = look.platform && !flies;

    Traits traits = evidence.traits;
    if (is_open || meaning.platform || meaning.shaped) traits.blocked = 0;
    answer_questions(evidence, traits, meaning);
    // An airship lands on no event, solid or not.
    if (closed != 0 || (evidence.subject.object && map_->movement.rule == PassageRule::topmost_decides)) {
        meaning.decides |= landing_room;
        meaning.refuses |= landing_room;
    }
    if (flies) return;
    if (!meaning.shaped && !meaning.platform) meaning.no_entry = meaning.no_exit = closed;
    if (const Value* sides = evidence.property(" enterfrom ")) meaning.no_entry |= side::all & ~sides_in(*sides);
    if (const Value* sides = evidence.property(" exitfrom ")) meaning.no_exit |= side::all & ~sides_in(*sides);
}

Meaning Judge::by_default(const Evidence& evidence) const {
    // Where tiles overrule each other, an event's picture is no ladder or bush: only the map's own tiles are.
    const bool tile_counts = map_->movement.rule == PassageRule::any_blocks || evidence.facts.is_stacked;
    const Traits look = tile_counts ? merged(evidence.stated, evidence.traits) : evidence.stated;
    Meaning meaning{.ladder = look.ladder,
                    .bush = look.bush,
                    .counter = look.counter,
                    .damage = look.damage,
                    .surface = look.surface};
    if (!options_->defaults) return meaning;
    close_sides(evidence, look, meaning);
    const Value* price = evidence.property(" cost movecost movementcost walkcost ");
    if (const double cost = price ? number_in(*price).value_or(0) : 0; cost > 0 && options_->mover != Mover::airship)
        meaning.cost = static_cast<float>(std::clamp(cost, CostRule::lowest, CostRule::highest));
    return meaning;
}

bool Judge::matches(const Selector& selector, const Evidence& evidence) {
    // An empty cell has to be asked for by number, and on a known layer: most layers are mostly empty.
    if (evidence.is_empty() &&
        ((selector.tile.empty() && selector.value.empty()) || (selector.layer.empty() && !has_one_layer_)))
        return false;
    const std::vector<std::string>& names = evidence.facts.names;
    const bool found = (selector.layer.empty() || std::ranges::contains(names, fold_case(selector.layer))) &&
                       (selector.tile.empty() || evidence.has_tile(selector.tile)) &&
                       (selector.value.empty() || evidence.has_value(selector.value)) &&
                       (!selector.flag || (evidence.traits.flags & bit(*selector.flag)) != 0) &&
                       (selector.property.empty() || evidence.has_property(selector.property)) &&
                       (selector.type.empty() || same_name(evidence.type(), selector.type));
    if (found) matched_.insert(&selector);
    return found;
}

Meaning Judge::meaning_of(const LayerFacts& facts, Subject subject) {
    const Evidence evidence = evidence_of(facts, subject);
    Meaning meaning = by_default(evidence);
    const auto any_of = [&](const std::vector<Selector>& rules) {
        return std::ranges::count_if(rules, [&](const Selector& rule) { return matches(rule, evidence); }) > 0;
    };
    const auto unblock = [&] {
        meaning.refuses = meaning.no_entry = meaning.no_exit = 0;
        meaning.platform = meaning.shaped = false;
    };
    if (any_of(options_->blocks)) {
        meaning.no_entry = side::all;
        meaning.platform = meaning.shaped = false;
    }
    if (any_of(options_->platforms)) {
        unblock();
        meaning.platform = true;
    }
    if (any_of(options_->opens)) {
        unblock();
        meaning.opens = true;
    }
    for (const OneWayRule& rule : options_->one_ways)
        if (matches(rule.where, evidence)) forbid_going(meaning, opposite_sides(rule.toward));
    for (const CostRule& rule : options_->costs)
        if (matches(rule.where, evidence)) meaning.cost = static_cast<float>(rule.cost);
    return meaning;
}

std::vector<const Selector*> Judge::selectors() const {
    std::vector<const Selector*> all;
    for (const auto* rules : {&options_->blocks, &options_->opens, &options_->platforms})
        for (const Selector& selector : *rules) all.push_back(&selector);
    for (const CostRule& rule : options_->costs) all.push_back(&rule.where);
    for (const OneWayRule& rule : options_->one_ways) all.push_back(&rule.where);
    return all;
}

void Judge::check_rules() const {
    for (const Selector* selector : selectors()) {
        if (!selector->layer.empty()) require(map_->find_layer(selector->layer));
        if (selector->flag && (*selector->flag < 0 || *selector->flag > 7))
            refuse("bad-selector", {}, fmt::format("there is no flag {}: flags go from 0 to 7", *selector->flag));
    }
    for (const CostRule& rule : options_->costs)
        if (std::isnan(rule.cost) || rule.cost < CostRule::lowest || rule.cost > CostRule::highest)
            refuse("bad-cost", {},
                   fmt::format("a cost of {} is not between {} and {:.0f}", rule.cost, CostRule::lowest,
                               CostRule::highest));
}

Findings Judge::idle_rules() const {
    Findings findings;
    for (const Selector* selector : selectors())
        if (!matched_.contains(selector))
            findings.push_back({.severity = Severity::warning,
                                .code = "idle-rule",
                                .message = fmt::format("nothing on this map matches {}", to_string(*selector))});
    return findings;
}

}  // namespace tw::nav
