#include "records.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "custom_fields.hpp"

namespace tw::ldtk {

namespace {

Record own_fields(const Kind& kind, Json json) {
    Record record(kind);
    for (const Json member : json) {
        if (!member || !is_authored(kind, member.key())) continue;
        const auto color =
            member.is_string() && is_color_member(member.key()) ? parse_color(member.string()) : std::nullopt;
        record.set(member.key(), color ? *color : member.to_value());
    }
    return record;
}

Record read_definition(const Kind& kind, Json json) {
    Record record = own_fields(kind, json);
    for (const Form* form : forms_within(kind))
        if (&kind != &kinds::project || form->is_in_defs())
            for (const Json child : list_in(json, *form)) record.append(read_definition(*form->kind, child));
    return record;
}

void read_custom_fields(const Record& project, Json json, Record& owner) {
    if (json["fieldInstances"].empty()) return;
    const std::vector<CustomField> fields = CustomField::all_of(project, owner);
    for (const Json instance : json["fieldInstances"]) {
        const Value uid = instance["defUid"].to_value();
        const auto field =
            std::ranges::find(fields, uid, [](const CustomField& other) { return other.definition()["uid"]; });
        if (field == fields.end())
            owner.set(fmt::format("{}#{}", custom_prefix,
                                  uid.is_null() ? std::string(instance["__identifier"].string_or()) : spelled(uid)),
                      instance.to_value());
        else if (Value value = field->read(instance); !value.is_null())
            owner.set(field->name(), std::move(value));
    }
}

Record entity_record(const Record& project, Json json) {
    Record entity = own_fields(kinds::entity, json);
    const Record* type = definition(project, kinds::entity_def, entity["defUid"]);
    entity.set("type", type ? type->text("identifier") : json["__identifier"].string_or());
    // They cannot be derived without it, as when a level's file is merged before its project's.
    for (const char* name : {"__pivot", "__tags", "__tile", "__smartColor"})
        if (!type && json[name]) entity.set(name, json[name].to_value());
    if (json["px"]) {
        const Vec2 place = pair_of(json["px"]);
        entity.set("x", plain_number(place.x)).set("y", plain_number(place.y));
    }
    read_custom_fields(project, json, entity);
    return entity;
}

template <class T>
Numbers numbers_from(const CellStore<T>& cells, Cell corner) {
    Numbers numbers;
    std::array<std::uint32_t, Numbers::chunk_side> row{};
    for (const CellRect chunk : cells.chunks()) {
        const auto whole_chunk = std::span(*cells.chunk_at(chunk.origin()));
        for (int y = 0; y < chunk.height; ++y) {
            std::ranges::transform(whole_chunk.subspan(y * row.size(), row.size()), row.begin(),
                                   [](T cell) { return std::bit_cast<std::uint32_t>(cell); });
            numbers.write_row(chunk.origin() + Cell{0, y} - corner, row);
        }
    }
    return numbers;
}

Record layer_record(const Record& project, const ShownLayer& shown) {
    const Json json = shown.instance.json;
    Record layer = own_fields(kinds::layer, json);
    const Record* defined = definition(project, kinds::layer_def, layer["layerDefUid"]);
    layer.set("name", defined ? defined->text("identifier") : shown.instance.name);
    if (shown.instance.type == LayerType::int_grid)
        layer.set_cells(shown.corner == Cell{} ? shown.values : numbers_from(shown.values, shown.corner));
    if (shown.instance.type == LayerType::tiles) {
        layer.set(first_tile, shown.first_tile).set_cells(numbers_from(shown.tiles, shown.corner));
        for (const auto& [cell, stack] : shown.stacks)
            layer.set(stack_name(cell), spell_stack(stack, shown.first_tile));
    }
    for (const Json entity : json["entityInstances"]) layer.append(entity_record(project, entity));
    return layer;
}

}  // namespace

Record read_definitions(Json project) { return read_definition(kinds::project, project); }

Record read_level(const Record& project, Json header, const ShownLevel& shown) {
    Record level = own_fields(kinds::level, header);
    // For when the picture is not there to be measured.
    if (header["__bgPos"]) level.set("__bgPos", header["__bgPos"].to_value());
    read_custom_fields(project, header["fieldInstances"] ? header : shown.json, level);
    for (const ShownLayer& layer : shown.layers | std::views::reverse) level.append(layer_record(project, layer));
    return level;
}

Record read_project(Json project, const ShownProject& shown) {
    const Record definitions = read_definitions(project);
    Record root = definitions;
    // A merge of the project file alone sees nothing of what a side did in the levels' own files.
    if (root.flag("externalLevels") && project["toc"]) root.set("toc", project["toc"].to_value());
    auto next = shown.levels.begin();
    const auto add_levels = [&](Record& holder, Json json) {
        for (const Json header : json["levels"]) holder.append(read_level(definitions, header, *next++));
    };
    add_levels(root, project);
    for (const Json json : project["worlds"]) {
        Record world = own_fields(kinds::world, json);
        add_levels(world, json);
        root.append(std::move(world));
    }
    return root;
}

}  // namespace tw::ldtk
