#include "custom_values.hpp"

#include <algorithm>
#include <utility>

#include "kinds.hpp"
#include "properties.hpp"

namespace tw::tiled {

namespace {

Value changed_value(const Value& value, std::string_view& types, std::string_view wanted,
                    const std::function<Value(const Value&)>& change) {
    if (const auto* items = value.get<List>()) {
        List changed;
        for (const Value& item : *items) changed.push_back(changed_value(item, types, wanted, change));
        return changed;
    }
    const bool is_wanted = next_type(types) == wanted;
    const auto* members = value.get<Properties>();
    if (!members) return is_wanted ? change(value) : value;
    Properties changed;
    for (const Property& member : *members) changed.push_back(with_values_changed(member, wanted, change));
    return changed;
}

/// Items beyond those that have a type are like the last that has.
void add_item_types(const List& items, std::string_view& known, std::string_view& last, std::string& types) {
    for (const Value& item : items) {
        if (const auto* inner = item.get<List>()) {
            add_item_types(*inner, known, last, types);
            continue;
        }
        if (!known.empty()) last = next_type(known);
        types.append(last) += '\n';
    }
}

void restore_member_types(Property& property, const ProjectPtr& project) {
    const TiledProject::Class* known = find_class(project, property.type, "property");
    if (!known || !property.value.get<Properties>()) return;
    Properties members = *property.value.get<Properties>();
    for (Property& member : members) {
        const auto model = std::ranges::find(known->members, member.name, &Property::name);
        if (model == known->members.end() || !member.type.empty() || member.value.get<List>()) continue;
        const auto* text = member.value.get<std::string>();
        const std::string_view type = type_word(model->value, model->type);
        if (text) member.value = typed_value(type, *text);
        if (type == "float" && member.value.number()) member.value = *member.value.number();
        if (model->type != "color") member.type = model->type;
        if (type == "color" && !member.value.get<Color>()) member.type = "color";
        restore_member_types(member, project);
    }
    property.value = std::move(members);
}

}  // namespace

bool is_plain_type(std::string_view type) { return names_include("string int float bool color file object", type); }

std::string_view next_type(std::string_view& types) {
    const std::string_view first = types.substr(0, types.find('\n'));
    types.remove_prefix(std::min(first.size() + 1, types.size()));
    return first;
}

std::string_view type_word(const Value& value, std::string_view note) {
    if (value.get<List>()) return "list";
    if (value.get<Properties>()) return "class";
    if (is_plain_type(note)) return note;
    // Tiled's whole numbers have 32 bits.
    if (const auto* whole = value.get<std::int64_t>()) return std::in_range<int>(*whole) ? "int" : "string";
    return value.get<bool>() ? "bool" : value.get<double>() ? "float" : value.get<Color>() ? "color" : "string";
}

Property normalised(Property property, const ProjectPtr& project) {
    if (const auto* items = property.value.get<List>()) {
        std::string_view known = property.type;
        std::string_view last;
        std::string types;
        add_item_types(*items, known, last, types);
        property.type = trim(types).empty() ? "" : types;
    } else if (const auto* real = property.value.get<double>();
               real && (property.type.empty() || property.type == "float")) {
        property = {std::move(property.name), plain_number(*real), "float"};
    } else if (property.type == type_word(property.value, {})) {
        property.type.clear();
    }
    restore_member_types(property, project);
    return property;
}

Property with_values_changed(Property property, std::string_view type,
                             const std::function<Value(const Value&)>& change) {
    std::string_view types = property.type;
    property.value = changed_value(property.value, types, type, change);
    return property;
}

std::string_view link_named_by(std::string_view field) {
    if (!is_custom(field) || !field.ends_with("_map")) return {};
    const std::string_view link = field.substr(0, field.size() - 4);
    const std::string_view name = link.substr(std::min(link.size(), custom_prefix.size()));
    return name.starts_with("link") && name.find_first_not_of("0123456789", 4) == std::string_view::npos ? link : "";
}

}  // namespace tw::tiled
