#include "element_edit.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "../../text/xml_splice.hpp"

namespace tw::tiled {

namespace {

std::vector<pugi::xml_node> child_nodes(pugi::xml_node parent) {
    std::vector<pugi::xml_node> nodes;
    for (const pugi::xml_node child : parent.children())
        if (child.type() == pugi::node_element) nodes.push_back(child);
    return nodes;
}

}  // namespace

void ElementEdit::set(std::string_view name, const Value& value, std::string_view after) {
    if (element_.is_xml())
        set_attribute(*splicer_, element_.xml(), name, xml_value(value), after);
    else
        members_.push_back({std::string(name), json_value(value)});
}

void ElementEdit::unset(std::string_view name) {
    if (element_.is_xml())
        remove_attribute(*splicer_, element_.xml(), name);
    else
        members_.push_back({std::string(name), std::nullopt});
}

void ElementEdit::set_content(const Markup& markup) {
    std::string text = laid_out_content(markup, element_.syntax(), layout_at(element_));
    if (element_.is_xml())
        tw::set_content(*splicer_, element_.xml(), std::move(text));
    else
        members_.push_back({"data", std::move(text)});
}

void ElementEdit::set_part(const Markup& part) {
    const Layout layout = inner_layout();
    std::string text = to_source(part, element_.syntax(), layout);
    if (!element_.is_xml()) {
        members_.push_back({std::string(part.tag), std::move(text)});
        return;
    }
    remove_part(part.tag);
    insert_child(part.tag, layout.next_line() + text);
}

void ElementEdit::remove_part(std::string_view tag) {
    if (!element_.is_xml()) unset(tag);
    for (const pugi::xml_node child : child_nodes(element_.xml()))
        if (tag.empty() ? !is_known_tag(child.name()) : child.name() == tag) remove_child(child);
}

void ElementEdit::set_list(const ListName& name, const std::vector<Item>& items, bool always) {
    const auto stays = [](const Item& item) { return std::holds_alternative<Element>(item); };
    if (std::ranges::all_of(items, stays) && items.size() == element_.list(name).size()) return;
    if (element_.is_xml())
        set_xml_list(name, items);
    else
        set_json_list(name, items, always);
}

void ElementEdit::apply() {
    if (element_.is_xml())
        apply_to_xml();
    else
        set_members(*splicer_, element_.json(), members_);
}

std::string ElementEdit::take(const Element& inner) const { return splicer_->take(span_of(inner)); }

void ElementEdit::set_json_list(const ListName& name, const std::vector<Item>& items, bool always) {
    const Json array = element_.json()[name.json];
    if (items.empty() && !always) return unset(name.json);
    const Layout inner = inner_layout();
    if (name.is_single) return members_.push_back({name.json, text_of(items.front(), inner)});
    if (array && !array.is_array())
        refuse("unsavable-edit", array.place(), "this part of the file is in the form of before Tiled 1.2",
               "Save the file once with a newer Tiled, or write it anew with `tilewright convert`.");
    const Layout layout = array.empty() ? inner.deeper() : layout_at(Element(array.at(0)));
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const Item& item : items) texts.push_back(text_of(item, layout));
    if (!array.empty()) return set_items(*splicer_, array, texts);
    std::string joined;
    for (const std::string& text : texts)
        joined.append(joined.empty() ? "[" : ",").append(layout.next_line()).append(text);
    members_.push_back({name.json, joined + ']'});
}

void ElementEdit::set_xml_list(const ListName& name, const std::vector<Item>& items) {
    const std::vector<Element> old = element_.list(name);
    if (name.wrapper && (old.empty() || items.empty())) remove_part(name.wrapper);
    if (name.wrapper && items.empty()) return;
    if (old.empty()) {
        const Layout inner = inner_layout();
        const Layout own = name.wrapper ? inner.deeper() : inner;
        std::string text;
        for (const Item& item : items) text.append(own.next_line()).append(text_of(item, own));
        if (name.wrapper) text = fmt::format("{0}<{1}>{2}{0}</{1}>", inner.next_line(), name.wrapper, text);
        return insert_child(name.wrapper ? name.wrapper : name.item ? name.item : "layer", std::move(text));
    }
    const std::size_t first = old.front().offset() - 1;
    const std::string space(splicer_->space_before(first));
    const Layout layout = layout_at(old.front());
    const std::size_t rank = rank_of(old.front().xml().name());
    std::set<std::size_t> kept;
    const Element* last_kept = nullptr;
    for (const Item& item : items) {
        if (const auto* element = std::get_if<Element>(&item)) {
            kept.insert(element->offset());
            last_kept = element;
        } else {
            insertions_.push_back(
                {last_kept ? span_of(*last_kept).end : first - space.size(), rank, space + text_of(item, layout)});
        }
    }
    for (const Element& element : old)
        if (!kept.contains(element.offset())) remove_child(element.xml());
}

void ElementEdit::insert_child(std::string_view tag, std::string text) {
    const std::size_t rank = rank_of(tag);
    pugi::xml_node previous;
    for (const pugi::xml_node child : child_nodes(element_.xml())) {
        if (rank_of(child.name()) > rank && is_known_tag(child.name())) break;
        previous = child;
    }
    const std::string_view source = splicer_->source();
    insertions_.push_back({previous ? element_span(source, previous).end : content_span(source, element_.xml()).begin,
                           rank, std::move(text)});
}

void ElementEdit::remove_child(pugi::xml_node child) {
    remove_element(*splicer_, child);
    if (child.parent() == element_.xml()) ++removed_children_;
}

void ElementEdit::apply_to_xml() {
    if (insertions_.empty() && removed_children_ == 0) return;
    const pugi::xml_node node = element_.xml();
    const TextSpan content = content_span(splicer_->source(), node);
    const std::string_view held = content.in(splicer_->source());
    std::ranges::stable_sort(insertions_, {}, [](const Insertion& one) { return std::pair(one.offset, one.rank); });
    if (trim(held).empty()) {
        std::string text;
        for (const Insertion& insertion : insertions_) text += insertion.text;
        tw::set_content(*splicer_, node, text + layout_at(element_).next_line());
    } else if (insertions_.empty() && removed_children_ == std::distance(node.begin(), node.end()) &&
               !held.contains("<!--")) {
        splicer_->take(content);
        splicer_->replace({content.begin - 1, span_of(element_).end}, "/>");
    } else {
        for (Insertion& insertion : insertions_) splicer_->insert(insertion.offset, std::move(insertion.text));
    }
}

std::string ElementEdit::text_of(const Item& item, const Layout& layout) const {
    if (const auto* kept = std::get_if<Element>(&item)) return take(*kept);
    const auto* markup = std::get_if<Markup>(&item);
    return markup ? to_source(*markup, element_.syntax(), layout) : std::get<std::string>(item);
}

TextSpan ElementEdit::span_of(const Element& element) const {
    return element.is_xml() ? element_span(splicer_->source(), element.xml()) : element.json().span();
}

Layout ElementEdit::layout_at(const Element& element) const {
    const std::string_view space = splicer_->space_before(element.offset() - (element.is_xml() ? 1 : 0));
    return {splicer_->line_end(), std::string(space.substr(space.find_last_of("\r\n") + 1))};
}

/// That of the last child or member, if it starts a line.
Layout ElementEdit::inner_layout() const {
    std::size_t start = 0;
    for (const pugi::xml_node child : child_nodes(element_.xml())) start = child.offset_debug() - 1;
    for (const Json member : element_.json()) start = member.member_span().begin;
    const std::string_view space = splicer_->space_before(start);
    const std::size_t line_end = space.find_last_of("\r\n");
    if (line_end == std::string_view::npos) return layout_at(element_).deeper();
    return {splicer_->line_end(), std::string(space.substr(line_end + 1))};
}

}  // namespace tw::tiled
