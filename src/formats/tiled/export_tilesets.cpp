#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <tilewright/world/trait_words.hpp>

#include "../export/lowering.hpp"
#include "export_records.hpp"
#include "markup.hpp"
#include "object_reader.hpp"

namespace tw::tiled {

namespace {

std::string frames_of(const Animation& animation) {
    std::string frames;
    // Each frame ends at the millisecond nearest to its true end, so that the rounding does not add up.
    Time elapsed{};
    std::chrono::milliseconds written{};
    for (const Animation::Frame& frame : animation.frames) {
        elapsed += frame.duration;
        const std::chrono::milliseconds least(frame.duration > Time{} ? 1 : 0);
        const auto duration = std::max(std::chrono::round<std::chrono::milliseconds>(elapsed) - written, least);
        frames += fmt::format("{}{}:{}", frames.empty() ? "" : " ", frame.tile, duration.count());
        written += duration;
    }
    return frames;
}

Record tile_record(const Tileset& tileset, std::uint32_t number, const SheetPath& path_of) {
    const TileDetails none;
    const TileDetails& details = tileset.details_of(number) ? *tileset.details_of(number) : none;
    Record tile(kinds::tile, {{"id", number}});
    put(tile, "type", details.type);
    put(tile, "probability", details.probability);
    put(tile, "animation", frames_of(details.animation));
    put_properties(tile, tileset.has(number) ? with_traits(details.type, details.properties, tileset.traits_of(number))
                                             : details.properties);
    if (const auto art = tileset.composed.find(number); art != tileset.composed.end())
        put_image(tile, tileset.sheets[art->second.pieces.front().sheet], path_of);
    if (details.collision.empty()) return tile;
    Record group(kinds::collision, {{"draworder", "index"}});
    const Map space{.grid = collision_grid(tileset, number)};
    for (const Shape& shape : details.collision)
        group.append(object_record(kinds::shape, {.id = std::ssize(group.children()) + 1, .shape = shape}, space));
    return tile.append(std::move(group));
}

Record wang_set_record(const WangSet& set) {
    Record record(kinds::wang_set, {{"name", set.name}, {"type", name_of(wang_kinds, set.kind)}, {"tile", -1}});
    for (const WangSet::Terrain& terrain : set.terrains)
        record.append(Record(
            kinds::wang_color,
            {{"name", terrain.name}, {"color", terrain.color}, {"tile", -1}, {"probability", terrain.probability}}));
    for (const auto& [number, labels] : set.tiles)
        record.append(
            Record(kinds::wang_tile, {{"tileid", number}, {"wangid", xml_value(List(labels.begin(), labels.end()))}}));
    return record;
}

/// Equal in all but their traits, their sheets and their file.
bool alike(const Tileset& a, const Tileset& b) {
    const auto compared = [](const Tileset& t) {
        return std::tie(t.name, t.tile_size, t.offset, t.fit, t.isometric_grid, t.cutting, t.composed, t.details,
                        t.wang_sets, t.properties);
    };
    return compared(a) == compared(b);
}

/// Tiled allows changed copies for a whole tileset, so only what every set allows can be allowed.
void put_transformations(Record& record, const std::vector<WangSet>& sets) {
    const bool flip_x = !sets.empty() && std::ranges::all_of(sets, &WangSet::may_flip_x);
    const bool flip_y = !sets.empty() && std::ranges::all_of(sets, &WangSet::may_flip_y);
    const bool turn = !sets.empty() && std::ranges::all_of(sets, &WangSet::may_turn);
    if (flip_x || flip_y || turn)
        record.set("transformations.hflip", flip_x)
            .set("transformations.vflip", flip_y)
            .set("transformations.rotate", turn)
            .set("transformations.preferuntransformed", true);
}

}  // namespace

void put_image(Record& owner, const SheetPtr& sheet, const SheetPath& path_of) {
    owner.set("image", path_of(sheet)).set("imagewidth", sheet->size().width).set("imageheight", sheet->size().height);
    if (const std::optional<Color> key = sheet->color_key()) owner.set("transparentcolor", *key);
}

Record tileset_record(const Tileset& tileset, const SheetPath& path_of) {
    const bool cut = exporting::is_plain_cut(tileset);
    Size size = tileset.tile_size;
    std::set<std::uint32_t> described;
    for (const auto& [number, art] : tileset.composed) {
        size = {std::max(size.width, art.size.width), std::max(size.height, art.size.height)};
        described.insert(number);
    }
    for (const auto& entry : tileset.details) described.insert(entry.first);
    for (std::uint32_t number = 0; number < tileset.traits.size(); ++number)
        if (tileset.traits[number] != Traits{} && tileset.has(number)) described.insert(number);

    Record record(kinds::tileset, {{"name", tileset.name}, {"tilewidth", size.width}, {"tileheight", size.height}});
    put(record, "spacing", tileset.cutting.spacing);
    put(record, "margin", tileset.cutting.margin);
    record.set("tilecount", cut ? tileset.count() : tileset.composed.size())
        .set("columns", cut ? tileset.cutting.columns : 0);
    if (tileset.fit != Tileset::Fit::natural) record.set("tilerendersize", "grid");
    if (tileset.fit == Tileset::Fit::keep_aspect) record.set("fillmode", "preserve-aspect-fit");
    if (tileset.offset != Point{}) record.set("tileoffset.x", tileset.offset.x).set("tileoffset.y", tileset.offset.y);
    if (const std::optional<Size> grid = tileset.isometric_grid)
        record.set("grid.orientation", "isometric").set("grid.width", grid->width).set("grid.height", grid->height);
    put_transformations(record, tileset.wang_sets);
    put_properties(record, tileset.properties);
    if (cut) put_image(record, tileset.sheets.front(), path_of);
    for (const std::uint32_t number : described)
        if (Record tile = tile_record(tileset, number, path_of); tile.fields().size() + tile.children().size() > 1)
            record.append(std::move(tile));
    for (const WangSet& set : tileset.wang_sets) record.append(wang_set_record(set));
    return record;
}

bool matches_its_file(const Tileset& tileset) {
    Loader loader;
    const Result<TilesetSource> read = tileset.file ? load_tileset(*tileset.file, loader) : TilesetSource{};
    return read && read->tileset && read->tileset->traits == tileset.traits && alike(*read->tileset, tileset) &&
           std::ranges::equal(read->tileset->sheets, tileset.sheets, {}, &Sheet::file, &Sheet::file);
}

}  // namespace tw::tiled
