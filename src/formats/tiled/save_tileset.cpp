#include <map>

#include <fmt/format.h>

#include <tilewright/world/trait_words.hpp>

#include "../text/xml_splice.hpp"
#include "map_markup.hpp"
#include "properties.hpp"
#include "saving.hpp"

namespace tw::tiled {

namespace {

/// Changes, removes and appends properties until the tile has `wanted`, which keeps the order of those that stay.
void save_tile_properties(SourceEditor& editor, const Element& tile, const Properties& wanted) {
    std::vector<SourceEditor::Item> items;
    auto next = wanted.begin();
    for (const Element& element : tile.list(lists::properties)) {
        const Property old = read_property(element);
        if (next == wanted.end() || next->name != old.name) continue;
        const bool in_place = element.has("value") && old.value.data().index() == next->value.data().index();
        if (old.value != next->value && in_place)
            editor.set(element, "value", *find(property_markup(*next, editor.syntax()).attributes, "value"));
        if (old.value == next->value || in_place)
            items.emplace_back(element);
        else
            items.emplace_back(property_markup(*next, editor.syntax()));
        ++next;
    }
    for (; next != wanted.end(); ++next) items.emplace_back(property_markup(*next, editor.syntax()));
    editor.set_list(tile, lists::properties, std::move(items));
}

/// Whether it holds its id, its properties and nothing else.
bool only_has_properties(const SourceEditor& editor, const Element& tile) {
    if (!tile.is_xml()) return tile.json().size() == 2;
    const pugi::xml_node node = tile.xml();
    return node.first_attribute() == node.last_attribute() && node.first_child() == node.last_child() &&
           element_span(editor.source().text().utf8, node).in(editor.source().text().utf8).find("<!--") ==
               std::string_view::npos;
}

}  // namespace

void refuse_edit(const Place& place, std::string_view what) {
    refuse("unsavable-edit", place, fmt::format("{} cannot be saved into this Tiled file", what),
           "Undo that change, or write the map as a new file with `convert`.");
}

bool save_tileset(SourceEditor& editor, const TilesetSource& read, const Tileset& now) {
    const Tileset& before = *read.tileset;
    if (&now == &before) return false;
    if (!alike(before, now) || before.sheets != now.sheets)
        refuse_edit(read.element.place(), "a change to a tileset, other than to its tiles' traits,");

    const std::vector<Element> tiles = read.element.list(lists::tiles);
    std::map<std::uint32_t, Element> elements;
    for (const Element& tile : tiles) elements[tile_number(tile)] = tile;
    std::map<std::uint32_t, Properties> changed;
    for (std::uint32_t number = 0; number < std::max(before.traits.size(), now.traits.size()); ++number) {
        if (before.traits_of(number) == now.traits_of(number)) continue;
        if (!now.has(number)) refuse_edit(read.element.place(), "a trait of a tile that is not there");
        const TileDetails details = now.details_of(number) ? *now.details_of(number) : TileDetails{};
        const TiledProject::Class* inherited = find_class(read.project, details.type, "tile");
        changed[number] =
            with_traits(details.type, elements.contains(number) ? read_properties(elements[number]) : Properties{},
                        now.traits_of(number), inherited ? inherited->members : Properties{});
    }
    if (changed.empty()) return false;
    if (read.element.json()["tileproperties"] || read.element.json()["tiles"].is_object())
        refuse_edit(read.element.place(), "a change to a tileset in the form of before Tiled 1.2");

    std::map<std::uint32_t, Properties> unlisted = changed;
    for (const Element& tile : tiles) unlisted.erase(tile_number(tile));
    std::vector<SourceEditor::Item> items;
    const auto add_unlisted_below = [&](std::uint32_t limit) {
        for (; !unlisted.empty() && unlisted.begin()->first < limit; unlisted.erase(unlisted.begin())) {
            Markup tile = Markup::item_of(lists::tiles);
            add_properties(tile.set("id", unlisted.begin()->first), unlisted.begin()->second, editor.syntax());
            items.emplace_back(std::move(tile));
        }
    };
    for (const Element& tile : tiles) {
        add_unlisted_below(tile_number(tile));
        const auto change = changed.find(tile_number(tile));
        if (change != changed.end() && change->second.empty() && only_has_properties(editor, tile)) continue;
        if (change != changed.end()) save_tile_properties(editor, tile, change->second);
        items.emplace_back(tile);
    }
    add_unlisted_below(Tile::id_mask);
    editor.set_list(read.element, lists::tiles, std::move(items), read.element.child("wangsets"));
    return true;
}

}  // namespace tw::tiled
