// An edit's changes to records, checked against their schema and followed by it.
#include <tilewright/world/history.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "stage.hpp"

namespace tw {

namespace {

constexpr const char* convert_remedy = "Convert the map to TMX and edit that.";

/// Lets the schema follow the change that `make` makes, if it makes one.
template <class Make>
void followed(Draft& draft, Make make) {
    const std::size_t start = draft.log().size();
    make();
    if (draft.log().size() == start) return;
    const Change change = draft.log()[start];
    draft.schema(change.address).follow(draft, change);
}

std::optional<FieldSpec> known_field(const Draft& draft, const Address& address, std::string_view name) {
    std::vector<FieldSpec> fields = draft.schema(address).fields_of(draft, address);
    for (FieldSpec& field : fields)
        if (field.name == name) return std::move(field);
    for (FieldSpec& field : fields)
        if (field.label == name) return std::move(field);
    return std::nullopt;
}

[[noreturn]] void refuse_field(const Draft& draft, const Address& address, std::string_view name) {
    const Schema& schema = draft.schema(address);
    std::vector<std::string> names;
    for (const FieldSpec& field : schema.fields_of(draft, address))
        if (!field.is_read_only) names.push_back(field.title());
    names.append_range(schema.shorthands(draft.at(address)));
    refuse("unknown-field", {}, fmt::format("{} has no field \"{}\"", title_of(draft.at(address)), name),
           names.empty() ? "It has none that can be set." : fmt::format("Its fields are: {}.", listed(names, 80)));
}

FieldSpec field_for(const Draft& draft, const Address& address, const Property& wanted) {
    std::optional<FieldSpec> field = wanted.type.empty() ? known_field(draft, address, wanted.name) : std::nullopt;
    if (!field && !wanted.name.empty()) field = draft.schema(address).new_field(draft, address, wanted);
    if (!field) refuse_field(draft, address, wanted.name);
    return *std::move(field);
}

void require_writable(const Record& record, const FieldSpec& field) {
    if (field.is_read_only)
        refuse("cannot-hold", {}, fmt::format("the {} of {} cannot be set", field.title(), title_of(record)));
}

Address set_field(Draft& draft, Address address, const FieldSpec& field, const Value& given) {
    const Record& record = draft.at(address);
    const Property wanted{field.name, require(field.admit(given)), field.stored_type};
    const Property* old = record.field(field.name);
    const bool is_inherited = !field.inherited.is_null() && wanted.value == field.inherited;
    const bool is_same =
        old && old->type == wanted.type &&
        (old->value == wanted.value || (old->value.number() && old->value.number() == wanted.value.number()));
    if (is_same || (!old && is_inherited)) return address;
    require_writable(record, field);
    const Kind& kind = record.kind();
    if (field.name == kind.key && kind.part != Part::layer && !address.is_root() &&
        draft.at(address.parent()).child(kind, spelled(wanted.value)))
        refuse("bad-value", {}, fmt::format("there is already a {} \"{}\"", kind.name, spelled(wanted.value)));
    followed(draft, [&] {
        address = is_inherited && field.is_optional ? draft.unset(address, field.name) : draft.set(address, wanted);
    });
    return address;
}

Address set_role(Draft& draft, const Address& address, std::string_view Kind::Roles::* role, std::string_view what,
                 const Value& value) {
    const Record& record = draft.at(address);
    const std::string_view name = record.kind().roles.*role;
    if (name.empty()) refuse("cannot-hold", {}, fmt::format("{} has no {} to set", title_of(record), what));
    std::optional<FieldSpec> field = known_field(draft, address, name);
    if (!field) refuse("cannot-hold", {}, fmt::format("{} has no {} to set", title_of(record), what));
    return set_field(draft, address, *field, value);
}

void place(Draft& draft, const Address& address, Vec2 position) {
    set_role(draft, address, &Kind::Roles::x, "position", position.x);
    set_role(draft, address, &Kind::Roles::y, "position", position.y);
}

/// Something may have only a width or only a height, as spikes do.
void give_size(Draft& draft, const Address& address, Vec2 size) {
    const Kind::Roles& roles = draft.at(address).kind().roles;
    const bool has_width = !roles.width.empty() && known_field(draft, address, roles.width);
    const bool has_height = !roles.height.empty() && known_field(draft, address, roles.height);
    if (has_width || !has_height) set_role(draft, address, &Kind::Roles::width, "size", size.x);
    if (has_height) set_role(draft, address, &Kind::Roles::height, "size", size.y);
}

void require_taken(const Draft& draft, const Address& parent, const Kind& kind, std::string_view verb) {
    if (draft.schema(parent).takes(draft, parent, kind)) return;
    refuse("cannot-hold", {},
           fmt::format("in this kind of file, {} cannot have a {} {}", title_of(draft.at(parent)), kind.name, verb),
           kind.part == Part::layer ? convert_remedy : "");
}

void require_offered(const Draft& draft, const Address& parent, const Addition& addition) {
    require_taken(draft, parent, *addition.kind, "added");
    std::vector<std::string> types;
    for (const Offer& offer : draft.schema(parent).offers(draft, parent)) {
        if (offer.kind != addition.kind) continue;
        if (offer.any_type || offer.type == addition.type) return;
        if (!offer.type.empty()) types.push_back(offer.type);
    }
    refuse("unknown-type", {}, fmt::format("there is no {} of type \"{}\"", addition.kind->name, addition.type),
           types.empty() ? "It takes no type." : fmt::format("The types are: {}.", listed(types, 80)));
}

/// What a typed value most likely is, for a field that does not exist yet.
Value guessed(std::string_view text) {
    if (text == "true" || text == "false") return text == "true";
    const std::optional<double> number = parse_number<double>(text);
    // Only what would be written back the same way: 007 is a name.
    if (number && spelled(plain_number(*number)) == text) return plain_number(*number);
    if (number && spelled(*number) == text) return *number;
    return text;
}

}  // namespace

template <class T>
Result<T> Edit::giving(const std::function<T(Draft&)>& work) {
    T result;
    return change([&](Draft& draft) { result = work(draft); }).transform([&] { return std::move(result); });
}

Result<Address> Edit::add(const Address& parent, const Addition& addition) {
    return giving<Address>([&](Draft& draft) {
        require_offered(draft, parent, addition);
        Address added = draft.schema(parent).add(draft, parent, addition);
        if (addition.name) added = set_role(draft, added, &Kind::Roles::name, "name", *addition.name);
        if (addition.position) place(draft, added, *addition.position);
        if (addition.size) give_size(draft, added, *addition.size);
        return added;
    });
}

Result<std::vector<Address>> Edit::add_copies(const Address& parent, std::span<const Record> records) {
    // They may lie in the draft, which is about to change.
    const std::vector<Record> copies(records.begin(), records.end());
    return giving<std::vector<Address>>([&](Draft& draft) {
        for (std::size_t i = 0; i < copies.size(); ++i)
            if (i == 0 || &copies[i].kind() != &copies[i - 1].kind())
                require_taken(draft, parent, copies[i].kind(), "added");
        return draft.schema(parent).add_copies(draft, parent, copies);
    });
}

Result<> Edit::remove(const Address& record) {
    const Address address = record;  // NOLINT(performance-unnecessary-copy-initialization): it may be the binding's
    return change([&](Draft& draft) {
        if (address.is_root()) refuse("cannot-hold", {}, "a file cannot be removed from itself");
        require_taken(draft, address.parent(), draft.at(address).kind(), "removed");
        followed(draft, [&] { draft.remove(address); });
    });
}

Result<> Edit::reorder(const Address& record, int steps) {
    return change([&](Draft& draft) {
        const Kind& kind = draft.at(record).kind();
        if (record.is_root() || !kind.is_ordered)
            refuse("cannot-hold", {}, fmt::format("a {} has no order to change", kind.name));
        require_taken(draft, record.parent(), kind, "moved");
        const Record& parent = draft.at(record.parent());
        const std::span<const Record> siblings = parent.children();
        std::size_t landing = *parent.index_of(kind, record.steps.back().key);
        const int way = steps < 0 ? -1 : 1;
        for (std::size_t i = landing + way; steps != 0 && i < siblings.size(); i += way) {
            const Kind& other = siblings[i].kind();
            if (&other != &kind && (kind.part != Part::layer || other.part != Part::layer)) continue;
            landing = i;
            steps -= way;
        }
        followed(draft, [&] { draft.reorder(record, landing); });
    });
}

Result<Address> Edit::set(const Address& record, std::string_view field, const Value& value) {
    return giving<Address>([&](Draft& draft) {
        return set_field(draft, record, field_for(draft, record, {std::string(field), value}), value);
    });
}

Result<Address> Edit::assign(const Address& record, std::string_view key, std::string_view text) {
    return giving<Address>([&](Draft& draft) {
        const Schema& schema = draft.schema(record);
        std::optional<FieldSpec> field = known_field(draft, record, key);
        if (!field && schema.assign_shorthand(draft, record, key, text)) return record;
        if (const std::size_t colon = key.rfind(':'); !field && colon != std::string_view::npos)
            field =
                field_for(draft, record, {std::string(key.substr(0, colon)), text, std::string(key.substr(colon + 1))});
        if (!field) field = field_for(draft, record, {std::string(key), guessed(text)});
        return set_field(draft, record, *field, field->type == FieldSpec::Type::tree ? schema.parse_tree(text) : text);
    });
}

Result<> Edit::unset(const Address& record, std::string_view field) {
    return change([&](Draft& draft) {
        const std::optional<FieldSpec> known = known_field(draft, record, field);
        if (!known) refuse_field(draft, record, field);
        require_writable(draft.at(record), *known);
        if (!known->is_optional)
            refuse("cannot-hold", {},
                   fmt::format("{} cannot be without its {}", title_of(draft.at(record)), known->title()));
        followed(draft, [&] { draft.unset(record, known->name); });
    });
}

Result<Address> Edit::rename(const Address& record, std::string_view name) {
    return giving<Address>([&](Draft& draft) {
        // A name may be kept elsewhere, as an RPG Maker map's is in the project's list of maps.
        if (draft.at(record).kind().roles.name.empty() &&
            draft.schema(record).assign_shorthand(draft, record, "name", name))
            return record;
        return set_role(draft, record, &Kind::Roles::name, "name", name);
    });
}

Result<> Edit::set_position(const Address& record, Vec2 position) {
    return change([&](Draft& draft) { place(draft, record, position); });
}

Result<> Edit::set_size(const Address& record, Vec2 size) {
    return change([&](Draft& draft) { give_size(draft, record, size); });
}

Result<> Edit::set_rotation(const Address& record, double degrees) {
    return change([&](Draft& draft) { set_role(draft, record, &Kind::Roles::rotation, "rotation", degrees); });
}

Result<> Edit::resize(const Address& room, CellRect keep) {
    return change([&](Draft& draft) {
        const auto cannot = [](std::string message) { refuse("cannot-resize", {}, std::move(message)); };
        if (keep.empty()) cannot("a map needs at least one cell");
        if (!CellRect{}.grown(limits::cell_coordinate).contains(keep) || keep.size().area() > limits::map_cells)
            cannot(fmt::format("{}x{} cells is more than a map may have", keep.width, keep.height));
        const Schema& schema = draft.schema(room);
        if (keep.origin() == Cell{} && schema.size_of(draft.at(room)) == keep.size()) return;
        if (draft.log().empty()) stage().take_stray_cells();
        schema.resize(draft, room, keep);
    });
}

Result<> Edit::resize(CellRect keep) {
    const auto cannot = [](std::string message, std::string remedy = {}) {
        return fail("cannot-resize", {}, std::move(message), std::move(remedy));
    };
    if (!map().rooms.empty())
        return cannot("a map that is made of rooms has no one size to change", "Resize one of its rooms.");
    std::int64_t layers = 0;
    for (const Layer& layer : map().layers) {
        if (!layer.cells()) continue;
        if (layer.cells()->endless) return cannot("an endless map grows as it is painted, and has no size to change");
        ++layers;
    }
    const Grid& grid = map().grid;
    const std::int64_t reach = std::int64_t{std::max(keep.width, keep.height)} * (grid.cell.width + grid.cell.height);
    if (reach > limits::pixel_coordinate || keep.size().area() * std::max<std::int64_t>(layers, 1) > limits::map_cells)
        return cannot(fmt::format("{}x{} cells is more than a map may have", keep.width, keep.height));
    keep = keep.moved(-map().cells.origin());
    if (const bool rows = grid.stagger == Stagger::rows; grid.is_staggered() && (rows ? keep.y : keep.x) % 2)
        return cannot("moving a staggered map by an odd number of lines would change its shape",
                      rows ? "Add or remove an even number of rows at the top."
                           : "Add or remove an even number of columns on the left.");
    return resize({}, keep);
}

Address Edit::record_of(LayerId layer, std::string_view wish) const {
    if (!map().layer(layer)) refuse("unknown-layer", {}, "the map has no such layer");
    const auto& layers = stage().binding().layers;
    const auto bound = layers.find(layer);
    if (bound == layers.end() || !bound->second.record || bound->second.record->is_root())
        refuse("cannot-hold", {},
               fmt::format("this kind of file cannot have layer \"{}\" {}", map().layer(layer)->name, wish),
               convert_remedy);
    return *bound->second.record;
}

Result<LayerId> Edit::add_tile_layer(std::string name, LayerId above) {
    const Result<Address> added = giving<Address>([&](Draft& draft) {
        if (map().layers.size() >= limits::layers)
            refuse("too-large", {}, fmt::format("a map may have at most {} layers", limits::layers));
        const std::optional<Address> sibling =
            above ? std::optional(record_of(above, "joined by another")) : std::nullopt;
        const Address parent = sibling ? sibling->parent() : Address{};
        for (const Offer& offer : draft.schema(parent).offers(draft, parent)) {
            if (offer.kind->part != Part::layer || !offer.kind->has_cells) continue;
            Address address = require(add(parent, {offer.kind, offer.type, name}));
            draft.reorder(address, draft.at(parent).children().size() - 1);
            if (sibling)
                draft.reorder(address,
                              *draft.at(parent).index_of(*sibling->steps.back().kind, sibling->steps.back().key) + 1);
            stage().expect_blank_layer(address);
            return address;
        }
        refuse("cannot-hold", {}, "this kind of file cannot have a layer added", convert_remedy);
    });
    return added.transform([&](const Address& address) { return stage().find_layer(address).value_or(0); });
}

Result<> Edit::remove_layer(LayerId layer) {
    return all_or_nothing([&] { require(remove(record_of(layer, "removed"))); });
}

Result<> Edit::move_layer(LayerId layer, int steps) {
    return all_or_nothing([&] { require(reorder(record_of(layer, "moved"), steps)); });
}

Result<> Edit::set_settings(LayerId layer, LayerSettings settings) {
    return change([&](Draft& draft) {
        if (std::isnan(settings.opacity) || settings.opacity < 0 || settings.opacity > 1)
            refuse("bad-value", {}, "a layer's opacity lies between 0 and 1");
        const Address address = record_of(layer, "changed");
        const LayerSettings old = LayerSettings::of(*map().layer(layer));
        using Roles = Kind::Roles;
        if (settings.visible != old.visible) set_role(draft, address, &Roles::visible, "visibility", settings.visible);
        if (settings.locked != old.locked) set_role(draft, address, &Roles::locked, "lock", settings.locked);
        if (settings.opacity != old.opacity) set_role(draft, address, &Roles::opacity, "opacity", settings.opacity);
        if (settings.name != old.name) set_role(draft, address, &Roles::name, "name", settings.name);
    });
}

Result<> Edit::set_traits(std::span<const Tile> tiles, const Traits& traits) {
    return change([&](Draft& draft) {
        std::vector<Tile> changed;
        for (const Tile tile : tiles) {
            const auto found = map().find_tile(tile);
            if (!found ||
                found->number >= std::max<std::size_t>(found->tileset->count(), found->tileset->traits.size()))
                refuse("unknown-tile", {}, fmt::format("none of the map's tilesets has tile {}", tile.id()));
            if (map().traits_of(tile) != traits) changed.push_back(tile);
        }
        if (!changed.empty()) source().set_traits(draft, map(), changed, traits);
    });
}

}  // namespace tw
