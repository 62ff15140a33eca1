#include "source_editor.hpp"

#include <set>

#include <fmt/format.h>

#include "../text/xml_splice.hpp"

namespace tw::tiled {

void SourceEditor::set(const Element& element, const char* name, const Value& value) {
    if (element.is_xml())
        set_attribute(splicer_, element.xml(), name, xml_value(value));
    else
        pending(element).members.push_back({name, json_value({name, value}, {})});
}

void SourceEditor::set_unless(const Element& element, const char* name, const Value& value, const Value& usual,
                              bool optional_in_json) {
    const Json object = element.json();
    // A member that stands last was added by an earlier edit; any other keeps its place.
    if (value == usual && element.is_xml())
        remove_attribute(splicer_, element.xml(), name);
    else if (value == usual && optional_in_json && object.at(object.size() - 1).key() == name)
        pending(element).members.push_back({name, std::nullopt});
    else
        set(element, name, value);
}

void SourceEditor::set_cells(const Element& holder, const Markup& markup) {
    if (holder.is_xml())
        set_content(splicer_, holder.xml(), inner_xml(markup, layout_at(holder)));
    else
        pending(holder).members.push_back({"data", json_value(markup.attributes.back(), layout_at(holder).deeper())});
}

void SourceEditor::set_list(const Element& parent, const ListName& name, std::vector<Item> items,
                            const Element& before) {
    const auto stays = [](const Item& item) { return std::holds_alternative<Element>(item); };
    const std::size_t old_count = parent.list(name).size();
    if (items.size() == old_count && std::ranges::all_of(items, stays)) return;
    if (!parent.is_xml())
        pending(parent).lists.emplace_back(&name, std::move(items));
    else if (old_count == 0)
        start_xml_list(parent, name, items, before);
    else
        set_xml_list(parent, name, items);
}

std::string SourceEditor::text_of(const Element& element) {
    finish();
    return splicer_.take(span_of(element));
}

std::string SourceEditor::bytes() {
    finish();
    return source_->encode(splicer_);
}

SourceEditor::Pending& SourceEditor::pending(const Element& element) {
    return pending_.try_emplace(element.offset(), Pending{element.json()}).first->second;
}

void SourceEditor::finish() {
    for (auto& [offset, object] : pending_) {
        for (const auto& [name, items] : object.lists) set_json_list(object, *name, items);
        set_members(splicer_, object.object, object.members);
    }
    pending_.clear();
}

void SourceEditor::set_json_list(Pending& object, const ListName& name, const std::vector<Item>& items) {
    const Json array = object.object[name.json];
    if (array && !array.is_array())
        refuse("unsavable-edit", array.place(), "this part of the file is in the form of before Tiled 1.2",
               "Save the file once with a newer Tiled.");
    const Layout layout = array.empty() ? layout_at(Element(object.object)).deeper() : layout_at(Element(array.at(0)));
    std::vector<std::string> texts;
    for (const Item& item : items) {
        const auto* kept = std::get_if<Element>(&item);
        texts.push_back(kept ? splicer_.take(span_of(*kept)) : new_text(item, layout));
    }
    if (texts.empty() && (&name == &lists::properties || &name == &lists::tiles)) {
        object.members.push_back({name.json, std::nullopt});
    } else if (array) {
        set_items(splicer_, array, texts);
    } else {
        std::string joined;
        for (const std::string& text : texts) joined.append(joined.empty() ? "" : ", ").append(text);
        object.members.push_back({name.json, '[' + joined + ']'});
    }
}

void SourceEditor::set_xml_list(const Element& parent, const ListName& name, const std::vector<Item>& items) {
    const std::vector<Element> old = parent.list(name);
    if (items.empty()) {
        const auto child_count = [](pugi::xml_node node) { return std::distance(node.begin(), node.end()); };
        const pugi::xml_node holder = old.front().xml().parent();
        const TextSpan content = content_span(splicer_.source(), parent.xml());
        const bool only_items = child_count(holder) == std::ssize(old) &&
                                content.in(splicer_.source()).find("<!--") == std::string_view::npos;
        if (only_items && (!name.wrapper || child_count(parent.xml()) == 1)) {
            splicer_.replace({content.begin - 1, span_of(parent).end}, "/>");
            return;
        }
        if (only_items) {
            remove_element(splicer_, holder);
            return;
        }
    }
    const std::size_t first = span_of(old.front()).begin;
    const std::string space(splicer_.space_before(first));
    std::size_t at = first - space.size();
    std::set<std::size_t> kept;
    for (const Item& item : items) {
        if (const auto* element = std::get_if<Element>(&item)) {
            kept.insert(element->offset());
            at = span_of(*element).end;
        } else {
            splicer_.insert(at, space + new_text(item, layout_at(old.front())));
        }
    }
    for (const Element& element : old)
        if (!kept.contains(element.offset())) remove_element(splicer_, element.xml());
}

void SourceEditor::start_xml_list(const Element& parent, const ListName& name, const std::vector<Item>& items,
                                  const Element& before) {
    const Layout outer = layout_at(parent);
    const Layout inner = outer.deeper();
    const Layout own = name.wrapper ? inner.deeper() : inner;
    std::string text;
    for (const Item& item : items) text.append(own.next_line()).append(new_text(item, own));
    if (name.wrapper) text = fmt::format("{0}<{1}>{2}{0}</{1}>", inner.next_line(), name.wrapper, text);

    const std::string_view source = splicer_.source();
    const TextSpan content = content_span(source, parent.xml());
    const std::string_view held = trim(content.in(source));
    if (held.empty())
        set_content(splicer_, parent.xml(), text + outer.next_line());
    else if (before)
        splicer_.insert(span_of(before).begin - splicer_.space_before(span_of(before).begin).size(), std::move(text));
    else  // Properties come first in their owner.
        splicer_.insert(name.wrapper ? content.begin : held.data() + held.size() - source.data(), std::move(text));
}

std::string SourceEditor::new_text(const Item& item, const Layout& layout) const {
    const auto* markup = std::get_if<Markup>(&item);
    return markup ? to_source(*markup, syntax(), layout) : std::get<std::string>(item);
}

TextSpan SourceEditor::span_of(const Element& element) const {
    return element.is_xml() ? element_span(splicer_.source(), element.xml()) : element.json().span();
}

Layout SourceEditor::layout_at(const Element& element) const {
    const std::string_view space = splicer_.space_before(element.offset() - (element.is_xml() ? 1 : 0));
    return {splicer_.line_end(), std::string(space.substr(space.find_last_of("\r\n") + 1))};
}

}  // namespace tw::tiled
