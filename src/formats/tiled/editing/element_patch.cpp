// Finding the few changes that lead from one Markup to another.
#include <algorithm>
#include <map>
#include <ranges>

#include "element_edit.hpp"

namespace tw::tiled {

namespace {

std::vector<const Markup*> items_of(const Markup& owner, const ListName& list) {
    std::vector<const Markup*> items;
    for (const Markup& child : owner.children)
        if (child.list == &list) items.push_back(&child);
    return items;
}

bool same_items(const Markup& a, const Markup& b, const ListName& list) {
    return std::ranges::equal(items_of(a, list), items_of(b, list),
                              [](const Markup* x, const Markup* y) { return *x == *y; });
}

/// A list or a group that keeps its shape keeps its layout.
void patch_json(Splicer& splicer, Json present, const Value& before, const Value& after) {
    if (before == after) return;
    const auto* old_items = before.get<List>();
    const auto* items = after.get<List>();
    const auto* old_members = before.get<Properties>();
    const auto* members = after.get<Properties>();
    if (items && old_items && present.is_array() && items->size() == old_items->size() &&
        items->size() == present.size()) {
        for (std::size_t i = 0; const Json item : present) {
            patch_json(splicer, item, (*old_items)[i], (*items)[i]);
            ++i;
        }
    } else if (members && old_members && present.is_object() &&
               std::ranges::equal(*members, *old_members, {}, &Property::name, &Property::name) &&
               std::ranges::all_of(*members,
                                   [&](const Property& member) { return !present[member.name].is_missing(); })) {
        for (const auto& [was, now] : std::views::zip(*old_members, *members))
            patch_json(splicer, present[now.name], was.value, now.value);
    } else {
        splicer.replace(present.span(), json_value(after));
    }
}

using PropertyMarkups = std::map<std::string, const Markup*, std::less<>>;

PropertyMarkups by_name(const Markup& owner) {
    PropertyMarkups named;
    for (const Markup* item : items_of(owner, lists::properties))
        named[xml_value(*find(item->attributes, "name"))] = item;
    return named;
}

Markup in_old_form(const PropertyMarkups& properties) {
    Properties values;
    Properties types;
    for (const auto& [name, property] : properties) {
        values.push_back({name, *find(property->attributes, "value")});
        types.push_back({name, *find(property->attributes, "type")});
    }
    return {.attributes = {{"properties", std::move(values)}, {"propertytypes", std::move(types)}}};
}

}  // namespace

void ElementEdit::patch(const Markup& before, const Markup& after) {
    patch_attributes(before, after);
    if (before.content != after.content) set_content(after);
    for (const Markup& part : before.children)
        if (!part.list && !after.part(part.tag)) remove_part(part.tag);
    for (const Markup& part : after.children) {
        const Markup* old = part.list ? &part : before.part(part.tag);
        if (old == &part || (old && *old == part)) continue;
        const std::string tag(part.tag);
        const Element element = tag.empty() ? Element() : element_.child(tag.c_str());
        if (!element) {
            set_part(part);
            continue;
        }
        ElementEdit inner(*splicer_, element);
        inner.patch(old ? *old : Markup{}, part);
        inner.apply();
    }
    if (!same_items(before, after, lists::properties)) patch_properties(before, after);
    if (!same_items(before, after, lists::frames)) {
        std::vector<Item> frames;
        for (const Markup* frame : items_of(after, lists::frames)) frames.emplace_back(*frame);
        set_list(lists::frames, frames);
    }
}

void ElementEdit::patch_attributes(const Markup& before, const Markup& after) {
    std::string_view previous;
    for (const Property& attribute : after.attributes) {
        const Value* old = find(before.attributes, attribute.name);
        if (const Json present = element_.json()[attribute.name]; old && present)
            patch_json(*splicer_, present, *old, attribute.value);
        else if (!old || *old != attribute.value)
            set(attribute.name, attribute.value, previous);
        if (old) previous = attribute.name;
    }
    for (const Property& attribute : before.attributes)
        if (!find(after.attributes, attribute.name)) unset(attribute.name);
}

ElementEdit::Item ElementEdit::patched_value(const Element& element, const Markup& before, const Markup& after) const {
    if (before == after) return element;
    const std::vector<const Markup*> old = items_of(before, lists::items);
    const std::vector<const Markup*> wanted = items_of(after, lists::items);
    // A text of several lines lies between the tags.
    if (element.is_xml() &&
        (element.spells("value") != (find(after.attributes, "value") != nullptr) || old.size() != wanted.size() ||
         (!element.spells("value") && !trim(element.content()).empty())))
        return after;
    ElementEdit inner(*splicer_, element);
    inner.patch(before, after);
    if (element.is_xml()) {
        std::vector<Item> items;
        for (const auto& [item, was, now] : std::views::zip(element.list(lists::items), old, wanted))
            items.push_back(inner.patched_value(item, *was, *now));
        inner.set_list(lists::items, items);
    }
    inner.apply();
    return element;
}

void ElementEdit::patch_properties(const Markup& before, const Markup& after) {
    const PropertyMarkups old = by_name(before);
    const PropertyMarkups wanted = by_name(after);
    if (element_.json()["properties"].is_object()) {  // before Tiled 1.2
        patch_attributes(in_old_form(old), in_old_form(wanted));
        return;
    }

    // Tiled sorts them by name.
    std::vector<Item> items;
    auto next = wanted.begin();
    const auto add_new_before = [&](std::optional<std::string_view> name) {
        for (; next != wanted.end() && (!name || next->first < *name); ++next)
            if (!old.contains(next->first)) items.emplace_back(*next->second);
    };
    for (const Element& element : element_.list(lists::properties)) {
        const std::string_view name = element.text("name");
        add_new_before(name);
        const auto now = wanted.find(name);
        if (now == wanted.end()) continue;
        items.push_back(patched_value(element, *old.at(now->first), *now->second));
    }
    add_new_before(std::nullopt);
    set_list(lists::properties, items);
}

}  // namespace tw::tiled
