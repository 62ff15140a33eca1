#include <fmt/format.h>

#include "custom_values.hpp"
#include "record_markup.hpp"

namespace tw::tiled {

namespace {

void add_value(Markup& markup, const Value& value, std::string_view& notes, Syntax syntax);

/// Inside a class, JSON has types only for the items of lists.
Value json_member(const Value& value, std::string_view& notes) {
    if (const auto* members = value.get<Properties>()) {
        Properties written;
        for (const Property& member : *members) {
            std::string_view own = member.type;
            written.push_back({member.name, json_member(member.value, own)});
        }
        return written;
    }
    const auto* items = value.get<List>();
    if (!items) return value;
    List written;
    for (const Value& item : *items) {
        Markup typed;
        add_value(typed, item, notes, Syntax::json);
        written.emplace_back(std::move(typed.attributes));
    }
    return written;
}

void add_value(Markup& markup, const Value& value, std::string_view& notes, Syntax syntax) {
    const auto* items = value.get<List>();
    const auto* members = value.get<Properties>();
    const std::string_view note = items ? std::string_view() : next_type(notes);
    const std::string_view type = type_word(value, note);
    if (syntax == Syntax::json || type != "string") markup.set("type", type);
    if (!note.empty() && !is_plain_type(note)) markup.set("propertytype", note);
    if ((items || members) && syntax == Syntax::json) {
        markup.set("value", json_member(value, notes));
    } else if (items) {
        for (const Value& item : *items) add_value(markup.add(Markup::item_of(lists::items)), item, notes, syntax);
    } else if (members) {
        for (const Property& member : *members) markup.add(property_markup(member, syntax));
    } else if (const auto* color = value.get<Color>()) {
        markup.set("value", fmt::format("#{:02x}{:02x}{:02x}{:02x}", color->a, color->r, color->g, color->b));
    } else if (value.get<bool>() && syntax == Syntax::xml) {
        markup.set("value", to_json(value));
    } else {
        markup.set("value", type == "string" ? Value(xml_value(value)) : value);
    }
}

}  // namespace

Markup property_markup(const Property& property, Syntax syntax) {
    Markup markup = Markup::item_of(lists::properties);
    markup.set("name", property.name);
    std::string_view notes = property.type;
    add_value(markup, property.value, notes, syntax);
    return markup;
}

}  // namespace tw::tiled
