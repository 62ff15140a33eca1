#include "plain_source.hpp"

#include <algorithm>
#include <bit>

#include <tilewright/world/placing.hpp>
#include <tilewright/world/shapes.hpp>

#include "runs.hpp"
#include "stage.hpp"

namespace tw {

namespace plain {

namespace {

constexpr Kind::Roles layer_roles{.name = "name", .visible = "visible", .locked = "locked", .opacity = "opacity"};
constexpr std::string_view layer_links = "id first_layer";
constexpr Kind map_kind{.name = "map", .part = Part::map, .counters = "next_layer next_object"};
constexpr Kind cells_kind{.name = "layer",
                          .part = Part::layer,
                          .key = "name",
                          .roles = layer_roles,
                          .has_cells = true,
                          .has_flips = true,
                          .view_state = layer_links};
constexpr Kind objects_kind{
    .name = "objects", .part = Part::layer, .key = "name", .roles = layer_roles, .view_state = layer_links};
constexpr Kind group_kind{
    .name = "group", .part = Part::layer, .key = "name", .roles = layer_roles, .view_state = layer_links};
constexpr Kind picture_kind{
    .name = "picture", .part = Part::layer, .key = "name", .roles = layer_roles, .view_state = layer_links};
constexpr Kind object_kind{.name = "object",
                           .part = Part::object,
                           .key = "id",
                           .id_space = "object",
                           .roles = {"name", "type", "x", "y", "width", "height", "rotation", "visible"},
                           .counter = "next_object",
                           .view_state = "first_layer first_place"};
constexpr Kind tile_kind{.name = "tile", .part = Part::tile, .key = "id", .is_ordered = false};

constexpr std::string_view custom_prefix = "properties/";
/// Fields that lead back to the first map, and that are not the user's.
constexpr std::string_view inner_fields = "id first_layer first_place left top next_layer next_object traits";

int whole(const Record& record, std::string_view name) { return static_cast<int>(record.number(name)); }

Vec2 position_of(const Record& record) { return {record.number("x"), record.number("y")}; }

Numbers authored_numbers(const CellLayer& layer) {
    Numbers numbers;
    const Cell origin = layer.endless ? Cell{} : layer.bounds.origin();
    if (layer.authored == Authored::values && origin == Cell{}) return layer.values;
    const std::vector<CellRun> runs =
        layer.authored == Authored::values ? all_runs({}, layer.values) : all_runs({}, layer.tiles);
    for (CellRun run : runs) {
        run.start -= origin;
        write_run(numbers, run);
    }
    return numbers;
}

Record object_record(const Object& object) {
    Record record(object_kind, {{"name", object.name},
                                {"type", object.type},
                                {"x", plain_number(object.shape.position.x)},
                                {"y", plain_number(object.shape.position.y)},
                                {"width", plain_number(object.shape.size.x)},
                                {"height", plain_number(object.shape.size.y)},
                                {"rotation", plain_number(object.shape.rotation)},
                                {"visible", object.visible},
                                {"solid", object.solid}});
    if (object.id != 0) record.set("id", object.id);
    for (const Property& custom : object.properties)
        record.set({std::string(custom_prefix) + custom.name, custom.value, custom.type});
    return record;
}

/// The map's own part of a resize: where its grids lie, and all that is not a record.
Vec2 lay_out(Map& map, CellRect keep) {
    const Grid old_grid = map.grid;
    const CellRect cells = CellRect::at(map.cells.origin(), keep.size());
    // The picture keeps its top left, which on an isometric grid moves cell 0,0.
    const Point nudge = old_grid.canvas(map.cells).origin() - old_grid.canvas(cells).origin();
    map.grid.origin += nudge;
    map.cells = cells;
    map.canvas = map.grid.canvas(cells);
    const Vec2 moved = to_vec2(map.grid.box(cells.origin()).origin() - old_grid.box(keep.origin()).origin());
    for (Layer& layer : map.layers) {
        if (CellLayer* content = layer.cells()) {
            content->grid.origin += nudge;
            content->bounds = cells;
            const auto move = [&](auto& store) {
                std::exchange(store, {}).for_each([&](Cell cell, auto number) {
                    if (keep.contains(cell)) store.set(cell + cells.origin() - keep.origin(), number);
                });
            };
            move(content->tiles);
            move(content->values);
        }
        if (auto* placed = std::get_if<PlacedLayer>(&layer.content))
            for (PlacedTile& tile : placed->tiles) tile.pose.position += moved;
        if (std::holds_alternative<ImageLayer>(layer.content) && layer.scroll == Scroll{}) layer.offset += moved;
    }
    return moved;
}

class PlainSource final : public Source {
public:
    explicit PlainSource(Map& map) : Source(map), first_(map) {}

    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        std::vector<FieldSpec> fields = Schema::fields_of(draft, address);
        std::erase_if(fields, [&](const FieldSpec& field) {
            return address.is_root() || names_include(inner_fields, field.name);
        });
        for (FieldSpec& field : fields) {
            field.is_optional = field.name.starts_with(custom_prefix);
            if (field.is_optional) field.label = field.name.substr(custom_prefix.size());
        }
        return fields;
    }

    std::optional<FieldSpec> new_field(const Draft& draft, const Address& address,
                                       const Property& wanted) const override {
        if (&draft.at(address).kind() != &object_kind) return std::nullopt;
        return FieldSpec::like({std::string(custom_prefix) + wanted.name, wanted.value, wanted.type});
    }

    std::vector<Offer> offers(const Draft& draft, const Address& parent) const override {
        const Kind* kind = &draft.at(parent).kind();
        if (kind == &objects_kind) return {{.kind = &object_kind, .any_type = true}};
        if (kind != &map_kind && kind != &group_kind) return {};
        return {{&cells_kind}, {&objects_kind}, {&group_kind}, {&picture_kind}};
    }

    Address add(Draft& draft, const Address& parent, const Addition& addition) const override {
        Record record = object_record({.type = addition.type});
        if (addition.kind != &object_kind)
            record = settings_record(*addition.kind, {.name = addition.name.value_or("")});
        return add_copies(draft, parent, {&record, 1}).front();
    }

    std::vector<Address> add_copies(Draft& draft, const Address& parent,
                                    std::span<const Record> copies) const override {
        std::vector<Address> added;
        for (const Record& copy : copies) added.push_back(draft.insert(parent, with_fresh_ids(draft, copy)));
        return added;
    }

    std::optional<Size> size_of(const Record& record) const override {
        if (&record.kind() != &map_kind) return std::nullopt;
        return Size{whole(record, "width"), whole(record, "height")};
    }

    void resize(Draft& draft, const Address& address, CellRect keep) const override {
        if (!address.is_root()) return Schema::resize(draft, address, keep);
        const Record root = draft.at(address);
        Map outline{.grid = derived_map().grid, .cells = derived_map().cells};
        const Vec2 moved = lay_out(outline, keep.moved(outline.cells.origin()));
        for (const auto& [name, number] : {std::pair("left", whole(root, "left") + keep.x),
                                           {"top", whole(root, "top") + keep.y},
                                           {"width", keep.width},
                                           {"height", keep.height}})
            draft.set(address, name, number);
        walk(root, address, [&](const Record& record, const Address& inner) {
            if (record.kind().has_cells) draft.crop(inner, keep);
            if (&record.kind() != &object_kind) return true;
            draft.set(inner, "x", plain_number(record.number("x") + moved.x));
            draft.set(inner, "y", plain_number(record.number("y") + moved.y));
            return false;
        });
    }

    bool holds_traits() const override { return true; }

    void set_traits(Draft& draft, const Map& /*map*/, std::span<const Tile> tiles,
                    const Traits& traits) const override {
        const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Traits)>>(traits);
        for (const Tile tile : tiles) {
            const Record record(tile_kind, {{"id", tile.id()}, {"traits", List(bytes.begin(), bytes.end())}});
            if (const Record* old = draft.at({}).child(tile_kind, std::to_string(tile.id())))
                draft.become(Address{} / *old, record);
            else
                draft.insert({}, record);
        }
    }

private:
    static Record settings_record(const Kind& kind, const Layer& layer) {
        return Record(kind, {{"name", layer.name},
                             {"visible", layer.visible},
                             {"locked", layer.locked},
                             {"opacity", plain_number(layer.opacity)}});
    }

    Record with_fresh_ids(Draft& draft, const Record& record) const {
        const char* counter = &record.kind() == &object_kind ? "next_object" : "next_layer";
        auto id = static_cast<std::int64_t>(draft.at({}).number(counter));
        // An undone layer's id is not given out again.
        if (&record.kind() != &object_kind) id = std::max<std::int64_t>(id, derived_map().next_layer_id);
        draft.set({}, counter, id + 1);
        Record fresh(record.kind(), record.fields());
        fresh.set("id", id).set_cells(record.cells());
        for (const Record& child : record.children()) fresh.append(with_fresh_ids(draft, child));
        return fresh;
    }

    /// A layer that is derived from another names it as its parent too, but only a group holds its children.
    static LayerId group_of(const Map& map, const Layer& layer) {
        const Layer* parent = map.layer(layer.parent);
        if (!parent) return 0;
        return std::holds_alternative<GroupLayer>(parent->content) ? parent->id : group_of(map, *parent);
    }

    using Members = std::map<LayerId, std::vector<const Layer*>>;

    static Members members_of(const Map& map) {
        Members members;
        for (const Layer& layer : map.layers) members[group_of(map, layer)].push_back(&layer);
        return members;
    }

    static void add_layers(Record& holder, LayerId group, Members& members) {
        for (const Layer* layer : members[group]) {
            const bool is_group = std::holds_alternative<GroupLayer>(layer->content);
            const Kind& kind = is_paintable(*layer) ? cells_kind
                               : layer->objects()   ? objects_kind
                               : is_group           ? group_kind
                                                    : picture_kind;
            Record record = settings_record(kind, *layer);
            record.set("id", layer->id).set("first_layer", layer->id);
            if (kind.has_cells) record.set_cells(authored_numbers(*layer->cells()));
            for (std::size_t i = 0; layer->objects() && i < layer->objects()->objects.size(); ++i)
                record.append(
                    object_record(layer->objects()->objects[i]).set("first_layer", layer->id).set("first_place", i));
            if (is_group) add_layers(record, layer->id, members);
            holder.append(std::move(record));
        }
    }

    Draft start_draft() const override {
        std::int64_t next_object = 1;
        for (const Layer& layer : first_.layers)
            if (layer.objects())
                for (const Object& object : layer.objects()->objects)
                    next_object = std::max(next_object, object.id + 1);
        Record root(map_kind, {{"left", 0},
                               {"top", 0},
                               {"width", first_.cells.width},
                               {"height", first_.cells.height},
                               {"next_layer", first_.next_layer_id},
                               {"next_object", next_object}});
        Members members = members_of(first_);
        add_layers(root, 0, members);
        return {*this, std::move(root)};
    }

    Binding bind(const Draft& draft, const Map& map) const override {
        Binding binding;
        walk(draft.at({}), {}, [&](const Record& record, const Address& address) {
            const auto id = static_cast<LayerId>(record.number("id"));
            if (record.kind().part != Part::layer || !map.layer(id)) return address.is_root();
            Binding::Layer& bound = binding.layers[id] = {address};
            if (&record.kind() == &objects_kind)
                for (const Record& object : record.children()) bound.items.push_back(address / object);
            return &record.kind() == &group_kind;
        });
        return binding;
    }

    Object object_of(const Record& record) const {
        const Layer* home = first_.layer(static_cast<LayerId>(record.number("first_layer")));
        const auto place = static_cast<std::size_t>(record.number("first_place"));
        const bool has_model = home && home->objects() && place < home->objects()->objects.size();
        Object object = has_model ? home->objects()->objects[place] : Object{};
        object.shape.position = position_of(record);
        if (object.picture) object.picture->pose.rotation += record.number("rotation") - object.shape.rotation;
        object.id = static_cast<std::int64_t>(record.number("id"));
        object.name = record.text("name");
        object.type = record.text("type");
        object.shape.size = {record.number("width"), record.number("height")};
        object.shape.rotation = record.number("rotation");
        if (const auto* tile = record["tile"].get<std::int64_t>())
            show_tile(object, first_, {static_cast<std::uint32_t>(*tile)});
        object.visible = record.flag("visible");
        object.solid = record.flag("solid");
        object.properties.clear();
        for (const Property& field : record.fields())
            if (field.name.starts_with(custom_prefix))
                object.properties.push_back({field.name.substr(custom_prefix.size()), field.value, field.type});
        return object;
    }

    std::optional<Look> look_of(const Draft& /*draft*/, const Address& /*address*/, const Record& record,
                                Map& /*map*/) const override {
        return Look{object_of(record)};
    }

    void derive_layers(const Record& holder, LayerId group, const Map& models, Map& map) const {
        for (const Record& record : holder.children()) {
            if (record.kind().part != Part::layer) continue;
            const Layer* model = models.layer(static_cast<LayerId>(record.number("first_layer")));
            const Layer* model_parent = model ? models.layer(model->parent) : nullptr;
            const bool is_derived = model_parent && !std::holds_alternative<GroupLayer>(model_parent->content);
            if (is_derived && !map.layer(model->parent)) continue;
            Layer layer = model ? *model : new_layer(record.kind(), models);
            layer.id = static_cast<LayerId>(record.number("id"));
            if (!is_derived) layer.parent = group;
            apply_settings(record, layer);
            if (ObjectLayer* objects = layer.objects()) {
                objects->objects.clear();
                for (const Record& object : record.children()) objects->objects.push_back(object_of(object));
            }
            const LayerId id = map.add_layer(std::move(layer)).id;
            if (&record.kind() == &group_kind) derive_layers(record, id, models, map);
        }
    }

    static Layer new_layer(const Kind& kind, const Map& models) {
        if (&kind == &objects_kind) return {.content = ObjectLayer{}, .role = LayerRole::objects};
        if (&kind == &group_kind) return {.content = GroupLayer{}};
        if (&kind == &picture_kind) return {.content = ImageLayer{}};
        return blank_tile_layer(models).value_or(
            Layer{.content = CellLayer{.grid = models.grid, .bounds = models.cells}});
    }

    /// `old_cells` is where the first map's cells now lie. Rules treat the edge specially, and an empty cell may show a
    /// tile, so after a resize those along both edges and between them are derived too.
    static void derive_cells(const Record& record, Map& map, CellRect old_cells) {
        const auto id = static_cast<LayerId>(record.number("id"));
        if (!map.layer(id)) return;
        CellLayer& layer = *map.layer(id)->cells();
        std::vector<Cell> changed;
        for (CellRun run : runs_between(authored_numbers(layer), record.cells())) {
            run.start += layer.endless ? Cell{} : layer.bounds.origin();
            write_runs(layer, layer.authored, {&run, 1});
            for (int x = 0; layer.rules && x < run.length; ++x) changed.push_back(run.start + Cell{x, 0});
        }
        if (layer.rules && old_cells != map.cells)
            for (const Cell cell : rectangle_cells(map.cells))
                if (!old_cells.intersected(map.cells).grown(-1).contains(cell)) changed.push_back(cell);
        DirectWriter writer(map);
        if (!changed.empty()) layer.rules->derive(writer, id, changed);
    }

    static void derive_traits(const Record& root, Map& map) {
        std::map<std::size_t, std::shared_ptr<Tileset>> copies;
        for (const Record& record : root.children()) {
            const auto found = &record.kind() == &tile_kind
                                   ? map.find_tile({static_cast<std::uint32_t>(record.number("id"))})
                                   : std::nullopt;
            if (!found) continue;
            std::size_t slot = map.tilesets.size() - 1;
            while (map.tilesets[slot].first_id > record.number("id")) --slot;
            std::shared_ptr<Tileset>& copy = copies[slot];
            if (!copy) copy = std::make_shared<Tileset>(*found->tileset);
            std::array<std::uint8_t, sizeof(Traits)> bytes{};
            for (std::size_t i = 0; i < bytes.size(); ++i)
                bytes[i] = static_cast<std::uint8_t>(*record["traits"].get<List>()->at(i).number());
            copy->traits.resize(std::max<std::size_t>(copy->traits.size(), found->number + 1));
            copy->traits[found->number] = std::bit_cast<Traits>(bytes);
        }
        for (auto& [slot, copy] : copies) map.tilesets[slot].tileset = std::move(copy);
    }

    Map derive(const Draft& draft) override {
        const Record& root = draft.at({});
        const Cell shift{whole(root, "left"), whole(root, "top")};
        Map models = first_;
        if (const CellRect keep = CellRect::at(first_.cells.origin() + shift, *size_of(root)); keep != first_.cells)
            lay_out(models, keep);
        Map map = models;
        map.layers.clear();
        map.next_layer_id = derived_map().next_layer_id;
        derive_layers(root, 0, models, map);
        walk(root, {}, [&](const Record& record, const Address& /*address*/) {
            if (record.kind().has_cells) derive_cells(record, map, first_.cells.moved(-shift));
            return &record.kind() != &objects_kind;
        });
        derive_traits(root, map);
        return map;
    }

    Map first_;
};

}  // namespace

}  // namespace plain

std::unique_ptr<Source> plain_source(Map& map) { return std::make_unique<plain::PlainSource>(map); }

}  // namespace tw
