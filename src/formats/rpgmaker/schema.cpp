#include "schema.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blanks.hpp"
#include "commands.hpp"
#include "flag_tables.hpp"

namespace tw::rpg {

namespace {

/// The field's values from `first` on, `step` apart, by their names.
void offer_choices(FieldSpec& field, std::string_view labels, int first = 0, int step = 1) {
    for (const std::string_view label : split(labels, ' ')) {
        field.choices.push_back({first, std::string(label)});
        first += step;
    }
}

void keep_within(FieldSpec& field, int least, int most) {
    field.least = least;
    field.most = most;
}

void narrow_page_number(FieldSpec& field, std::string_view name, Engine engine) {
    if (name == "trigger") offer_choices(field, "action player-touch event-touch autorun parallel");
    if (name == "priority_type") offer_choices(field, "below same above");
    if (name == "move_type") offer_choices(field, "fixed random approach custom");
    if (name == "graphic.direction") offer_choices(field, "down left right up", 2, 2);
    if (name == "move_speed") keep_within(field, 1, 6);
    if (name == "move_frequency") keep_within(field, 1, engine == Engine::xp ? 6 : 5);
    if (name == "graphic.character_index") keep_within(field, 0, 7);
    if (name == "graphic.pattern") keep_within(field, 0, engine == Engine::xp ? 3 : 2);
    if (name == "graphic.opacity") keep_within(field, 0, 255);
    if (name == "graphic.tile_id") keep_within(field, 0, engine == Engine::xp ? 32767 : 1023);
}

/// `name` is Ruby's, and the field is a whole number.
void narrow_number(FieldSpec& field, const Kind& owner, std::string_view name, Engine engine) {
    if (&owner == &kind::page) narrow_page_number(field, name, engine);
    if (name == "scroll_type") offer_choices(field, "none vertical horizontal both");
    if (name == "mode" && &owner == &kind::tileset)
        offer_choices(field, uses_json(engine) ? "field area" : "field area vx");
    if (name.ends_with(".volume")) keep_within(field, 0, 100);
    if (name.ends_with(".pitch")) keep_within(field, 50, 150);
}

FieldSpec spec_of(const Record& record, const Property& property, Engine engine) {
    const Kind& owner = record.kind();
    FieldSpec field = FieldSpec::like(property);
    const std::string name = ruby_name(engine, property.name);
    if (name != property.name && &owner != &kind::table) field.label = name;
    // MV's scroll positions are the only numbers that the editors write both with and without fractions.
    if (property.value.get<std::int64_t>() && !names_include("scroll_x scroll_y", name)) {
        field.type = FieldSpec::Type::whole;
        field.least = -(1 << 30);
        field.most = (1 << 30) - 1;
        narrow_number(field, owner, name, engine);
    }
    if (name == "condition.self_switch_ch") field.choices = {{"A"}, {"B"}, {"C"}, {"D"}};
    field.has_lines = field.has_lines || name == "note" || name == "code";
    field.is_read_only = name == owner.key || &owner == &kind::table || &owner == &kind::other ||
                         (&owner == &kind::map && (name == "width" || name == "height")) ||
                         (&owner == &kind::map_info && name == "order");
    return field;
}

/// A list of names holds only those that are not empty, but any place in it may be set.
void add_places(std::vector<FieldSpec>& fields, const Record& record, const Property& length, Engine engine) {
    const std::string_view list = std::string_view(length.name).substr(0, length.name.size() - 2);
    if (list == "params") return;
    for (int index = 0; index < whole(length.value); ++index) {
        FieldSpec field{.name = fmt::format("{}[{}]", list, index), .inherited = "", .is_optional = true};
        if (const std::string name = ruby_name(engine, field.name); name != field.name) field.label = name;
        for (std::size_t slot = 0; &record.kind() == &kind::tileset && slot < slots_of(engine).size(); ++slot)
            if (field.name == sheet_field(engine, slot)) field.label = slots_of(engine)[slot].name;
        fields.push_back(std::move(field));
    }
}

int free_id(const Record& parent, const Kind& own, int first_id) {
    // New ones go last, and those that were read lie in order.
    const std::span<const Record> children = parent.children();
    const bool has_any = !children.empty() && &children.back().kind() == &own;
    int id = std::max(first_id, has_any ? whole(children.back()["id"]) + 1 : 1);
    while (parent.child(own, std::to_string(id))) ++id;
    return id;
}

/// The editor stops at a gap in its list of tilesets, so the list grows only at its end.
int free_tileset_id(const Record& list, Engine engine) {
    const int id = free_id(list, kind::tileset, 1);
    if (id > most_entries(engine))
        refuse("too-large", {}, fmt::format("the editor holds at most {} tilesets", most_entries(engine)));
    return id;
}

/// The engines' pages differ, and each stops at a field that is missing.
void require_own_page(const Record& page, Engine engine) {
    const auto has = [&](std::string_view name) { return page.field(name) != nullptr; };
    const bool is_foreign = uses_json(engine)
                                ? has("graphic.tile_id")
                                : has("image.tileId") || has(engine == Engine::xp ? "priority_type" : "always_on_top");
    if (is_foreign)
        refuse("cannot-hold", {},
               fmt::format("an event of another RPG Maker cannot be copied into {}", facts_of(engine).name));
}

void follow_removal(Draft& draft, const Change& change, const Site& site) {
    const auto& [record, index] = std::get<Change::Remove>(change.what);
    const Address parent = change.address.parent();
    if (&record.kind() == &kind::event) note_removed_event(draft, parent, site, whole(record["id"]));
    if (&record.kind() == &kind::page && !draft.at(parent).first(kind::page))
        refuse("cannot-hold", {}, "an event needs at least one page", "Remove the event itself.");
    // Maps know a tileset by its place, and the editor needs at least one.
    if (&record.kind() == &kind::tileset && (index == 0 || index < draft.at(parent).children().size()))
        draft.insert(parent, blank_tileset(site.engine, whole(record["id"])), index);
}

}  // namespace

std::vector<FieldSpec> field_specs(const Draft& draft, const Address& address, Engine engine) {
    const Record& record = draft.at(address);
    std::vector<FieldSpec> fields;
    for (const Property& property : record.fields()) {
        const std::string_view name = property.name;
        if (name.ends_with("[]"))
            add_places(fields, record, property, engine);
        else if (name != "class" && !name.ends_with(".class") && (!name.ends_with(']') || name.starts_with("params[")))
            fields.push_back(spec_of(record, property, engine));
    }
    if (&record.kind() != &kind::event && &record.kind() != &kind::start) return fields;
    for (FieldSpec& field : fields) {
        if (field.name != "x" && field.name != "y") continue;
        field.least = 0;
        if (&record.kind() == &kind::event)
            field.most = whole(draft.at(address.parent())[field.name == "x" ? "width" : "height"]) - 1;
    }
    return fields;
}

std::vector<Offer> offers_for(const Record& parent, bool holds_tilesets) {
    if (&parent.kind() == &kind::map) return {{.kind = &kind::event, .type = "event", .layer = "events"}};
    if (&parent.kind() == &kind::event) return {{.kind = &kind::page}};
    if (&parent.kind() == &kind::list && holds_tilesets) return {{.kind = &kind::tileset}};
    return {};
}

Address add_record(Draft& draft, const Address& parent, const Kind& kind, Engine engine, int first_id) {
    if (&kind == &kind::page) return draft.insert(parent, blank_page(engine));
    if (&kind == &kind::tileset)
        return draft.insert(parent, blank_tileset(engine, free_tileset_id(draft.at(parent), engine)));
    return draft.insert(parent, blank_event(engine, free_id(draft.at(parent), kind, first_id)));
}

std::vector<Address> add_record_copies(Draft& draft, const Address& parent, std::span<const Record> copies,
                                       Engine engine, int first_id) {
    std::map<int, int> ids;
    std::vector<int> fresh;
    for (const Record& copy : copies) {
        first_id = free_id(draft.at(parent), kind::event, first_id);
        fresh.push_back(first_id);
        if (&copy.kind() == &kind::event) ids[whole(copy["id"])] = first_id++;
    }
    std::vector<Address> added;
    for (std::size_t i = 0; i < copies.size(); ++i) {
        Record copy = copies[i];
        require_own_page(copy, engine);
        for (const Record& page : copy.children()) require_own_page(page, engine);
        if (&copy.kind() == &kind::tileset) copy.set("id", free_tileset_id(draft.at(parent), engine));
        if (&copy.kind() == &kind::event) {
            if (copy.text("name") == fmt::format("EV{:03}", whole(copy["id"])))
                copy.set("name", fmt::format("EV{:03}", fresh[i]));
            copy = with_events_renumbered(engine, copy.set("id", fresh[i]), ids);
        }
        added.push_back(draft.insert(parent, copy));
    }
    return added;
}

void follow_change(Draft& draft, const Change& change, const Site& site) {
    if (std::holds_alternative<Change::Remove>(change.what)) follow_removal(draft, change, site);
    const auto* set = std::get_if<Change::SetField>(&change.what);
    if (!set || !set->after) return;
    const Address address = change.address_after();
    const Kind& own = draft.at(address).kind();
    const Value& value = set->after->value;
    if (const auto* text = value.get<std::string>(); text && to_utf8(to_utf32(*text)) != *text)
        refuse("bad-value", {}, fmt::format("the {} must be UTF-8 text", set->name()));
    if (set->name() == "list") draft.set(address, "list", tidied_commands(value));
    if (&own == &kind::event && set->name() == "id" && set->before)
        follow_renumbered_event(draft, address.parent(), site.engine, whole(set->before->value), whole(value));
    if (&own == &kind::map_info && ruby_name(site.engine, set->name()) == "parent_id")
        move_in_tree(draft, address, site.engine);
}

}  // namespace tw::rpg
