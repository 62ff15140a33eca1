#include "markup.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "../text/json_splice.hpp"
#include "../text/xml_splice.hpp"

namespace tw::tiled {

namespace {

constexpr auto tags_in_order =
    std::to_array<std::string_view>({"editorsettings",  "chunksize",    "export",          "tileoffset",    "grid",
                                     "transformations", "properties",   "property",        "item",          "tileset",
                                     "image",           "terraintypes", "terrain",         "tile",          "data",
                                     "chunk",           "layer",        "animation",       "frame",         "wangsets",
                                     "wangset",         "wangcolor",    "wangcornercolor", "wangedgecolor", "wangtile",
                                     "object",          "ellipse",      "capsule",         "point",         "polygon",
                                     "polyline",        "text"});

void add_lines(std::string& out, std::string_view text, std::string_view line_start) {
    for (const std::string_view line : split(text, '\n'))
        out.append(line.data() == text.data() ? "" : line_start).append(line);
}

/// The children in runs that belong to one list, in Tiled's order.
std::vector<std::span<const Markup>> runs_of(const Markup& markup) {
    std::vector<std::span<const Markup>> runs;
    const auto together = [](const Markup& a, const Markup& b) { return a.list && a.list == b.list; };
    for (const auto run : markup.children | std::views::chunk_by(together)) runs.emplace_back(run);
    std::ranges::stable_sort(runs, {}, [](std::span<const Markup> run) {
        const ListName* list = run.front().list;
        return rank_of(list && list->wrapper ? list->wrapper : run.front().tag);
    });
    return runs;
}

void add_xml(std::string& out, const Markup& markup, const Layout& layout) {
    if (markup.tag.empty()) {
        out += markup.content;
        return;
    }
    out.append("<").append(markup.tag);
    for (const Property& attribute : markup.attributes)
        if (const auto* items = attribute.value.get<List>(); !items || !items->empty())
            out.append(" ").append(attribute.name).append("=\"").append(xml_escaped(xml_value(attribute.value))) += '"';
    if (markup.children.empty() && markup.content.empty()) {
        out += "/>";
        return;
    }
    out += '>';
    add_lines(out, markup.content, layout.line_end);
    const Layout inner = layout.deeper();
    for (const std::span<const Markup> run : runs_of(markup)) {
        const char* wrapper = run.front().list ? run.front().list->wrapper : nullptr;
        const Layout own = wrapper ? inner.deeper() : inner;
        if (wrapper) out += fmt::format("{}<{}>", inner.next_line(), wrapper);
        for (const Markup& child : run) add_xml(out.append(own.line_end).append(own.indent), child, own);
        if (wrapper) out += fmt::format("{}</{}>", inner.next_line(), wrapper);
    }
    out.append(markup.children.empty() ? "" : layout.next_line()).append("</").append(markup.tag) += '>';
}

void add_json(std::string& out, const Markup& markup, const Layout& layout) {
    const Layout inner = layout.deeper();
    const bool one_line = markup.children.empty() && markup.content.empty() && markup.attributes.size() <= 3;
    const std::string line_start = one_line ? "" : inner.next_line();
    std::string_view separator;
    const auto start_member = [&](std::string_view name) {
        out.append(std::exchange(separator, one_line ? ", " : ",")).append(line_start).append(json_string(name)) += ':';
    };
    out += '{';
    for (const Property& attribute : markup.attributes) {
        const auto fills_it = [&](const Markup& child) { return child.list && child.list->json == attribute.name; };
        if (attribute.value.get<List>() && std::ranges::any_of(markup.children, fills_it)) continue;
        start_member(attribute.name);
        out += json_value(attribute.value);
    }
    if (!markup.content.empty()) {
        start_member("data");
        add_lines(out, markup.content, inner.deeper().next_line());
    }
    for (const std::span<const Markup> run : runs_of(markup)) {
        const ListName* list = run.front().list;
        start_member(list ? list->json : run.front().tag);
        if (!list || list->is_single) {
            add_json(out, run.front(), inner);
            continue;
        }
        const Layout own = inner.deeper();
        for (const Markup& item : run)
            add_json(out.append(&item == run.data() ? "[" : ",").append(own.next_line()), item, own);
        out.append(line_start) += ']';
    }
    out.append(one_line ? "" : layout.next_line()) += '}';
}

}  // namespace

Markup& Markup::set(std::string_view name, Value value) {
    tw::set(attributes, name, std::move(value));
    return *this;
}

const Markup* Markup::part(std::string_view name) const {
    const auto found =
        std::ranges::find_if(children, [&](const Markup& child) { return !child.list && child.tag == name; });
    return found == children.end() ? nullptr : &*found;
}

Markup& Markup::make(std::string_view name) {
    const Markup* found = part(name);
    return found ? children[found - children.data()] : add({name});
}

std::size_t rank_of(std::string_view tag) {
    if (std::ranges::contains(xml_layer_kinds | std::views::keys, tag)) tag = "layer";
    return std::ranges::find(tags_in_order, tag) - tags_in_order.begin();
}

bool is_known_tag(std::string_view tag) { return rank_of(tag) < tags_in_order.size(); }

std::string to_source(const Markup& markup, Syntax syntax, const Layout& layout) {
    std::string text;
    (syntax == Syntax::xml ? add_xml : add_json)(text, markup, layout);
    return text;
}

std::string to_file_text(const Markup& root, Syntax syntax) {
    std::string text = syntax == Syntax::xml ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" : "";
    (syntax == Syntax::xml ? add_xml : add_json)(text, root, {});
    text += '\n';
    return text;
}

std::string laid_out_content(const Markup& markup, Syntax syntax, const Layout& layout) {
    std::string text;
    add_lines(text, markup.content,
              syntax == Syntax::xml ? std::string(layout.line_end) : layout.deeper().deeper().next_line());
    return text;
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

std::string json_value(const Value& value) {
    if (value.get<Color>()) return json_string(xml_value(value));
    if (value.number()) return xml_value(value);
    std::string text;
    if (const auto* members = value.get<Properties>()) {
        for (const Property& member : *members)
            text.append(text.empty() ? "" : ", ").append(json_string(member.name) + ":" + json_value(member.value));
        return '{' + text + '}';
    }
    if (const auto* items = value.get<List>()) {
        for (const Value& item : *items) text.append(text.empty() ? "" : ", ").append(json_value(item));
        return '[' + text + ']';
    }
    return to_json(value);
}

}  // namespace tw::tiled
