#include <algorithm>
#include <map>

#include "layout.hpp"
#include "map_markup.hpp"
#include "saving.hpp"

namespace tw::tiled {

namespace {

using Item = SourceEditor::Item;

bool same_but_for_origin(Grid a, const Grid& b) {
    a.origin = b.origin;
    return a == b;
}

/// What no Tiled layer has.
bool is_beyond_tiled(const Layer& layer, const Map& map) {
    const CellLayer* cells = layer.cells();
    return layer.clip || layer.pass != 0 || layer.needs_camera || !layer.rooms.empty() || layer.scroll.ramp ||
           (cells && (cells->grid != map.grid || cells->authored != Authored::tiles || !cells->legend.empty() ||
                      !cells->values.used_bounds().empty()));
}

class MapSaver {
public:
    MapSaver(const MapSource& read, const Map& now)
        : read_(&read), before_(&read.map), now_(&now), root_(read.source->root()), editor_(*read.source) {
        for (const Layer& layer : now.layers) children_[layer.parent].push_back(&layer);
        next_id_ = std::max(1, root_.integer("nextlayerid"));
        for (const Element& layer : read.layers) next_id_ = std::max(next_id_, layer.integer("id") + std::int64_t{1});
        options_ = {editor_.syntax(), {}, [this](const SheetPtr& sheet) { return path_to(sheet->file()); }};
        // New layers are written as the old ones are.
        for (const Element& layer : read.layers)
            if (layer.layer_kind() == LayerKind::tiles) options_.format = find_layer_data(root_, layer).format;
    }

    std::vector<EncodedFile> encode(std::set<std::size_t>& rewritten) {
        save_settings();
        std::vector<EncodedFile> files{{read_->source->file(), {}}};
        save_tilesets(files, rewritten);
        const std::int64_t first_new_id = next_id_;
        save_children(editor_, root_, 0);
        if (saved_layers_ != now_->layers.size()) refuse_edit(root_.place(), "a layer whose parent is not a group");
        if (next_id_ != first_new_id && root_.has("nextlayerid")) editor_.set(root_, "nextlayerid", next_id_);
        files.front().bytes = editor_.bytes();
        return files;
    }

private:
    void save_settings() {
        const auto fixed = [](const Map& map) {
            return std::tie(map.background, map.sorted_pass, map.movement, map.rooms, map.properties, map.screen);
        };
        if (fixed(*before_) != fixed(*now_) || !same_but_for_origin(before_->grid, now_->grid))
            refuse_edit(root_.place(), "a change to the map's grid, background or properties");
        if (now_->cells == before_->cells || root_.flag("infinite")) return;
        if (now_->cells.origin() != Cell{} || now_->cells.empty()) refuse_edit(root_.place(), "this size of map");
        editor_.set(root_, "width", now_->cells.width);
        editor_.set(root_, "height", now_->cells.height);
    }

    std::string path_to(const std::optional<File>& file) const {
        const File folder = read_->source->file().parent();
        std::string path = file ? file->path_from(folder) : "";
        if (!file || folder.find(path) != file) refuse_edit(root_.place(), "art that is in no file of its own");
        return path;
    }

    void save_tilesets(std::vector<EncodedFile>& files, std::set<std::size_t>& rewritten) {
        const std::size_t known = before_->tilesets.size();
        if (now_->tilesets.size() < known) refuse_edit(root_.place(), "the removal of a tileset");
        for (std::size_t i = 0; i < known; ++i) {
            const TilesetSource& definition = read_->slots[i].definition;
            const TilesetSlot& slot = now_->tilesets[i];
            if (slot.first_id != before_->tilesets[i].first_id ||
                (!definition.source && slot.tileset != definition.tileset))
                refuse_edit(root_.place(), "this change to the list of tilesets");
            if (definition.source == read_->source) {
                save_tileset(editor_, definition, *slot.tileset);
            } else if (definition.source) {
                SourceEditor own(*definition.source);
                if (save_tileset(own, definition, *slot.tileset)) rewritten.insert(i);
                if (!rewritten.contains(i)) continue;
                if (std::ranges::contains(files, definition.source->file(), &EncodedFile::file))
                    refuse_edit(root_.place(), "a change to both uses of a tileset that is listed twice");
                files.push_back(
                    {definition.source->file(), own.bytes(), digest_of(encode_text(definition.source->text()))});
            }
        }
        list_new_tilesets();
    }

    /// Those that were added, and those that only templates named until cells came to use them.
    void list_new_tilesets() {
        const std::vector<Element> listed = root_.list(lists::tilesets);
        const std::size_t known = before_->tilesets.size();
        if (now_->tilesets.size() == known &&
            (listed.size() == known || !paints_from(now_->tilesets[listed.size()].first_id)))
            return;
        if (known > 0 && !read_->slots.back().definition.source)
            refuse_edit(root_.place(), "a tileset after one that is missing");
        std::vector<Item> items(listed.begin(), listed.end());
        for (std::size_t i = listed.size(); i < now_->tilesets.size(); ++i) {
            const auto& [first_id, tileset] = now_->tilesets[i];
            if (i < known ? tileset->file.has_value() : matches_its_file(*tileset))
                items.emplace_back(tileset_reference(first_id, path_to(tileset->file)));
            else if (is_plain_cut(*tileset) || is_plain_collection(*tileset))
                items.emplace_back(tileset_markup(*tileset, first_id, options_));
            else
                refuse_edit(root_.place(), "a tileset of composed tiles");
        }
        editor_.set_list(root_, lists::tilesets, std::move(items),
                         read_->layers.empty() ? Element() : read_->layers.front());
    }

    bool paints_from(std::uint32_t first_id) const {
        return std::ranges::any_of(now_->layers, [&](const Layer& layer) {
            if (!layer.cells()) return false;
            const CellStore<Tile>& tiles = layer.cells()->tiles;
            const Layer* old = before_->layer(layer.id);
            return std::ranges::any_of(tiles.differences(old && old->cells() ? old->cells()->tiles : CellStore<Tile>{}),
                                       [&](Cell cell) { return tiles.at(cell).id() >= first_id; });
        });
    }

    void save_children(SourceEditor& editor, const Element& owner, LayerId parent) {
        std::vector<Item> items;
        LayerId last_in_place = 0;
        for (const Layer* layer : children_[parent]) {
            const Layer* old = before_->layer(layer->id);
            if (!old) {
                items.emplace_back(new_layer(*layer));
                continue;
            }
            const Element& element = read_->layers[old->id - 1];
            if (old->parent == parent && old->id > last_in_place) {
                last_in_place = old->id;
                save_layer(editor, element, *old, *layer);
                items.emplace_back(element);
            } else {
                SourceEditor apart(*read_->source);
                save_layer(apart, element, *old, *layer);
                items.emplace_back(apart.text_of(element));
            }
        }
        editor.set_list(owner, lists::layers, std::move(items));
    }

    Markup new_layer(const Layer& layer) {
        const CellLayer* cells = layer.cells();
        const bool is_group = std::holds_alternative<GroupLayer>(layer.content);
        if (is_beyond_tiled(layer, *now_) || before_->layer(layer.id) || (!cells && !is_group))
            refuse_edit(root_.place(), "this kind of new layer");
        ++saved_layers_;
        Layer fitted = layer;
        if (cells) {
            fitted.cells()->endless = root_.flag("infinite");
            fitted.cells()->bounds = now_->cells;
            const CellRect used = cells->tiles.used_bounds();
            if (!fitted.cells()->endless && !now_->cells.contains(used))
                refuse_edit(root_.place(), "a tile outside the map");
        }
        Markup markup = layer_markup(fitted, next_id_++, *now_, options_);
        if (is_group)
            for (const Layer* child : children_[layer.id]) markup.add(new_layer(*child));
        return markup;
    }

    void save_layer(SourceEditor& editor, const Element& element, const Layer& old, const Layer& layer) {
        const auto fixed = [](const Layer& l) { return std::tie(l.role, l.tint, l.blend, l.scroll, l.properties); };
        if (fixed(old) != fixed(layer) || old.content.index() != layer.content.index() || is_beyond_tiled(layer, *now_))
            refuse_edit(element.place(), "this change to layer \"" + old.name + '"');
        ++saved_layers_;
        if (layer.name != old.name) editor.set(element, "name", layer.name);
        if (layer.visible != old.visible) editor.set_unless(element, "visible", layer.visible, true);
        if (layer.locked != old.locked) editor.set_unless(element, "locked", layer.locked, false, true);
        if (layer.opacity != old.opacity) editor.set_unless(element, "opacity", layer.opacity, 1.0);
        if (layer.offset != old.offset) {
            editor.set(element, "offsetx", layer.offset.x);
            editor.set(element, "offsety", layer.offset.y);
        }
        if (layer.cells()) {
            save_cells(editor, element, *old.cells(), *layer.cells());
        } else if (layer.objects()) {
            save_objects(editor, element, *old.objects(), *layer.objects());
        } else if (const auto* image = std::get_if<ImageLayer>(&layer.content)) {
            if (image->sheet != std::get<ImageLayer>(old.content).sheet || image->source || image->scale != Vec2{1, 1})
                refuse_edit(element.place(), "a change to an image layer's picture");
        } else {
            save_children(editor, element, layer.id);
        }
    }

    /// Objects may have moved, as they do when a map is resized.
    void save_objects(SourceEditor& editor, const Element& layer, const ObjectLayer& old,
                      const ObjectLayer& now) const {
        if (old.objects.size() != now.objects.size() || old.sorted_by_y != now.sorted_by_y || old.color != now.color)
            refuse_edit(layer.place(), "this change to an object layer");
        if (old.objects == now.objects && before_->grid == now_->grid) return;
        const std::vector<Element> elements = layer.list(lists::objects);
        const Affine projection = object_projection(now_->grid);
        for (std::size_t i = 0; i < elements.size(); ++i) {
            Object unmoved = now.objects[i];
            const Vec2 moved = unmoved.shape.position - old.objects[i].shape.position;
            unmoved.shape.position = old.objects[i].shape.position;
            if (const auto& picture = old.objects[i].picture;
                picture && unmoved.picture &&
                tidy(unmoved.picture->pose.position - picture->pose.position - moved) == Vec2{})
                unmoved.picture->pose.position = picture->pose.position;
            if (unmoved != old.objects[i] || projection.determinant() == 0)
                refuse_edit(elements[i].place(), "a change to an object, other than to its position,");
            const Vec2 stored{elements[i].number("x"), elements[i].number("y")};
            const Vec2 wanted = projection.inverse()(object_projection(before_->grid)(stored) + moved);
            if (tidy(wanted.x - stored.x) != 0) editor.set(elements[i], "x", tidy(wanted.x));
            if (tidy(wanted.y - stored.y) != 0) editor.set(elements[i], "y", tidy(wanted.y));
        }
    }

    const MapSource* read_;
    const Map* before_;
    const Map* now_;
    Element root_;
    SourceEditor editor_;
    WriteOptions options_;
    std::map<LayerId, std::vector<const Layer*>> children_;
    std::int64_t next_id_ = 1;
    std::size_t saved_layers_ = 0;
};

}  // namespace

std::vector<EncodedFile> encode_map(const MapSource& read, const Map& now, std::set<std::size_t>& rewritten) {
    return MapSaver(read, now).encode(rewritten);
}

}  // namespace tw::tiled
