// What may be added to a Tiled record, and what a new one holds.
#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>

#include "../numbering.hpp"
#include "../tiled_document.hpp"

namespace tw::tiled {

namespace {

constexpr Names<const Kind*, 4> layer_types{{{"tiles", &kinds::tile_layer},
                                             {"objects", &kinds::object_layer},
                                             {"image", &kinds::image_layer},
                                             {"group", &kinds::group}}};

const Record* last_tile_layer(const Record& owner) {
    const Record* last = &owner.kind() == &kinds::tile_layer ? &owner : nullptr;
    if (&owner.kind() == &kinds::map || &owner.kind() == &kinds::group)
        for (const Record& child : owner.children())
            if (const Record* found = last_tile_layer(child)) last = found;
    return last;
}

/// The name of the layer that comes with a map's first object.
constexpr const char* first_object_layer = "entities";

bool holds_object_layer(const Record& owner) {
    return &owner.kind() == &kinds::object_layer || std::ranges::any_of(owner.children(), [](const Record& child) {
        return is_layer(child.kind()) && holds_object_layer(child);
    });
}

/// Gives a tile layer the map's size, and the encoding of its other layers.
void fit_to_map(Record& layer, const Record& map) {
    if (const Record* model = last_tile_layer(map)) {
        layer.set("encoding", (*model)["encoding"]).unset("compression");
        if (model->field("compression")) layer.set("compression", (*model)["compression"]);
    } else {
        layer.set("encoding", "csv").unset("compression");
    }
    layer.unset("width").unset("height");
    if (!map.flag("infinite")) layer.set("width", map["width"]).set("height", map["height"]);
}

double next_id_in(const Record& owner, const char* name, double least) {
    for (const Record& child : owner.children())
        if (child.field(name)) least = std::max(least, child.number(name) + 1);
    return least;
}

/// Among the records of its own list, which for numbered ones is in order.
std::size_t place_for(const Record& owner, const Record& record) {
    const Form& form = form_of(owner.kind());
    const Form::Children* list = form.list_of(record.kind());
    const std::string_view number = record.kind().is_ordered ? "" : record.kind().key;
    std::size_t place = owner.children().size();
    for (; place > 0; --place) {
        const Record& other = owner.children()[place - 1];
        const Form::Children* other_list = form.list_of(other.kind());
        if (other_list < list || (other_list == list && other.number(number) <= record.number(number))) break;
    }
    return place;
}

Address insert_in_place(Draft& draft, const Address& parent, const Record& record) {
    const Record& owner = draft.at(parent);
    const Kind& kind = record.kind();
    if (&kind == &kinds::point) return draft.insert(parent, record);
    if (form_of(owner.kind()).list_of(kind)->list->is_single && owner.first(kind))
        refuse("cannot-hold", {}, fmt::format("{} has its {} already", title_of(owner), kind.name));
    if (!kind.is_ordered && !kind.key.empty() && owner.child(kind, spelled(record[kind.key])))
        refuse("cannot-hold", {}, fmt::format("there is already a {} {}", kind.name, spelled(record[kind.key])));
    return draft.insert(parent, record, place_for(owner, record));
}

std::int64_t named_tile(const Addition& addition) {
    const auto number = parse_number<int>(addition.name.value_or(""));
    if (!number || *number < 0 || *number >= static_cast<int>(limits::tile_ids))
        refuse("bad-value", {}, fmt::format("a new {} needs the tile's number", addition.kind->name),
               fmt::format("A path such as {}:30 leads to one, and adds it if need be.", addition.kind->name));
    return *number;
}

Record new_object(const Addition& addition, std::int64_t id) {
    const Vec2 position = addition.position.value_or(Vec2{});
    Record object(*addition.kind, {{"id", id}, {"x", plain_number(position.x)}, {"y", plain_number(position.y)}});
    if (!addition.type.empty()) object.set("type", addition.type);
    return object;
}

/// Gives fresh ids to a copy and all within it.
class FreshIds {
public:
    FreshIds(Draft& draft, Address map) : draft_(&draft), map_(std::move(map)) {}

    Record fresh(const Record& copy) {
        if (copy.kind().id_space.empty()) return copy;
        Record record(copy.kind(), copy.fields());
        record.set_cells(copy.cells());
        std::optional<IdCounter>& counter = is_layer(copy.kind()) ? layers_ : objects_;
        if (!counter) counter.emplace(*draft_, map_, copy.kind());
        const std::int64_t id = counter->take();
        record.set("id", id);
        if (!is_layer(copy.kind()) && copy.number("id") > 0)
            new_ids.emplace(static_cast<std::int64_t>(copy.number("id")), id);
        if (record.kind().has_cells) fit_to_map(record, draft_->at(map_));
        for (const Record& child : copy.children()) record.append(fresh(child));
        return record;
    }

    std::map<std::int64_t, std::int64_t> new_ids;  ///< Of the objects.

private:
    Draft* draft_;
    Address map_;
    std::optional<IdCounter> layers_;
    std::optional<IdCounter> objects_;
};

}  // namespace

Address TiledDocument::holder_for(Draft& draft, const Address& parent, const Kind& kind) const {
    const Record owner = draft.at(parent);
    if (&kind == &kinds::object && &owner.kind() == &kinds::map)
        return draft.set(add(draft, parent, {&kinds::object_layer}), "name", first_object_layer);
    if (&kind != &kinds::shape || &owner.kind() != &kinds::tile) return parent;
    const Record* group = owner.first(kinds::collision);
    return group ? parent / *group : add(draft, parent, {&kinds::collision});
}

std::vector<Offer> TiledDocument::offers(const Draft& draft, const Address& parent) const {
    const Record& owner = draft.at(parent);
    std::vector<Offer> offered;
    if (is_link(owner) || &owner.kind() == &kinds::object_template) return offered;
    for (const Form::Children& list : form_of(owner.kind()).children) {
        if (!list.kind) {
            for (const auto& [type, kind] : layer_types) offered.push_back({kind, std::string(type)});
        } else if (list.kind == &kinds::wang_set) {
            for (const char* type : {"", "corner", "edge", "mixed"}) offered.push_back({list.kind, type});
        } else if (list.kind != &kinds::terrain && list.kind != &kinds::corner_color &&
                   list.kind != &kinds::edge_color) {
            offered.push_back(
                {.kind = list.kind, .any_type = !list.kind->roles.type.empty() || list.kind == &kinds::pattern});
        }
    }
    if (&owner.kind() == &kinds::map && !holds_object_layer(owner))
        offered.push_back({.kind = &kinds::object, .any_type = true, .layer = first_object_layer});
    if (has_points(owner)) offered.push_back({&kinds::point});
    if (&owner.kind() == &kinds::tile) offered.push_back({.kind = &kinds::shape, .any_type = true});
    if (const ProjectPtr known = &owner.kind() == &kinds::object_layer ? project() : nullptr)
        for (const auto& [name, type] : known->classes)
            if (std::ranges::contains(type.uses, "object"))
                offered.push_back({.kind = &kinds::object, .type = name, .color = type.color});
    return offered;
}

Address TiledDocument::add(Draft& draft, const Address& parent, const Addition& addition) const {
    const Kind& kind = *addition.kind;
    const Record& owner = draft.at(parent);
    if (&kind == &kinds::tileset) return add_tileset(draft, parent, addition.type, addition.size);
    if (const Address holder = holder_for(draft, parent, kind); holder != parent) return add(draft, holder, addition);

    Record record(kind);
    if (&kind == &kinds::object) {
        record = new_object(addition, IdCounter(draft, parent.root(), kind).take());
    } else if (&kind == &kinds::shape) {
        record = new_object(addition, static_cast<std::int64_t>(next_id_in(owner, "id", 1)));
    } else if (is_layer(kind)) {
        record.set("id", IdCounter(draft, parent.root(), kind).take());
        if (kind.has_cells) fit_to_map(record, draft.at(parent.root()));
    } else if (&kind == &kinds::tile) {
        const bool is_cut = owner.field("image") || owner.field("image.data");
        record.set("id",
                   is_cut || addition.name ? Value(named_tile(addition)) : plain_number(next_id_in(owner, "id", 0)));
        if (const auto count = tile_count(draft, owner); is_cut && count && record.number("id") >= *count)
            refuse("unknown-tile", {}, fmt::format("{} has only the tiles 0 to {}", title_of(owner), *count - 1));
        if (!addition.type.empty()) record.set("type", addition.type);
    } else if (&kind == &kinds::point) {
        record = point_record(addition.position.value_or(Vec2{}));
    } else if (&kind == &kinds::collision) {
        record.set("draworder", "index");
    } else if (&kind == &kinds::wang_set) {
        record = Record(kind, {{"name", addition.name.value_or("Terrain")},
                               {"type", addition.type.empty() ? "corner" : addition.type},
                               {"tile", -1}});
    } else if (&kind == &kinds::wang_color) {
        const std::size_t count =
            std::ranges::count(owner.children(), &kind, [](const Record& child) { return &child.kind(); });
        record = Record(kind, {{"name", ""}, {"color", distinct_color(count)}, {"tile", -1}, {"probability", 1}});
    } else if (&kind == &kinds::wang_tile) {
        record = Record(kind, {{"tileid", named_tile(addition)}, {"wangid", "0,0,0,0,0,0,0,0"}});
    } else if (&kind == &kinds::pattern) {
        record.set("regexp", addition.type);
    }
    const Address added = insert_in_place(draft, parent, record);

    // A template's file stands for the type of its instances.
    if (&kind == &kinds::object && names_include(".tx .tj", split_path(addition.type).extension)) {
        draft.unset(added, "type");
        draft.set(added, "template", addition.type);
        follow(draft, Change(draft.log().back()));
    }
    return added;
}

std::vector<Address> TiledDocument::add_copies(Draft& draft, const Address& parent,
                                               std::span<const Record> copies) const {
    FreshIds numbers(draft, parent.root());
    std::vector<Address> added;
    Address owner = parent;
    for (Record copy : copies) {
        const Kind& kind = copy.kind();
        if (&kind == &kinds::tileset) {
            added.push_back(is_link(copy) ? add_tileset(draft, parent, copy.text("source"), {})
                                          : insert_tileset(draft, parent, copy));
            continue;
        }
        owner = is_object(kind) ? holder_for(draft, owner, kind) : parent;
        if (&kind == &kinds::shape) copy.set("id", plain_number(next_id_in(draft.at(owner), "id", 1)));
        const std::string name(copy.text("name"));
        for (int number = 2; &kind == &kinds::wang_set && draft.at(owner).child(kind, copy.text("name")); ++number)
            copy.set("name", fmt::format("{}-{}", name, number));
        added.push_back(insert_in_place(draft, owner, numbers.fresh(copy)));
    }
    for (const Address& address : added) {
        if (!numbers.new_ids.empty()) redirect_references(draft, address, numbers.new_ids);
        walk(Record(draft.at(address)), address, [&](const Record& record, const Address& at) {
            if (record.kind().has_cells && record.field("width"))
                draft.crop(at, {0, 0, floor_to_int(record.number("width")), floor_to_int(record.number("height"))});
            return &record.kind() == &kinds::group;
        });
    }
    return added;
}

}  // namespace tw::tiled
