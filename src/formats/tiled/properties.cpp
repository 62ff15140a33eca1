#include "properties.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::tiled {

namespace {

/// Text that is not of its type stays text, for `check` to report.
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

Value typed_json(std::string_view type, Json value) {
    if (value.is_string()) return typed_value(type, std::string(value.string()));
    if (type == "float" && value.is_number()) return value.number();
    return value.to_value();
}

std::string type_note(std::string_view type, std::string_view custom_type) {
    return std::string(custom_type.empty() && (type == "file" || type == "object") ? type : custom_type);
}

Property read_nested(const Element& element, int depth) {
    if (depth > limits::nesting) refuse("too-large", element.place(), "properties are nested too deeply");
    const std::string_view type = element.text("type");
    Property property{std::string(element.text("name")), {}, type_note(type, element.text("propertytype"))};
    if (type == "list") {
        List items;
        for (const Element& item : element.list(lists::items)) items.push_back(read_nested(item, depth + 1).value);
        property.value = std::move(items);
    } else if (!element.is_xml()) {
        property.value = typed_json(type, element.json()["value"]);
    } else if (type == "class") {
        Properties members;
        for (const Element& member : element.list(lists::properties)) members.push_back(read_nested(member, depth + 1));
        property.value = std::move(members);
    } else {
        const bool inline_value = !element.xml().attribute("value").empty();
        property.value = typed_value(type, inline_value ? std::string(element.text("value")) : element.content());
    }
    return property;
}

}  // namespace

Property read_property(const Element& property) { return read_nested(property, 0); }

Properties read_properties(const Element& owner, std::initializer_list<const char*> attributes) {
    Properties properties;
    if (const Json before_1_2 = owner.json()["properties"]; before_1_2.is_object()) {
        for (const Json member : before_1_2) {
            const std::string_view type = owner.json()["propertytypes"][member.key()].string_or();
            properties.push_back({std::string(member.key()), typed_json(type, member), type_note(type, {})});
        }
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
