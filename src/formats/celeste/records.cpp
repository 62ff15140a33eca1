#include "records.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "room_cells.hpp"

namespace tw::celeste {

namespace {

/// An element within a record's own, and the kind of record that its children are.
struct Holder {
    std::string_view path;
    const Kind* member = &kinds::element;
};

constexpr std::array map_holders{Holder{"levels", &kinds::room},
                                 Holder{"Filler", &kinds::filler},
                                 Holder{"Style/Backgrounds", &kinds::background},
                                 Holder{"Style/Foregrounds", &kinds::foreground},
                                 Holder{""},
                                 Holder{"Style"},
                                 Holder{"meta"},
                                 Holder{"meta/cassettemodifier"},
                                 Holder{"meta/mode"},
                                 Holder{"meta/mode/audiostate"},
                                 Holder{"meta/mode/cassettemodifier"}};
constexpr std::array room_holders{Holder{"entities", &kinds::entity},
                                  Holder{"triggers", &kinds::trigger},
                                  Holder{"fgdecals", &kinds::fg_decal},
                                  Holder{"bgdecals", &kinds::bg_decal},
                                  Holder{""},
                                  Holder{"solids"},
                                  Holder{"bg"},
                                  Holder{"fgtiles"},
                                  Holder{"bgtiles"},
                                  Holder{"objtiles"}};
constexpr std::array plain_holders{Holder{"", &kinds::node}, Holder{"", &kinds::background},
                                   Holder{"", &kinds::foreground}, Holder{""}};

std::span<const Holder> holders_of(const Kind& kind) {
    if (&kind == &kinds::map) return map_holders;
    if (&kind == &kinds::room) return room_holders;
    const std::size_t index = has_entity_id(kind)           ? 0
                              : &kind == &kinds::background ? 1
                              : &kind == &kinds::foreground ? 2
                                                            : 3;
    return std::span(plain_holders).subspan(index, 1);
}

/// Empty if the name is what tells such elements apart.
std::string_view usual_name(const Kind& kind) {
    if (&kind == &kinds::map) return "Map";
    if (&kind == &kinds::room) return "level";
    if (&kind == &kinds::filler) return "rect";
    if (&kind == &kinds::node) return "node";
    return is_decal(kind) ? "decal" : "";
}

std::string joined_path(std::string_view path, std::string_view name) {
    return path.empty() ? std::string(name) : fmt::format("{}/{}", path, name);
}

const Element* find_holder(const Element& owner, std::string_view path) {
    const Element* found = &owner;
    if (!path.empty())
        for (const std::string_view name : split(path, '/')) found = found ? found->child(name) : nullptr;
    return found;
}

Element& ensure_holder(Element& owner, std::string_view path) {
    Element* found = &owner;
    if (!path.empty())
        for (const std::string_view name : split(path, '/')) found = &found->ensure_child(name);
    return *found;
}

/// The indexes of the holder's children that are records, and no holders themselves.
std::vector<std::size_t> member_slots(const Element& parent, const Holder& holder, std::span<const Holder> all) {
    std::vector<std::size_t> slots;
    slots.reserve(parent.children.size());
    const bool may_nest = holder.member == &kinds::element && all.size() > 1;
    for (std::size_t i = 0; i < parent.children.size(); ++i) {
        const Element& child = parent.children[i];
        if (!may_nest || child.name.empty() ||
            !std::ranges::contains(all, joined_path(holder.path, child.name), &Holder::path) ||
            parent.child(child.name) != &child)
            slots.push_back(i);
    }
    return slots;
}

/// A type that is not the one that Lönn would pick is the choice of another editor, and stays if it can.
void store(Element& target, std::string_view key, const Value& value) {
    if (!value.get<bool>() && !value.number() && !value.get<std::string>())
        refuse("cannot-hold", {}, fmt::format("the {} of a {} must be a flag, a number or text", key, target.name));
    const Attribute* old = target.find(key);
    const Stored before = old ? old->type : Stored::boolean;
    const bool was_unusual = old && Element{}.set(key, old->value()).attributes.front().type != before;
    target.set(key, value);
    if (!was_unusual) return;
    Attribute& now = *std::ranges::find(target.attributes, key, &Attribute::key);
    const bool is_whole = now.type > Stored::boolean && now.type < Stored::real;
    if (is_whole && before == Stored::real) {
        if (std::abs(std::int64_t{now.bits}) > 1 << 24) return;
        now.bits = std::bit_cast<std::int32_t>(static_cast<float>(now.bits));
    }
    if (is_whole ? before > now.type && before <= Stored::real : now.is_text() && before == Stored::text)
        now.type = before;
}

void write_field(Element& target, const Record& record, std::string_view name) {
    if (name == name_field) target.name = record.text(name_field, usual_name(record.kind()));
    if (name == name_field || name == package_field || name == holder_field) return;
    const std::size_t slash = name.rfind('/');
    const bool is_inner = slash != std::string_view::npos && slash > 0 &&
                          std::ranges::contains(holders_of(record.kind()), name.substr(0, slash), &Holder::path);
    Element& holder = is_inner ? ensure_holder(target, name.substr(0, slash)) : target;
    const std::string_view key = is_inner ? name.substr(slash + 1) : name;
    if (const Property* field = record.field(name))
        store(holder, key, field->value);
    else
        std::erase_if(holder.attributes, [&](const Attribute& attribute) { return attribute.key == key; });
}

std::size_t holder_index(std::span<const Holder> holders, const Record& child) {
    const auto found = std::ranges::find_if(holders, [&](const Holder& holder) {
        return holder.member == &child.kind() &&
               (holder.member != &kinds::element || holder.path == child.text(holder_field));
    });
    if (found == holders.end())
        refuse("cannot-hold", {}, fmt::format("a Celeste map cannot have {} there", title_of(child)));
    return found - holders.begin();
}

void write_members(Element& target, const Kind& kind, std::span<const Revision> children) {
    const std::span<const Holder> holders = holders_of(kind);
    // The members as they were read, by origin, and the places that they leave.
    std::vector<Element> old(&kind == &kinds::room ? room_planes.size() : 0);
    std::vector<std::vector<std::size_t>> slots(holders.size());
    for (std::size_t i = 0; i < holders.size(); ++i) {
        if (!find_holder(target, holders[i].path)) continue;
        Element& parent = ensure_holder(target, holders[i].path);
        slots[i] = member_slots(parent, holders[i], holders);
        for (const std::size_t slot : slots[i]) old.push_back(std::exchange(parent.children[slot], {}));
    }

    std::vector<std::vector<Element>> members(holders.size());
    for (const Revision& child : children) {
        if (child.is_removed() || child.after->kind().has_cells) continue;
        Element& member = members[holder_index(holders, *child.after)].emplace_back(
            child.before ? std::move(old[child.before->origin() - 1]) : Element{});
        write_record(member, child);
    }

    for (std::size_t i = 0; i < holders.size(); ++i) {
        if (members[i].empty() && slots[i].empty()) continue;
        std::vector<Element>& places = ensure_holder(target, holders[i].path).children;
        for (std::size_t k = 0; k < members[i].size(); ++k)
            (k < slots[i].size() ? places[slots[i][k]] : places.emplace_back()) = std::move(members[i][k]);
        for (std::size_t k = slots[i].size(); k-- > members[i].size();)
            places.erase(places.begin() + static_cast<std::ptrdiff_t>(slots[i][k]));
    }
}

}  // namespace

Record record_of(const Element& source, const Kind& kind) {
    const std::span<const Holder> holders = holders_of(kind);
    const bool is_room = &kind == &kinds::room;
    Properties fields;
    fields.reserve(source.attributes.size() + 1);
    if (usual_name(kind).empty() || source.name != usual_name(kind))
        fields.push_back({std::string(name_field), source.name});
    for (const Holder& holder : holders) {
        const Element* inner = find_holder(source, holder.path);
        if (!inner) continue;
        const bool has_cells = is_room && std::ranges::contains(room_planes, holder.path, &RoomPlane::element);
        for (const Attribute& attribute : inner->attributes)
            if (inner->find(attribute.key) == &attribute && attribute.key != name_field &&
                !(has_cells && attribute.key == "innerText"))
                fields.push_back({joined_path(holder.path, attribute.key), attribute.value()});
    }

    Record record(kind, std::move(fields));
    if (is_room)
        for (const RoomPlane& plane : room_planes)
            record.append(Record(*plane.kind, {{"name", plane.name}}).set_cells(read_cells(source, plane)));
    for (const Holder& holder : holders) {
        const Element* inner = find_holder(source, holder.path);
        if (!inner || inner->children.empty()) continue;
        for (const std::size_t slot : member_slots(*inner, holder, holders)) {
            Record member = record_of(inner->children[slot], *holder.member);
            if (holder.member == &kinds::element && !holder.path.empty()) member.set(holder_field, holder.path);
            record.append(std::move(member));
        }
    }
    return record;
}

std::ptrdiff_t rank_in(const Record& parent, const Kind& kind) {
    const std::span<const Holder> holders = holders_of(parent.kind());
    return kind.has_cells ? -1 : std::ranges::find(holders, &kind, &Holder::member) - holders.begin();
}

std::size_t place_for(const Record& parent, const Kind& kind) {
    const std::span<const Record> siblings = parent.children();
    const auto rank = [&](const Record& sibling) { return rank_in(parent, sibling.kind()); };
    return std::ranges::upper_bound(siblings, rank_in(parent, kind), {}, rank) - siblings.begin();
}

Value as_stored(const Value& value) {
    return value.number() ? Element{}.set("", value).attributes.front().value() : value;
}

void write_record(Element& target, const Revision& revision) {
    if (!revision.is_changed) return;
    const Record& record = *revision.after;
    if (!revision.is_added()) {
        for (const std::string_view name : revision.changed_fields()) write_field(target, record, name);
        write_members(target, record.kind(), revision.children);
        return;
    }
    target.name = usual_name(record.kind());
    if (&record.kind() == &kinds::room)
        for (const RoomPlane& plane : room_planes) target.ensure_child(plane.element).set("innerText", "");
    for (const Property& field : record.fields()) write_field(target, record, field.name);
    std::vector<Revision> children;
    for (const Record& child : record.children()) children.push_back({.after = &child});
    write_members(target, record.kind(), children);
}

Element element_of(const Record& record) {
    Element made;
    write_record(made, {.after = &record});
    return made;
}

}  // namespace tw::celeste
