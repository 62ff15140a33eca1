#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/formats/celeste/mod.hpp>

#include "decorations.hpp"
#include "entity_kinds.hpp"
#include "map_schema.hpp"
#include "stock_attributes.hpp"

namespace tw::celeste {

namespace {

constexpr Size usual_room{320, 184};

Offer offer_like(const Record& example) {
    const Kind& kind = example.kind();
    const std::string_view type = example.text(kind.roles.type);
    const EntityKind known = &kind == &kinds::entity ? entity_kind(type) : EntityKind{};
    return {.kind = &kind,
            .type = std::string(type),
            .any_type = true,
            .layer = std::string(layer_showing(kind)),
            .size = {example.number("width"), example.number("height")},
            .color = known.looks.empty() ? std::nullopt : std::optional(Color::rgb(known.looks.back().color))};
}

Record new_decal(const Kind& kind, std::string_view texture, Vec2 position) {
    if (texture.starts_with("decals/")) texture.remove_prefix(std::string_view("decals/").size());
    // Lönn cuts off the last four characters, whatever they are.
    const std::string ending = split_path(texture).extension == ".png" ? "" : ".png";
    return Record(kind, {{"texture", std::string(texture) + ending},
                         {"x", as_stored(position.x)},
                         {"y", as_stored(position.y)},
                         {"scaleX", 1},
                         {"scaleY", 1}});
}

Record moved_to(const Record& example, Vec2 position) {
    const Vec2 step = position - Vec2{example.number("x"), example.number("y")};
    const auto moved = [&](const Record& record) {
        return Record(record.kind(), record.fields())
            .set("x", as_stored(record.number("x") + step.x))
            .set("y", as_stored(record.number("y") + step.y));
    };
    Record copy = moved(example);
    for (const Record& node : example.children()) copy.append(moved(node));
    return copy;
}

Record with_new_ids(const Record& record, std::int64_t& next) {
    if (has_entity_id(record.kind())) return Record(record).set("id", next++);
    if (&record.kind() != &kinds::room) return record;
    Record room(record.kind(), record.fields());
    for (const Record& child : record.children()) room.append(with_new_ids(child, next));
    return room;
}

std::string free_room_name(const Record& map, std::string_view wanted) {
    std::string name(wanted);
    for (int number = 2; rooms_called(map, name) > 0; ++number)
        name = fmt::format("{}-{}", short_room_name(wanted), number);
    return name;
}

/// By default it lies to the right of the room that reaches furthest that way.
Record room_for(const Record& map, const Addition& addition) {
    Point corner;
    for (const Record& room : map.children())
        if (const int right = floor_to_int(room.number("x") + room.number("width"));
            &room.kind() == &kinds::room && right > corner.x)
            corner = {ceil_div(right, tile_side) * tile_side,
                      floor_div(floor_to_int(room.number("y")), tile_side) * tile_side};
    if (addition.name && rooms_called(map, *addition.name) > 0)
        refuse("bad-value", {}, fmt::format(R"(there is already a room "{}")", *addition.name));
    return new_room(addition.name && !addition.name->empty() ? *addition.name : free_room_name(map, "room"),
                    Rect::at(corner, usual_room));
}

}  // namespace

std::ptrdiff_t rooms_called(const Record& map, std::string_view name) {
    return std::ranges::count_if(map.children(), [&](const Record& room) {
        return &room.kind() == &kinds::room && short_room_name(room.text("name")) == short_room_name(name);
    });
}

const MapSchema::Palette& MapSchema::palette(const Draft& draft, const Address& within) const {
    if (palette_) return *palette_;
    Palette& made = palette_.emplace();
    const auto offer = [&](const Record& example) {
        const Kind& kind = example.kind();
        if (made.examples.try_emplace({&kind, std::string(example.text(kind.roles.type))}, example).second)
            made.offers.push_back(offer_like(example));
    };
    for (const auto& [kind, lines] : {std::pair{&kinds::entity, stock_entities()}, {&kinds::trigger, stock_triggers()}})
        for (const std::string_view line : lines) offer(*new_stock_object(*kind, line.substr(0, line.find(' ')), {}));

    std::vector<std::string> textures = decals_in(mod_root(file()));
    for (const Record& room : draft.files().at(within.file).as_read.children())
        for (const Record& child : room.children()) {
            if (has_entity_id(child.kind())) offer(child);
            if (is_decal(child.kind())) textures.push_back(decal_path(child.text("texture")));
        }
    std::ranges::sort(textures);
    textures.erase(std::ranges::unique(textures).begin(), textures.end());
    for (const Kind* kind : {&kinds::fg_decal, &kinds::bg_decal}) {
        if (textures.empty()) made.offers.push_back({kind, "", true, std::string(layer_showing(*kind))});
        for (const std::string& texture : textures)
            made.offers.push_back({kind, texture, true, std::string(layer_showing(*kind))});
    }
    return made;
}

std::vector<Offer> MapSchema::offers(const Draft& draft, const Address& parent) const {
    const Record& record = draft.at(parent);
    const Kind& kind = record.kind();
    if (&kind == &kinds::room) return palette(draft, parent).offers;
    if (has_entity_id(kind)) return {{&kinds::node}};
    if (is_styleground(kind) && record.text(name_field) == "apply") return {{&kind, "parallax", true}};
    if (&kind != &kinds::map) return {};
    return {{.kind = &kinds::room, .size = {usual_room.width, usual_room.height}},
            {.kind = &kinds::filler,
             .type = "filler",
             .layer = std::string(layer_showing(kinds::filler)),
             .size = {32, 32}},
            {&kinds::background, "parallax", true},
            {&kinds::foreground, "parallax", true}};
}

bool MapSchema::takes(const Draft& draft, const Address& parent, const Kind& kind) const {
    if (&draft.at(parent).kind() == &kinds::room) return has_entity_id(kind) || is_decal(kind);
    return Schema::takes(draft, parent, kind);
}

Record MapSchema::new_object(Draft& draft, const Address& room, const Addition& addition) const {
    const Vec2 position = addition.position.value_or(Vec2{});
    const std::string& type = addition.type;
    if (type.empty()) refuse("unknown-type", {}, fmt::format("a new {} needs a type", addition.kind->name));
    if (is_decal(*addition.kind) || split_path(type).extension == ".png")
        return new_decal(is_decal(*addition.kind) ? *addition.kind : kinds::fg_decal, type, position);

    const Palette& known = palette(draft, room);
    if (const auto example = known.examples.find({addition.kind, type}); example != known.examples.end()) {
        Record record = moved_to(example->second, position);
        for (const char* key : {"tiletype", "tileType"})
            if (const std::u32string id = to_utf32(record.text(key)); id.size() == 1)
                record.set(key, to_utf8(usual_tile_type(id[0])));
        return record;
    }
    if (helper_of(type).empty()) {
        std::vector<std::string> types;
        for (const Offer& offer : known.offers)
            if (offer.kind == addition.kind) types.push_back(offer.type);
        refuse("unknown-type", {}, fmt::format(R"(the game has no {} "{}")", addition.kind->name, type),
               fmt::format("A helper's is written Helper/Name, and a decal's ends in .png. The others are: {}.",
                           listed(types, 400)));
    }
    draft.note({Severity::note,
                "unknown-type",
                {},
                fmt::format("the map has no other {} to take attributes from, so this one has none", type)});
    const bool is_trigger = addition.kind == &kinds::trigger || type.ends_with("Trigger");
    Record record(is_trigger ? kinds::trigger : kinds::entity,
                  {{std::string(name_field), type}, {"x", as_stored(position.x)}, {"y", as_stored(position.y)}});
    return is_trigger ? record.set("width", 16).set("height", 16) : record;
}

Address MapSchema::add(Draft& draft, const Address& parent, const Addition& addition) const {
    const Kind& kind = *addition.kind;
    const Record record = [&] {
        if (&kind == &kinds::room) return room_for(draft.at(parent), addition);
        if (&kind == &kinds::filler) return Record(kind, {{"x", 0}, {"y", 0}, {"w", 4}, {"h", 4}});
        if (is_styleground(kind))
            return *new_stock_object(kind, addition.type.empty() ? "parallax" : addition.type, {});
        if (&kind != &kinds::node) return new_object(draft, parent, addition);
        const Record& owner = draft.at(parent);
        const Record& last = owner.children().empty() ? owner : owner.children().back();
        return Record(kind, {{"x", as_stored(last.number("x") + 16)}, {"y", as_stored(last.number("y"))}});
    }();
    return add_copies(draft, parent, {&record, 1}).front();
}

std::vector<Address> MapSchema::add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const {
    std::int64_t next = next_id(draft.at(parent.root()));
    std::vector<Address> added;
    for (const Record& copy : copies) {
        Record record = with_new_ids(copy, next);
        if (&record.kind() == &kinds::room)
            record.set("name", free_room_name(draft.at(parent), record.text("name", "room")));
        added.push_back(draft.insert(parent, record, place_for(draft.at(parent), record.kind())));
    }
    return added;
}

/// Past the highest, since a player's save remembers a berry by its id even when it is gone.
std::int64_t MapSchema::next_id(const Record& root) const {
    std::int64_t highest = -1;
    for (std::size_t i = 0; i < root.children().size() && &root.children()[i].kind() == &kinds::room; ++i) {
        const Record& room = root.children()[i];
        if (i == highest_ids_.size()) highest_ids_.emplace_back(Record(kinds::room), -1);
        if (!highest_ids_[i].first.shares_with(room)) {
            double own = -1;
            for (const Record& child : room.children())
                if (has_entity_id(child.kind()) && child.number("id") < 1 << 30)
                    own = std::max(own, child.number("id"));
            highest_ids_[i] = {room, static_cast<std::int64_t>(own)};
        }
        highest = std::max(highest, highest_ids_[i].second);
    }
    return highest + 1;
}

}  // namespace tw::celeste
