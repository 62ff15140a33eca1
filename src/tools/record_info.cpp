// The parts of tools/info.hpp that list records.
#include <algorithm>
#include <ranges>

#include <tilewright/tools/info.hpp>

namespace tw {

namespace record_info {

namespace {

List objects_of(const Document& document, const Scope& scope, const std::optional<std::string>& wanted) {
    const Map& map = document.map();
    List objects;
    for (const Address& address : require(objects_in(document, map, scope))) {
        const Record& record = document.records().at(address);
        const Kind::Roles& roles = record.kind().roles;
        const auto place = document.find_item(address);
        const Layer* layer = place ? map.layer(place->first) : nullptr;
        const Object* shown = layer && layer->objects() ? &layer->objects()->objects[place->second] : nullptr;
        // A type may be inherited, as from a template.
        const std::string_view type = record.text(roles.type, shown ? shown->type : std::string_view());
        if (wanted && !same_name(*wanted, type)) continue;
        Properties fields{{"id", id_value(record)},
                          {"type", type},
                          {"name", record.text(roles.name)},
                          {"x", plain_number(record.number(roles.x))},
                          {"y", plain_number(record.number(roles.y))}};
        for (const auto& [name, role] : {std::pair("width", roles.width), {"height", roles.height}})
            if (!role.empty() && record.field(role)) fields.push_back({name, record[role]});
        if (layer) fields.push_back({"layer", layer->name});
        const std::vector<Address>& rooms = document.binding().rooms;
        for (std::size_t i = 0; i < rooms.size() && !scope.room; ++i)
            if (rooms[i].holds(address) || (layer && layer->rooms == std::vector{i}))
                fields.push_back({"room", map.rooms[i].name});
        objects.emplace_back(std::move(fields));
    }
    return objects;
}

Value described(const Record& record, const FieldSpec& field) {
    const Property* own = record.field(field.name);
    Properties facts{{"name", field.title()}, {own ? "value" : "inherits", own ? own->value : field.inherited}};
    List choices;
    for (const FieldSpec::Choice& choice : field.choices)
        choices.push_back(choice.label.empty() ? choice.value : Value(choice.label));
    if (!choices.empty()) facts.push_back({"choices", std::move(choices)});
    if (field.is_read_only) facts.push_back({"read_only", true});
    return facts;
}

Properties facts_of(const Draft& draft, const Address& address) {
    const Record& record = draft.at(address);
    const Schema& schema = draft.schema(address);
    List fields;
    for (const FieldSpec& field : schema.fields_of(draft, address)) fields.push_back(described(record, field));
    const std::optional<File> linked = schema.linked_file(draft, address);
    const Address holder = linked ? draft.open(*linked).value_or(address) : address;
    if (holder != address && record.kind().part == Part::tileset)
        for (const FieldSpec& field : draft.schema(holder).fields_of(draft, holder))
            if (!record.field(field.name)) fields.push_back(described(draft.at(holder), field));
    List held;
    for (const auto& [step, child] : std::views::zip(steps_to_children(draft.at(holder)), draft.at(holder).children()))
        held.emplace_back(Properties{{"at", step}, {"is", title_of(child)}});
    List kinds;
    for (const Offer& offer : draft.schema(holder).offers(draft, holder))
        if (!std::ranges::contains(kinds, Value(offer.kind->name))) kinds.emplace_back(offer.kind->name);
    const std::vector<std::string> shorthands = schema.shorthands(record);
    return Properties{{"record", where_is(draft, address)},
                      {"fields", std::move(fields)},
                      {"shorthands", List(shorthands.begin(), shorthands.end())},
                      {"holds", std::move(held)},
                      {"takes", std::move(kinds)}};
}

}  // namespace

}  // namespace record_info

Value id_value(const Record& record) {
    return record.is_anonymous() ? Value(id_of(record)) : record[record.kind().key];
}

Result<List> summarize_objects(const Document& document, const Scope& scope, const std::optional<std::string>& type) {
    return attempt([&] { return record_info::objects_of(document, scope, type); });
}

Result<Properties> summarize_record(const Document& document, const Address& address) {
    return attempt([&] { return record_info::facts_of(document.records(), address); });
}

}  // namespace tw
