#include "markup.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "../text/json_splice.hpp"
#include "../text/xml_splice.hpp"

namespace tw::tiled {

namespace {

std::string with_line_starts(std::string_view text, std::string_view line_start) {
    std::string out;
    out.reserve(text.size());
    for (const std::string_view line : split(text, '\n'))
        out.append(line.data() == text.data() ? "" : line_start).append(line);
    return out;
}

std::string xml_element(const Markup& markup, const Layout& layout) {
    std::string text = fmt::format("<{}", markup.tag);
    for (const Property& attribute : markup.attributes)
        if (attribute.value != Value(List{}))
            text += fmt::format(" {}=\"{}\"", attribute.name, xml_escaped(xml_value(attribute.value)));
    if (markup.children.empty() && markup.content.empty()) return text + "/>";
    return text.append(">").append(inner_xml(markup, layout)).append("</").append(markup.tag).append(">");
}

std::string json_joined(const std::vector<std::string>& parts, std::string_view brackets, const Layout& layout) {
    const bool one_line = parts.size() <= 3 && std::ranges::none_of(parts, [](const std::string& part) {
                              return part.size() > 40 || part.contains('{');
                          });
    const std::string next_line = layout.deeper().next_line();
    std::string text(1, brackets.front());
    for (const std::string& part : parts)
        text.append(text.size() == 1 ? "" : one_line ? ", " : ",").append(one_line ? "" : next_line).append(part);
    return text.append(one_line ? "" : layout.next_line()) + brackets.back();
}

std::string json_object(const Markup& markup, const Layout& layout) {
    const Layout inner = layout.deeper();
    std::vector<std::string> members;
    const auto add_member = [&](std::string_view name, const std::string& json) {
        members.push_back(json_string(name).append(":").append(json));
    };
    for (const Property& attribute : markup.attributes) {
        const auto fills_it = [&](const Markup& child) { return child.list && child.list->json == attribute.name; };
        if (!attribute.value.get<List>() || std::ranges::none_of(markup.children, fills_it))
            add_member(attribute.name, json_value(attribute, inner));
    }
    for (auto child = markup.children.begin(); child != markup.children.end();) {
        const ListName* list = child->list;
        if (!list) {
            add_member(child->tag, json_object(*child, inner));
            ++child;
            continue;
        }
        std::vector<std::string> items;
        for (; child != markup.children.end() && child->list == list; ++child)
            items.push_back(json_object(*child, inner.deeper()));
        add_member(list->json, json_joined(items, "[]", inner));
    }
    return json_joined(members, "{}", layout);
}

}  // namespace

Markup& Markup::set(std::string_view name, Value value) {
    tw::set(attributes, name, std::move(value));
    return *this;
}

std::string to_source(const Markup& markup, Syntax syntax, const Layout& layout) {
    return syntax == Syntax::xml ? xml_element(markup, layout) : json_object(markup, layout);
}

std::string inner_xml(const Markup& markup, const Layout& layout) {
    if (markup.children.empty()) return with_line_starts(markup.content, layout.line_end);
    const Layout inner = layout.deeper();
    std::string text;
    for (auto child = markup.children.begin(); child != markup.children.end();) {
        const ListName* list = child->list;
        const char* wrapper = list ? list->wrapper : nullptr;
        const Layout own = wrapper ? inner.deeper() : inner;
        if (wrapper) text += fmt::format("{}<{}>", inner.next_line(), wrapper);
        for (; child != markup.children.end() && child->list == list; ++child)
            text.append(own.next_line()).append(xml_element(*child, own));
        if (wrapper) text += fmt::format("{}</{}>", inner.next_line(), wrapper);
    }
    return text + layout.next_line();
}

std::string to_file_text(const Markup& root, Syntax syntax) {
    const char* declaration = syntax == Syntax::xml ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" : "";
    return declaration + to_source(root, syntax) + '\n';
}

std::string xml_value(const Value& value) {
    if (const auto* text = value.get<std::string>()) return *text;
    if (const auto* flag = value.get<bool>()) return *flag ? "1" : "0";
    if (const auto* whole = value.get<std::int64_t>()) return std::to_string(*whole);
    // Adding zero turns -0 into 0.
    if (const auto* real = value.get<double>()) return fmt::format("{}", std::isfinite(*real) ? *real + 0.0 : 0.0);
    if (const auto* color = value.get<Color>()) return to_hex(*color, AlphaPlace::first);
    std::string text;
    if (const auto* items = value.get<List>())
        for (const Value& item : *items) text.append(text.empty() ? "" : ",").append(xml_value(item));
    return text;
}

std::string json_value(const Property& attribute, const Layout& layout) {
    const Value& value = attribute.value;
    if (attribute.type == verbatim_type) return with_line_starts(xml_value(value), layout.deeper().next_line());
    if (value.get<Color>()) return json_string(xml_value(value));
    if (value.number()) return xml_value(value);
    std::string text;
    if (const auto* members = value.get<Properties>()) {
        for (const Property& member : *members)
            text.append(text.empty() ? "" : ", ")
                .append(json_string(member.name) + ":" + json_value({{}, member.value}, layout));
        return '{' + text + '}';
    }
    if (const auto* items = value.get<List>()) {
        for (const Value& item : *items) text.append(text.empty() ? "" : ", ").append(json_value({{}, item}, layout));
        return '[' + text + ']';
    }
    return to_json(value);
}

}  // namespace tw::tiled
