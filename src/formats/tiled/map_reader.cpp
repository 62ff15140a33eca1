#include "map_reader.hpp"

#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/parallel.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/world/wang_rules.hpp>

#include "../budget.hpp"
#include "built_in.hpp"
#include "cell_data.hpp"
#include "layout.hpp"
#include "object_reader.hpp"
#include "properties.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

Movement read_movement(const Properties& properties) {
    Movement movement;
    for (const auto& [name, member] : movement_flags)
        if (const Value* value = find(properties, name)) movement.*member = *value == Value(true);
    if (const Value* value = find(properties, "passage_rule"))
        for (const auto& [name, rule] : passage_rules)
            if (*value == Value(name)) movement.rule = rule;
    return movement;
}

/// Where an object's tile sets a member of their class, that comes before the default.
void inherit(StoredObject& stored, const Element& element, const Map& map, ClassDefaults& defaults) {
    Object& object = stored.object;
    const TileDetails* tile = stored.tile.empty() ? nullptr : map.details_of(stored.tile);
    const std::size_t own = object.properties.size();
    defaults.fill(object.properties, object.type.empty() && tile ? tile->type : object.type, "object", element);
    if (!tile) return;
    for (Property& member : std::span(object.properties).subspan(own))
        if (const Value* value = find(tile->properties, member.name)) member.value = *value;
}

/// The maps of a converted game still name each other as they did before.
void prefer_converted(Link& link, const File& file) {
    if (file.parent().find(link.map)) return;
    const std::string_view path = link.map;
    std::string twin(path.substr(0, path.size() - split_path(path).extension.size()));
    twin += file.extension();
    if (file.parent().find(twin)) link.map = std::move(twin);
}

class MapReader {
public:
    MapReader(const SourcePtr& source, Loader& loader)
        : root_(source->root_of("map")), loader_(&loader), read_{.source = source}, defaults_(source->file(), loader) {}

    MapSource read() {
        Map& map = read_.map;
        endless_ = root_.flag("infinite");
        map.name = file().stem();
        map.grid = read_grid(root_);
        const int least = endless_ ? 0 : 1;
        map.cells = {0, 0, root_.integer("width", 0, least, limits::cell_coordinate),
                     root_.integer("height", 0, least, limits::cell_coordinate)};
        map.background = root_.color("backgroundcolor").value_or(Color{});
        map.background_needs_camera = true;
        map.properties = read_properties(root_, {"class"});
        defaults_.fill(map.properties, root_.text("class"), "map", root_);
        map.movement = read_movement(map.properties);
        parallax_origin_ = {damage_.number(root_, "parallaxoriginx"), damage_.number(root_, "parallaxoriginy")};

        read_tilesets();
        read_layers(root_, 0, {}, 0);
        read_all_cells();
        if (endless_) fit_to_content();
        check_reach(map.grid, map.cells, root_.place());
        map.canvas = full_canvas(map);
        note_project(defaults_.project());
        read_.findings.append_range(damage_.findings());
        for (auto& [name, known] : templates_) read_.templates.emplace(name, std::move(known.object));
        return std::move(read_);
    }

private:
    struct Template {
        StoredObject object;
        std::int64_t bytes = 0;
    };

    const File& file() const { return read_.source->file(); }

    /// False if it was known already.
    bool depend_on(const File& other) {
        const bool is_new = known_files_.insert(other.identity()).second;
        if (is_new) read_.dependencies.push_back(other);
        return is_new;
    }

    void note_project(const ProjectPtr& project) {
        if (project && depend_on(project->file) && project->problem) read_.findings.push_back(*project->problem);
    }

    void read_tilesets() {
        std::multimap<int, Element> by_first_id;
        for (const Element& reference : root_.list(lists::tilesets))
            by_first_id.emplace(reference.integer("firstgid", 0, 1, limits::tile_ids), reference);
        // The loader keeps them, so they are read on all cores first.
        std::vector<std::string_view> names;
        for (const Element& reference : by_first_id | std::views::values)
            if (reference.has("source")) names.push_back(reference.text("source"));
        parallel_for(names.size() > 1 ? names.size() : 0, [&](std::size_t i) {
            if (const std::optional<File> found = find_named_file(file(), names[i], loader_->options()))
                std::ignore = load_tileset(*found, *loader_);
        });
        for (const auto& [first_id, reference] : by_first_id)
            add_slot(first_id, {reference, follow_tileset(read_.source, reference)});
    }

    void add_slot(std::uint32_t first_id, SlotSource slot) {
        const std::uint32_t count = slot.definition.tileset->count();
        tile_count_ += count;
        check_totals(slot.reference ? slot.reference.place() : root_.place(), 0, 0,
                     std::max<std::uint64_t>(tile_count_, first_id + count));
        note_project(slot.definition.project);
        read_.map.tilesets.push_back({first_id, slot.definition.tileset});
        read_.slots.push_back(std::move(slot));
    }

    TilesetSource follow_tileset(const SourcePtr& holder, const Element& reference) {
        if (!reference.has("source")) return read_tileset(holder, reference, *loader_);
        const std::string_view name = reference.text("source");
        if (const std::optional<File> found = follow(holder->file(), reference, "tileset", name)) {
            Result<TilesetSource> loaded = load_tileset(*found, *loader_);
            if (loaded) return std::move(*loaded);
            read_.findings.push_back(std::move(loaded.error()));
        }
        return {std::make_shared<const Tileset>(Tileset{.name = std::string(name), .tile_size = read_.map.grid.cell})};
    }

    std::optional<File> follow(const File& holder, const Element& reference, std::string_view what,
                               std::string_view name) {
        std::optional<File> found = find_named_file(holder, name, loader_->options());
        if (!found)
            read_.findings.push_back(missing_file(reference.place(), what, name));
        else if (!name.ends_with(built_in_path))
            depend_on(*found);
        return found;
    }

    /// The object's template, with its tile counted among the map's tilesets.
    const StoredObject& template_of(const Element& object) {
        const std::string_view name = object.text("template");
        const auto [entry, is_new] = templates_.try_emplace(name);
        const auto found = is_new && !name.empty() ? follow(file(), object, "template", name) : std::nullopt;
        // Every instance is a copy, so a small map could ask for any amount of memory.
        copied_bytes_ += entry->second.bytes;
        if (copied_bytes_ > limits::file_bytes / 4)
            refuse("too-large", object.place(), "the map has too many instances of templates as large as these");
        if (!found) return entry->second.object;
        // One file has any number of names.
        Result<std::string> bytes = found->read();
        if (bytes) repeats_.spend(*found, bytes->size(), object.place());
        const Result<> done = attempt([&] {
            const auto first = std::make_shared<const SourceFile>(*found, require(std::move(bytes)));
            std::vector<SourcePtr> chain{first};
            if (const Result<> followed = follow_templates(chain, loader_->options()); !followed)
                read_.findings.push_back(followed.error());
            Template read;
            for (const SourcePtr& source : chain | std::views::reverse) {
                if (source != first) repeats_.spend(source->file(), source->text().utf8.size(), object.place());
                read.object = read_template(source, std::move(read.object));
                read.bytes += std::ssize(source->text().utf8);
            }
            entry->second = std::move(read);
        });
        if (!done) read_.findings.push_back(done.error());
        return entry->second.object;
    }

    StoredObject read_template(const SourcePtr& source, StoredObject base) {
        const Element object = source->root_of("template").child("object");
        base = read_object(object, std::move(base), damage_);
        if (Tile{object.gid("gid")}.empty()) return base;
        const Element reference = source->root().child("tileset");
        const int first = reference.integer("firstgid", 1, 1, static_cast<int>(base.tile.id()));
        const std::uint32_t id = first_id_of(follow_tileset(source, reference)) + base.tile.id() - first;
        base.tile.bits = base.tile.flips() | std::min(id, Tile::id_mask);
        return base;
    }

    std::uint32_t first_id_of(TilesetSource definition) {
        for (const TilesetSlot& slot : read_.map.tilesets)
            if (slot.tileset == definition.tileset) return slot.first_id;
        const std::uint32_t first_id = read_.map.id_count();
        add_slot(first_id, {{}, std::move(definition)});
        return first_id;
    }

    void read_layers(const Element& owner, LayerId parent, Vec2 parent_offset, int depth) {
        if (depth >= limits::nesting) refuse("too-large", owner.place(), "groups are nested too deeply");
        for (const Element& element : owner.layers()) {
            Layer layer = read_settings(element);
            layer.parent = parent;
            if (appearance_of(read_.map, layer).scroll.parallax != Vec2{1, 1}) {
                layer.scroll.anchor = {0.5, 0.5};
                layer.scroll.origin = parallax_origin_;
            }
            const LayerKind kind = *element.layer_kind();
            switch (kind) {
                case LayerKind::tiles: read_tile_layer(element, layer); break;
                case LayerKind::objects: read_object_layer(element, layer); break;
                case LayerKind::image: read_image_layer(element, layer); break;
                case LayerKind::group: layer.content = GroupLayer{}; break;
            }
            const Vec2 offset = parent_offset + layer.offset;
            if (std::max(std::abs(offset.x), std::abs(offset.y)) > limits::pixel_coordinate)
                refuse("too-large", element.place(), "this layer's offset puts it too far from the map");
            const LayerId id = read_.map.add_layer(std::move(layer)).id;
            read_.layers.push_back(element);
            check_totals(element.place(), read_.stored_cells, read_.layers.size(), 0);
            if (kind == LayerKind::group) read_layers(element, id, offset, depth + 1);
        }
    }

    Layer read_settings(const Element& element) {
        Layer layer{.name = std::string(element.text("name")),
                    .visible = damage_.flag(element, "visible", true),
                    .locked = damage_.flag(element, "locked"),
                    .opacity = std::clamp(damage_.number(element, "opacity", 1), 0.0, 1.0),
                    .blend = damage_.choice(element, "mode", blend_modes),
                    .offset = {damage_.number(element, "offsetx"), damage_.number(element, "offsety")},
                    .properties = read_properties(element, {"class"})};
        defaults_.fill(layer.properties, element.text("class"), "layer", element);
        // Tiled ignores a tint that is written without its `#`.
        if (trim(element.text("tintcolor")).starts_with('#')) layer.tint = element.color("tintcolor").value_or(white);
        const auto property = [&](std::string_view name) { return number_property(layer.properties, name); };
        layer.scroll = {.parallax = {damage_.number(element, "parallaxx", 1), damage_.number(element, "parallaxy", 1)},
                        .speed = {property("scroll_x"), property("scroll_y")},
                        .period = rounded({std::max(0.0, property("period_x")), std::max(0.0, property("period_y"))})};
        return layer;
    }

    void read_tile_layer(const Element& element, Layer& layer) {
        LayerData data = find_layer_data(root_, element);
        if (!endless_) check_reach(read_.map.grid, data.bounds, element.place());
        // Whoever writes a finite layer writes all its cells, even if this file left them out.
        if (!endless_ && data.blocks.empty()) read_.stored_cells += chunked_area(data.bounds);
        for (const CellBlock& block : data.blocks) {
            check_reach(read_.map.grid, block.area, block.element.place());
            read_.stored_cells += chunked_area(block.area);
        }
        layer.content =
            CellLayer{.grid = read_.map.grid, .bounds = data.bounds, .endless = endless_, .rules = wang_rules()};
        undecoded_.emplace_back(read_.map.layers.size(), std::move(data));
    }

    void read_object_layer(const Element& element, Layer& layer) {
        ObjectLayer content{.sorted_by_y = damage_.choice(element, "draworder", draw_orders),
                            .color = element.color("color")};
        const std::vector<Element> objects = element.list(lists::objects);
        content.objects.reserve(objects.size());
        for (const Element& object : objects)
            content.objects.push_back(
                read_map_object(object, template_of(object), read_.map, file(), defaults_, damage_));
        layer.content = std::move(content);
        layer.role = LayerRole::objects;
    }

    void read_image_layer(const Element& element, Layer& layer) {
        ImageLayer content;
        if (const std::optional<ImageReference> image = find_image(element)) {
            content.sheet = load_sheet(*image, file(), *loader_, read_.map.grid.cell);
            Point& period = layer.scroll.period;
            if (period.x == 0 && damage_.flag(element, "repeatx")) period.x = content.sheet->size().width;
            if (period.y == 0 && damage_.flag(element, "repeaty")) period.y = content.sheet->size().height;
        }
        if (element.is_xml() && !element.has("offsetx") && !element.has("offsety"))
            layer.offset = {damage_.number(element, "x"), damage_.number(element, "y")};
        layer.content = std::move(content);
        layer.role = LayerRole::backdrop;
    }

    void read_all_cells() {
        // The fault that is reported must not depend on which thread finds its own first.
        std::vector<Result<>> outcomes(undecoded_.size());
        const auto decode = [&](std::size_t i) {
            Layer& layer = read_.map.layers[undecoded_[i].first];
            outcomes[i] = attempt([&] { read_cells(undecoded_[i].second, layer.name, layer.cells()->tiles); });
        };
        constexpr std::int64_t worth_threads = 200'000;
        if (read_.stored_cells >= worth_threads && undecoded_.size() > 1)
            parallel_for(undecoded_.size(), decode);
        else
            for (std::size_t i = 0; i < undecoded_.size(); ++i) decode(i);
        for (Result<>& outcome : outcomes) require(std::move(outcome));
    }

    void fit_to_content() {
        CellRect used;
        for (const Layer& layer : read_.map.layers)
            if (layer.cells())
                for (const CellRect block : filled_blocks(layer.cells()->tiles)) used = used.united(block);
        read_.map.cells = used.empty() ? CellRect{0, 0, 1, 1} : used;
        for (Layer& layer : read_.map.layers)
            if (layer.cells()) layer.cells()->bounds = read_.map.cells;
    }

    Element root_;
    Loader* loader_;
    MapSource read_;
    ClassDefaults defaults_;
    Damage damage_;
    std::set<std::string> known_files_;
    bool endless_ = false;
    Vec2 parallax_origin_;
    std::uint64_t tile_count_ = 0;
    std::map<std::string_view, Template> templates_;
    std::int64_t copied_bytes_ = 0;
    RepeatBudget repeats_;
    std::vector<std::pair<std::size_t, LayerData>> undecoded_;
};

}  // namespace

Object read_map_object(const Element& element, const StoredObject& base, const Map& map, const File& file,
                       ClassDefaults& defaults, Damage& damage) {
    StoredObject stored = read_object(element, base, damage);
    inherit(stored, element, map, defaults);
    Object object = placed_object(std::move(stored), map);
    for (Link& link : object.links) prefer_converted(link, file);
    return object;
}

MapSource read_map(const SourcePtr& source, Loader& loader) { return MapReader(source, loader).read(); }

void check_totals(const Place& place, std::int64_t cells, std::size_t layers, std::uint64_t tile_ids) {
    const auto refuse_over = [&](std::int64_t most, std::string_view things) {
        refuse("too-large", place, fmt::format("the map has more than {} {}", most, things));
    };
    if (cells > limits::map_cells) refuse_over(limits::map_cells, "cells in all its layers");
    if (layers > limits::layers) refuse_over(limits::layers, "layers");
    if (tile_ids > limits::tile_ids) refuse_over(limits::tile_ids, "tile ids");
}

}  // namespace tw::tiled
