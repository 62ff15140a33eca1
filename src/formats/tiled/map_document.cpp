#include "map_document.hpp"

#include <algorithm>
#include <ranges>

#include <tilewright/world/shapes.hpp>

#include "automapping/automapping.hpp"
#include "built_in.hpp"
#include "checks.hpp"
#include "file_paths.hpp"
#include "layout.hpp"
#include "numbering.hpp"
#include "record_markup.hpp"

namespace tw::tiled {

MapDocument::MapDocument(MapSource read) : TiledDocument(read.source, true), read_(std::move(read)) {
    map() = read_.map;
    for (const Finding& finding : read_.findings) report(finding);
    for (const File& other : read_.dependencies) depend_on(other);
}

Properties MapDocument::own_facts() const {
    const Element root = source().root();
    Properties facts{{"infinite", root.flag("infinite")}};
    if (root.has("tiledversion")) facts.push_back({"tiled_version", root.text("tiledversion")});
    return facts;
}

Findings MapDocument::own_check() const { return check_map(read_); }

void MapDocument::list_implied_tilesets(Draft& draft, const Address& map) const {
    list_tilesets_of(static_cast<const MapDocument&>(latest()).read_, draft, map);
}

void MapDocument::list_used_tilesets(Draft& draft) const {
    const auto implied = std::ranges::find_if(read_.slots, [](const SlotSource& slot) { return !slot.reference; });
    if (implied == read_.slots.end()) return;
    const std::uint32_t first = read_.map.tilesets[implied - read_.slots.begin()].first_id;
    bool is_used = false;
    for_each_gid(draft.at({}), [&](std::uint32_t id) { is_used = is_used || id >= first; });
    if (is_used) list_tilesets_of(read_, draft, {});
}

void MapDocument::list_tilesets_of(const MapSource& read, Draft& draft, const Address& map) const {
    for (const auto& [slot, origin] : std::views::zip(read.map.tilesets, read.slots)) {
        const std::optional<File>& own = slot.tileset->file;
        if (origin.reference || !own) continue;
        const std::map<std::uint32_t, Record> listed = tilesets_of(draft.at(map));
        const auto names_it = [&](const Record& other) { return find_named(other.text("source")) == own; };
        if ((!listed.empty() && listed.rbegin()->first >= slot.first_id) ||
            std::ranges::any_of(listed | std::views::values, names_it))
            continue;
        const std::string path =
            is_built_in(*slot.tileset) ? std::string(built_in_path) : own->path_from(file().parent());
        draft.insert(map,
                     Record(kinds::tileset, {{"firstgid", slot.first_id}, {"source", path}, {"name", own->stem()}}),
                     tileset_place(draft.at(map)));
    }
}

std::vector<EncodedFile> MapDocument::write(const Revision& revision) const {
    Draft listing = loose_draft(*revision.after);
    if (revision.is_changed) list_used_tilesets(listing);
    return TiledDocument::write(listing.log().empty() ? revision : pair_by_origin(*revision.before, listing.at({})));
}

bool MapDocument::run_own_rules(Edit& edit, const RuleRun& run) const {
    return run_automapping(edit, run, file(), loader());
}

Binding MapDocument::bind(const Draft& draft, const Map& map) const {
    Binding binding{.may_renumber = true};
    std::size_t next = 0;
    walk(draft.at({}), {}, [&](const Record& record, const Address& address) {
        if (!is_layer(record.kind())) return address.is_root();
        const Layer& layer = map.layers.at(next++);
        Binding::Layer& bound = binding.layers[layer.id] = {address};
        if (layer.cells()) bound.planes.push_back({address, writable_area(*layer.cells())});
        if (!layer.objects()) return true;
        bound.items.reserve(record.children().size());
        for (const Record& object : record.children()) bound.items.push_back(address / object);
        return false;
    });
    return binding;
}

std::optional<Look> MapDocument::look_of(const Draft& /*draft*/, const Address& address, const Record& record,
                                         Map& map) const {
    const std::string_view path = record.text("template");
    const auto base = read_.templates.find(path);
    if (!address.file.empty() || (!path.empty() && base == read_.templates.end())) return std::nullopt;
    const Syntax syntax = source().root().syntax();
    const SourceFile alone(file(), to_source(own_markup(record, {syntax}), syntax));
    ClassDefaults defaults(file(), loader());
    Damage ignored;
    return Look{
        read_map_object(alone.root(), path.empty() ? StoredObject{} : base->second, map, file(), defaults, ignored)};
}

Affine MapDocument::placement(const Draft& draft, const Address& address, const Map& map) const {
    const Affine projection = object_projection(map.grid);
    if (&draft.at(address).kind() != &kinds::point) return projection;
    const Record& object = draft.at(address.parent());
    const Affine pose =
        Pose{.position = projection({object.number("x"), object.number("y")}), .rotation = object.number("rotation")}
            .transform();
    return {pose(projection.x_axis) - pose({}), pose(projection.y_axis) - pose({}), pose({})};
}

}  // namespace tw::tiled
