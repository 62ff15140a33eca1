#include "properties.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "custom_values.hpp"

namespace tw::tiled {

namespace {

/// What the value alone does not say.
std::string type_note(std::string_view type, std::string_view custom_type, const Value& value) {
    const bool is_needed = custom_type.empty() && is_plain_type(type) && type != type_word(value, {});
    return std::string(is_needed ? type : custom_type);
}

Property read_nested(const Element& element, int depth);

Property read_list(const std::vector<Element>& elements, int depth) {
    List items;
    std::string types;
    for (const Element& element : elements) {
        Property item = read_nested(element, depth + 1);
        if (!item.value.get<List>()) {
            std::ranges::replace(item.type, '\n', ' ');
            item.type += '\n';
        }
        types += item.type;
        items.push_back(std::move(item.value));
    }
    return {{}, std::move(items), std::move(types)};
}

/// JSON gives the members of a class no types, but the items of a list have theirs wherever it stands.
Property read_json_value(std::string_view type, Json value, int depth) {
    if (depth > limits::nesting) refuse("too-large", value.place(), "properties are nested too deeply");
    if (value.is_string()) return {{}, typed_value(type, std::string(value.string()))};
    if (type == "float" && value.is_number()) return {{}, value.number()};
    if (value.is_object()) {
        Properties members;
        for (const Json member : value) {
            members.push_back(read_json_value({}, member, depth + 1));
            members.back().name = member.key();
        }
        return {{}, std::move(members)};
    }
    if (!value.is_array()) return {{}, value.to_value()};
    std::vector<Element> items;
    for (const Json item : value) {
        if (!item.is_object() || !item["value"]) return {{}, value.to_value()};
        items.emplace_back(item);
    }
    return read_list(items, depth);
}

Property read_nested(const Element& element, int depth) {
    if (depth > limits::nesting) refuse("too-large", element.place(), "properties are nested too deeply");
    const std::string_view type = element.text("type");
    Property property;
    if (type == "list") {
        property = read_list(element.list(lists::items), depth);
    } else if (!element.is_xml()) {
        property = read_json_value(type, element.json()["value"], depth);
    } else if (type == "class") {
        Properties members;
        for (const Element& member : element.list(lists::properties)) members.push_back(read_nested(member, depth + 1));
        property.value = std::move(members);
    } else {
        const bool inline_value = !element.xml().attribute("value").empty();
        property.value = typed_value(type, inline_value ? std::string(element.text("value")) : element.content());
    }
    property.name = element.text("name");
    // A project spells it with a capital.
    if (!property.value.get<List>())
        property.type = type_note(type, element.text(element.has("propertyType") ? "propertyType" : "propertytype"),
                                  property.value);
    else if (depth == 0 && trim(property.type).empty())
        property.type.clear();
    return property;
}

}  // namespace

Value typed_value(std::string_view type, std::string text) {
    if (type == "bool" && (text == "true" || text == "1")) return true;
    if (type == "bool" && (text == "false" || text == "0" || text.empty())) return false;
    if (type == "int" || type == "object")
        if (const auto whole = parse_number<std::int64_t>(text.empty() ? "0" : text)) return *whole;
    if (type == "float")
        if (const auto real = parse_number<double>(text.empty() ? "0" : text)) return *real;
    if (type == "color")
        if (const auto color = parse_color(text, AlphaPlace::first)) return *color;
    return text;
}

double number_property(const Properties& properties, std::string_view name) {
    const Value* value = find(properties, name);
    if (!value) return 0;
    const auto* text = value->get<std::string>();
    constexpr double most = limits::pixel_coordinate;
    return std::clamp((text ? parse_number<double>(*text) : value->number()).value_or(0), -most, most);
}

Property read_property(const Element& property) { return read_nested(property, 0); }

Properties read_old_properties(Json values, Json types) {
    Properties properties;
    for (const Json member : values) {
        const std::string_view type = types[member.key()].string_or();
        Property& property = properties.emplace_back(std::string(member.key()), read_json_value(type, member, 0).value);
        property.type = type_note(type, {}, property.value);
    }
    return properties;
}

Properties read_properties(const Element& owner, std::initializer_list<const char*> attributes) {
    Properties properties;
    if (const Json before_1_2 = owner.json()["properties"]; before_1_2.is_object()) {
        properties = read_old_properties(before_1_2, owner.json()["propertytypes"]);
    } else {
        for (const Element& property : owner.list(lists::properties)) properties.push_back(read_property(property));
    }
    for (const char* name : attributes)
        if (owner.has(name)) properties.push_back({name, owner.text(name), std::string(attribute_type)});
    return properties;
}

void override_with(Properties& properties, Properties changes) {
    if (properties.empty()) {
        properties = std::move(changes);
        return;
    }
    std::unordered_map<std::string, std::size_t> index_of;
    for (std::size_t i = 0; i < properties.size(); ++i) index_of.emplace(properties[i].name, i);
    for (Property& change : changes) {
        if (const auto found = index_of.find(change.name); found != index_of.end())
            properties[found->second] = std::move(change);
        else
            properties.push_back(std::move(change));
    }
}

}  // namespace tw::tiled
