#include "additions.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/digest.hpp>

#include "custom_fields.hpp"

namespace tw::ldtk {

namespace {

/// LDtk's seeds stay below this.
constexpr std::uint64_t seed_count = 9'999'999;

std::uint64_t random_bits() {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

std::string uuid_from(std::uint64_t high, std::uint64_t low) {
    return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}", high >> 32, high >> 16 & 0xffff, high & 0xfff,
                       0x8000 | (low >> 48 & 0x3fff), low & 0xffff'ffff'ffff);
}

bool is_identifier_letter(char c) { return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

std::string as_identifier(std::string_view text) {
    std::string name;
    for (const char c : text)
        if (is_identifier_letter(c) || !name.ends_with('_')) name += is_identifier_letter(c) ? c : '_';
    return name.empty() || (name.front() >= '0' && name.front() <= '9') ? "_" + name : name;
}

Record next_value(const Record& layer_def) {
    int highest = 0;
    for (const Record& value : children_of(layer_def, kinds::value)) highest = std::max(highest, whole(value, "value"));
    return blank_record(kinds::value)
        .set("value", highest + 1)
        .set("color", highest == 0 ? Color::rgb(0x30344c) : distinct_color(highest));
}

void fill_layer_def(Record& layer, const Record& project, const std::string& type) {
    layer.set("type", type).set("gridSize", whole(project, "defaultGridSize", 16));
    if (type == "IntGrid") layer.append(next_value(layer));
    for (const Record& other : project.children()) {
        // The last tileset is likely the one that was just added for it.
        if (&other.kind() == &kinds::tileset && (type == "Tiles" || type == "AutoLayer") && !other.field("embedAtlas"))
            layer.set("tilesetDefUid", other["uid"]);
        if (&other.kind() == &kinds::layer_def && type == "AutoLayer" && other.text("type") == "IntGrid" &&
            !layer.field("autoSourceLayerDefUid"))
            layer.set("autoSourceLayerDefUid", other["uid"]);
    }
}

void fill_field_def(Record& field, const Record& project, std::string_view type) {
    using Type = CustomField::Type;
    const bool is_array = type.starts_with("Array<");
    if (is_array) type = type.substr(6, type.size() - 7);
    const auto* plain = std::ranges::find(CustomField::type_names, type);
    const Type own = plain == CustomField::type_names.end()
                         ? Type::choice
                         : static_cast<Type>(plain - CustomField::type_names.begin());
    Value enum_uid;
    for (const Record& other : project.children()) {
        const Kind* kind = &other.kind();
        if ((kind == &kinds::enumeration || kind == &kinds::external_enum) && type.starts_with("Enum.") &&
            other.text("identifier") == type.substr(5))
            enum_uid = other["uid"];
        if (kind == &kinds::tileset && own == Type::tile) field.set("tilesetUid", other["uid"]);
    }
    field.set("type", CustomField::stored_type(own, enum_uid)).set("isArray", is_array);
    field.set("canBeNull", own != Type::whole && own != Type::real && own != Type::flag && own != Type::color);
}

void fill_level(Record& level, const Record& project, const Record& world, const Addition& addition) {
    Rect taken;
    for (const Record& other : children_of(world, kinds::level)) taken = taken.united(area_of(other));
    const int step = world.text("worldLayout") == "GridVania" ? std::max(whole(world, "worldGridWidth"), 1) : 1;
    const Point place = is_linear(world) ? Point{-1, -1} : Point{ceil_div(taken.right(), step) * step, taken.y};
    const Point size = floored(
        addition.size.value_or(Vec2{world.number("defaultLevelWidth", 256), world.number("defaultLevelHeight", 256)}));
    level.set("worldX", place.x).set("worldY", place.y).set("pxWid", size.x).set("pxHei", size.y);
    for (const Record& layer_def : children_of(project, kinds::layer_def)) level.append(blank_layer(level, layer_def));
}

/// The new iid of each record that has one.
using Iids = std::map<std::string, std::string, std::less<>>;

void choose_iids(const Record& record, Iids& iids) {
    if (record.field("iid")) iids.emplace(record.text("iid"), fresh_iid());
    for (const Record& child : record.children()) choose_iids(child, iids);
}

Value followed(const Value& value, const Iids& iids) {
    if (value.get<List>())
        return items_of(value) | std::views::transform([&](const Value& item) { return followed(item, iids); }) |
               std::ranges::to<List>();
    const auto found = iids.find(spelled(value));
    return found == iids.end() ? value : found->second;
}

Record renewed_record(Draft& draft, const Record& project, const Record& record, const Iids& iids) {
    Record copy(record.kind(), record.fields());
    copy.set_cells(record.cells());
    if (record.field("iid")) copy.set("iid", followed(record["iid"], iids));
    if (record.field("uid")) copy.set("uid", fresh_uid(draft));
    if (&record.kind() == &kinds::entity || &record.kind() == &kinds::level)
        for (const CustomField& field : CustomField::all_of(project, record))
            if (field.type() == CustomField::Type::reference && record.field(field.name()))
                copy.set(field.name(), followed(record[field.name()], iids));
    for (const Record& child : record.children()) copy.append(renewed_record(draft, project, child, iids));
    return copy;
}

}  // namespace

Record blank_record(const Kind& kind) {
    Record record(kind);
    for (const auto& [name, value, type] : form_of(kind).blank)
        if (!value.is_null() && is_authored(kind, name))
            record.set(name, is_color_member(name) ? *parse_color(spelled(value)) : value);
    return record;
}

std::string fresh_iid() { return uuid_from(random_bits(), random_bits()); }

int fresh_uid(Draft& draft) {
    int uid = whole(draft.at({}), "nextUid");
    // A counter that another tool has left too low would hand out an id twice.
    walk(draft.at({}), {}, [&](const Record& record, const Address& /*address*/) {
        if (record.field("uid")) uid = std::max(uid, whole(record, "uid") + 1);
        return &record.kind() != &kinds::level;
    });
    draft.set({}, "nextUid", uid + 1);
    return uid;
}

Record blank_layer(const Record& level, const Record& layer_def) {
    std::mt19937_64 bits(digest_of(fmt::format("{} {} {}", level.key(), level.text("iid"), layer_def.key())).crc);
    Record layer = blank_record(kinds::layer);
    const std::uint64_t high = bits();
    layer.set("iid", uuid_from(high, bits())).set("seed", bits() % seed_count);
    layer.set("layerDefUid", layer_def["uid"]).set("name", layer_def["identifier"]);
    if (layer_def.text("type") == "Tiles") layer.set(first_tile, 1);
    return layer;
}

void require_identifier(std::string_view name) {
    if (name != as_identifier(name))
        refuse("bad-value", {}, fmt::format("LDtk does not take \"{}\" as a name", name),
               fmt::format("Use English letters, digits and _, and no digit first: {}.", as_identifier(name)));
}

std::string free_identifier(const Record& parent, const Kind& kind, std::string_view wish) {
    const std::string stem = as_identifier(wish);
    std::set<std::string> taken;
    for (const Record& other : children_of(parent, kind)) taken.insert(fold_case(other.text("identifier")));
    std::string name = stem;
    for (int number = 2; taken.contains(fold_case(name)); ++number) name = fmt::format("{}_{}", stem, number);
    return name;
}

Address add_record(Draft& draft, const Address& parent, const Addition& addition) {
    const Kind& kind = *addition.kind;
    const Record project = draft.at({});
    const Record holder = draft.at(parent);
    Record record = &kind == &kinds::value ? next_value(holder) : blank_record(kind);
    if (record.field("uid")) record.set("uid", fresh_uid(draft));
    if (record.field("iid")) record.set("iid", fresh_iid());
    if (record.field("identifier")) {
        std::string wish(record.text("identifier"));
        if (&kind == &kinds::layer_def) wish = addition.type;
        if (&kind == &kinds::level) wish = fmt::format("Level_{}", std::ranges::distance(children_of(holder, kind)));
        if (addition.name) require_identifier(*addition.name);
        record.set("identifier", free_identifier(holder, kind, addition.name.value_or(wish)));
    }

    if (&kind == &kinds::layer_def) fill_layer_def(record, project, addition.type);
    if (&kind == &kinds::field_def || &kind == &kinds::level_field) fill_field_def(record, project, addition.type);
    if (&kind == &kinds::level) fill_level(record, project, holder, addition);
    if (&kind == &kinds::rule) record.set("breakOnMatch", true).set("perlinSeed", random_bits() % seed_count);
    if (&kind == &kinds::tileset) record.set("tileGridSize", whole(project, "defaultGridSize", 16));
    if (&kind == &kinds::entity_def)
        record.set("width", whole(project, "defaultEntityWidth", 16))
            .set("height", whole(project, "defaultEntityHeight", 16));
    // A new layer goes on top, which is first.
    const Record* top = &kind == &kinds::layer_def ? holder.first(kind) : nullptr;
    return draft.insert(parent, record, top ? holder.index_of(kind, top->key()) : place_for(holder, kind));
}

std::vector<Record> renewed(Draft& draft, const Record& project, std::span<const Record> records) {
    Iids iids;
    for (const Record& record : records) choose_iids(record, iids);
    std::vector<Record> copies;
    for (const Record& record : records) copies.push_back(renewed_record(draft, project, record, iids));
    return copies;
}

}  // namespace tw::ldtk
