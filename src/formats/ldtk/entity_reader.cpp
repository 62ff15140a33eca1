#include "entity_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/trait_words.hpp>

namespace tw::ldtk {

namespace {

/// Early versions write an array, later ones four members.
Rect source_of(Json tile) {
    const Json old = tile["srcRect"];
    const auto part = [&](std::size_t index, std::string_view name, int most) {
        return (old ? old.at(index) : tile[name]).integer(0, most);
    };
    return {part(0, "x", most_pixels), part(1, "y", most_pixels), part(2, "w", limits::tile_side),
            part(3, "h", limits::tile_side)};
}

}  // namespace

Object read_entity(Json entity, const Definitions& definitions, Art& art, const Map& map, std::size_t room) {
    const EntityDefinition& definition = definitions.entity(entity["defUid"]);
    const auto length = [&](std::string_view name) {
        const Json pixels = either(entity[name], definition.json[name]);
        return pixels ? pixels.integer(0, most_pixels) : definitions.grid_size;
    };
    const Vec2 size = to_vec2({length("width"), length("height")});
    const Vec2 stored_pivot =
        pair_of(entity["__pivot"], {definition.json["pivotX"].number_or(0), definition.json["pivotY"].number_or(0)});
    const Vec2 pivot{std::clamp(stored_pivot.x, 0.0, 1.0), std::clamp(stored_pivot.y, 0.0, 1.0)};
    const Vec2 corner = to_vec2(map.rooms[room].area.origin()) +
                        pair_of(entity["px"], to_vec2({pixels_or_zero(entity["x"]), pixels_or_zero(entity["y"])})) -
                        Vec2{size.x * pivot.x, size.y * pivot.y};
    const std::string type(either(entity["__identifier"], definition.json["identifier"]).string());
    Object object{.name = type,
                  .type = type,
                  .shape = {definition.is_ellipse ? ShapeKind::ellipse : ShapeKind::rectangle, corner, size},
                  .properties = fields_of(entity),
                  .room = room,
                  .is_spawn = names_a_spawn(type)};
    if (const Json tile = entity["__tile"].is_missing() ? definition.json["tileRect"] : entity["__tile"])
        if (const Art::Atlas* atlas = art.atlas(tile["tilesetUid"].integer_or(-1)))
            object.picture = art.entity_picture(*atlas, source_of(tile), {0, 0, size.x, size.y}, pivot, definition);
    if (const Json iid = entity["iid"]) object.properties.push_back({"iid", iid.string()});
    return object;
}

void ReferenceCheck::add_level(Json level, const std::string& room) {
    add_fields(level, room);
    for (const Json instance : level["layerInstances"]) {
        for (const Json entity : instance["entityInstances"]) {
            if (const Json iid = entity["iid"]; iid && !entity_ids_.insert(iid.string()).second)
                repeats_.push_back({Severity::error, "duplicate-id", place_in(room, entity),
                                    fmt::format("a second entity has the iid {}", iid.string())});
            add_fields(entity, room);
        }
    }
}

void ReferenceCheck::add_fields(Json owner, const std::string& room) {
    for (const Json field : owner["fieldInstances"]) {
        if (!field["__type"].string_or().contains("EntityRef")) continue;
        const auto note = [&](Json value) {
            if (value.is_object()) references_.push_back({value["entityIid"].string_or(), field, room});
        };
        note(field["__value"]);
        if (field["__value"].is_array())
            for (const Json item : field["__value"]) note(item);
    }
}

Findings ReferenceCheck::faults(bool has_all_levels) const {
    Findings found = repeats_;
    for (const auto& [target, field, room] : references_)
        if (has_all_levels && !entity_ids_.contains(target))
            found.push_back(
                {Severity::error, "dangling-reference", place_in(room, field),
                 fmt::format("the field {} refers to an entity that no level has", field["__identifier"].string_or())});
    return found;
}

}  // namespace tw::ldtk
