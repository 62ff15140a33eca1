#include "clipping.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <tilewright/world/moving.hpp>
#include <tilewright/world/shapes.hpp>

#include "catalogue.hpp"

namespace tw::editor {

namespace {

bool is_same_file(const std::optional<File>& a, const std::optional<File>& b) { return a && b && same_file(*a, *b); }

bool is_same_sheet(const Sheet& a, const Sheet& b) {
    return a.file() && b.file() ? is_same_file(a.file(), b.file()) : a.name() == b.name();
}

/// Whether both cut that tile from the same place of the same picture, as two embedded tilesets may.
bool cut_alike(const Tileset& a, const Tileset& b, std::uint32_t number) {
    const std::optional<TileArt> first = a.art(number);
    const std::optional<TileArt> second = b.art(number);
    return first && second &&
           std::ranges::equal(first->pieces, second->pieces, [&](const Piece& mine, const Piece& theirs) {
               return mine.source == theirs.source && is_same_sheet(*a.sheets[mine.sheet], *b.sheets[theirs.sheet]);
           });
}

std::uint32_t value_in(const Layer& layer, const std::vector<ValueKind>& legend, std::uint32_t value) {
    const auto own = std::ranges::find(legend, value, &ValueKind::value);
    if (value == 0 || own == legend.end() || own->name.empty()) return value;
    const CellLayer& cells = *layer.cells();
    if (const ValueKind* same = cells.kind_of(value); same && same->name == own->name) return value;
    const auto named = std::ranges::find(cells.legend, own->name, &ValueKind::name);
    if (named == cells.legend.end())
        refuse("unknown-terrain", {},
               fmt::format(R"(The copied cells hold "{}", which layer "{}" lacks)", own->name, layer.name));
    return named->value;
}

Tile tile_of(const Record& record) { return {static_cast<std::uint32_t>(record.number(record.kind().roles.tile))}; }

}  // namespace

Clipping::Clipping(Session& session, CellRect area, Depth depth)
    : depth_(depth), art_{.tilesets = session.map().tilesets} {
    const Grid& grid = session.layer()->cells()->grid;
    box_ = to_rectf(grid.canvas(area));
    for (const Layer* layer : session.listed_layers()) {
        const bool is_wanted = layer == session.layer() || (is_deep() && session.obstacle(layer).empty());
        if (!is_wanted || layer->cells()->grid != grid) continue;
        const CellLayer& cells = *layer->cells();
        Patch patch = Patch::copy(cells, area, is_deep() ? Patch::Empties::keep : Patch::Empties::leave_out);
        if (!patch.entries.empty()) planes_.push_back({layer->name, std::move(patch), cells.authored, cells.legend});
    }
    if (depth != Depth::all_with_objects) return;
    for (const Thing* thing : session.things().touching(box_))
        if (area.contains(grid.cell_at(thing->box.center()))) add_item(session.document(), *thing);
}

Clipping::Clipping(const Session& session, std::span<const Thing* const> things)
    : art_{.tilesets = session.map().tilesets} {
    for (const Thing* thing : things) {
        add_item(session.document(), *thing);
        box_ = box_.united(thing->box.grown(0.5));
    }
}

void Clipping::add_item(const Source& source, const Thing& thing) {
    items_.push_back(
        {source.records().at(*thing.address), thing.layer->name, position_of(source, *thing.address) + thing.offset});
}

std::string Clipping::summary() const {
    if (!has_cells()) return counted(items_.size(), "object");
    std::string words = counted(planes_.front().patch.entries.size(), "cell");
    if (is_deep()) words += " on " + counted(planes_.size(), "layer");
    return has_objects() ? words + ", with " + counted(items_.size(), "object") : words;
}

std::optional<std::uint32_t> Clipping::find_tile(const Map& map, Tile tile) const {
    if (tile.empty()) return 0;
    const std::optional<TileRef> found = art_.find_tile(tile);
    if (!found) refuse("unknown-tile", {}, fmt::format("The copied tile {} is in no tileset", tile.id()));
    const Tileset& own = *found->tileset;
    const auto likeness = [&](const TilesetSlot& slot) {
        const Tileset& other = *slot.tileset;
        if (&other == &own || (is_same_file(other.file, own.file) && other.name == own.name)) return 3;
        if (!cut_alike(own, other, found->number)) return 0;
        return other.name == own.name ? 2 : 1;
    };
    const auto best = std::ranges::max_element(map.tilesets, {}, likeness);
    if (best == map.tilesets.end() || likeness(*best) == 0) return std::nullopt;
    return (best->first_id + found->number) | tile.flips();
}

std::uint32_t Clipping::tile_in(const Map& map, Tile tile) const {
    if (const std::optional<std::uint32_t> found = find_tile(map, tile)) return *found;
    refuse("missing-tileset", {},
           fmt::format("What was copied needs the tileset \"{}\", which this map lacks",
                       art_.find_tile(tile)->tileset->name));
}

std::vector<std::string> Clipping::bring_tilesets(Session& session) const {
    if (!session.document().edits_tilesets()) return {};
    std::set<std::uint32_t> ids;
    for (const Plane& plane : planes_)
        for (const Patch::Entry& entry : plane.patch.entries)
            if (plane.authored == Authored::tiles) ids.insert(Tile{entry.authored}.id());
    for (const Item& item : items_) ids.insert(tile_of(item.record).id());
    std::vector<const Tileset*> missing;
    for (const std::uint32_t id : ids)
        if (!find_tile(session.map(), {id})) missing.push_back(art_.find_tile({id})->tileset);
    missing.erase(std::ranges::unique(missing).begin(), missing.end());
    std::vector<std::string> names;
    require(session.revise("Add Tileset", [&](Edit& edit, Draft& draft) {
        for (const Tileset* tileset : missing) {
            edit.source().adopt_tileset(draft, *tileset);
            names.push_back(tileset->name);
        }
    }));
    return names;
}

Patch Clipping::patch_for(const Plane& plane, const Map& map, const Layer& layer) const {
    const CellLayer& cells = *layer.cells();
    const bool of_tiles = plane.authored == Authored::tiles;
    if (cells.authored != plane.authored)
        refuse("not-paintable", {},
               fmt::format("{} were copied, and layer \"{}\" holds none", of_tiles ? "Tiles" : "Values", layer.name));
    Patch patch = plane.patch;
    if (patch.grid.kind != cells.grid.kind) patch.grid = cells.grid;
    std::map<std::uint32_t, std::uint32_t> known;
    for (Patch::Entry& entry : patch.entries) {
        const auto [number, is_new] = known.try_emplace(entry.authored);
        if (is_new)
            number->second = of_tiles ? tile_in(map, {entry.authored}) : value_in(layer, plane.legend, entry.authored);
        entry.authored = number->second;
    }
    return patch;
}

Clipping::Planes Clipping::planes_for(const Session& session) const {
    const Map& map = session.map();
    Planes found;
    for (const Plane& plane : planes_) {
        const Layer* layer =
            is_deep() ? map.layer(map.find_layer(plane.layer, session.room()).value_or(0)) : session.layer();
        if (layer && is_paintable(*layer))
            found.emplace_back(layer->name, patch_for(plane, map, *layer));
        else if (!is_deep())
            refuse("not-paintable", {}, "Choose a layer of tiles to paste on");
        else if (std::ranges::any_of(plane.patch.entries, &Patch::Entry::authored))
            refuse("unknown-layer", {},
                   fmt::format("What was copied needs a layer \"{}\", which this map lacks", plane.layer));
    }
    if (found.empty()) refuse("unknown-layer", {}, "This map has none of the layers that were copied");
    return found;
}

std::vector<Address> Clipping::add_objects(const Session& session, Edit& edit, Vec2 way) const {
    // Those of one home are added together, so that the references among them follow.
    struct Group {
        std::pair<Address, Vec2> home;
        const Kind* kind = nullptr;
        Affine to_fields;
        std::vector<Record> records;
        std::vector<Vec2> positions;
    };
    std::vector<Group> groups;
    std::map<std::tuple<const Kind*, std::string_view, std::string_view>, std::size_t> group_of;
    const Source& source = edit.source();
    for (const Item& item : items_) {
        const Kind& kind = item.record.kind();
        const auto [index, is_new] = group_of.try_emplace({&kind, item.layer, item.record.text(kind.roles.type)});
        if (is_new) {
            const auto home = home_for(session, kind, item.layer, item.record.text(kind.roles.type));
            const auto is_its = [&](const Group& group) { return group.home == home && group.kind == &kind; };
            index->second = std::ranges::find_if(groups, is_its) - groups.begin();
            if (index->second == groups.size())
                groups.push_back({home, &kind, placement_in(source, home.first, kind).inverse()});
        }
        Group& group = groups[index->second];
        const Vec2 position = group.positions.emplace_back(item.position + way - group.home.second);
        Record& copy = group.records.emplace_back(item.record);
        if (!tile_of(copy).empty()) copy.set(kind.roles.tile, tile_in(session.map(), tile_of(copy)));
        // A format may refuse it where it was. One with points is moved afterwards, with them.
        if (std::ranges::any_of(copy.children(), [](const Record& child) { return child.kind().part == Part::point; }))
            continue;
        const Point near = rounded(group.to_fields(position));
        copy.set(kind.roles.x, near.x).set(kind.roles.y, near.y);
    }
    std::vector<Address> added;
    require(edit.change([&](Draft& /*draft*/) {
        for (const Group& group : groups) {
            const std::vector<Address> copies = require(edit.add_copies(group.home.first, group.records));
            for (std::size_t i = 0; i < copies.size(); ++i)
                require(shift_record(edit, copies[i], group.positions[i] - position_of(source, copies[i])));
            added.append_range(copies);
        }
    }));
    return added;
}

}  // namespace tw::editor
