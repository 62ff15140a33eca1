#include "rpgmaker_project.hpp"

#include <fmt/format.h>

#include <tilewright/core/byte_reader.hpp>
#include <tilewright/world/history.hpp>

namespace tw::rpg {

namespace sketching {
namespace {

/// `numbers` start with the table's three sizes.
marshal::Id marshalled_table(marshal::Tree& tree, const List& numbers) {
    const auto number = [&](std::size_t i) { return static_cast<std::int32_t>(*numbers[i].get<std::int64_t>()); };
    std::string bytes;
    for (const std::int32_t header :
         {number(2) > 1 ? 3 : 1, number(0), number(1), number(2), static_cast<int>(numbers.size()) - 3})
        append_bytes(bytes, header);
    for (std::size_t i = 3; i < numbers.size(); ++i) append_bytes(bytes, static_cast<std::uint16_t>(number(i)));
    return tree.add_parent(marshal::Tag::opaque,
                           std::array{tree.add_symbol("Table"), tree.add_bytes(marshal::Tag::payload, bytes)});
}

marshal::Id marshalled(marshal::Tree& tree, const Value& value, std::string_view type = {}) {
    if (const auto* truth = value.get<bool>()) return *truth ? marshal::Tree::yes : marshal::Tree::no;
    if (const auto* number = value.get<std::int64_t>()) return tree.add_integer(*number);
    if (const auto* text = value.get<std::string>()) return tree.add_text(*text);
    std::vector<marshal::Id> parts;
    if (const auto* list = value.get<List>()) {
        if (type == "Table") return marshalled_table(tree, *list);
        for (int i = 0; i < std::ssize(*list); ++i) {
            if (type == "Hash" && (*list)[i].is_null()) continue;
            if (type == "Hash") parts.push_back(tree.add_integer(i));
            parts.push_back(marshalled(tree, (*list)[i]));
        }
        return tree.add_parent(type == "Hash" ? marshal::Tag::hash : marshal::Tag::array, parts);
    }
    if (value.is_null()) return marshal::Tree::nil;
    parts.push_back(tree.add_symbol(find(*value.get<Properties>(), "indent") ? "RPG::EventCommand" : "Record"));
    for (const Property& field : *value.get<Properties>()) {
        parts.push_back(tree.add_symbol('@' + field.name));
        parts.push_back(marshalled(tree, field.value, field.type));
    }
    return tree.add_parent(marshal::Tag::object, parts);
}

Value for_json(const Value& value, std::string_view type = {}) {
    if (const auto* list = value.get<List>()) {
        if (type == "Table") return List(list->begin() + 3, list->end());
        List items;
        for (const Value& item : *list) items.push_back(for_json(item));
        return items;
    }
    if (!value.get<Properties>()) return value;
    Properties fields;
    for (const auto& [name, item, item_type] : *value.get<Properties>())
        fields.push_back({name == "graphic"     ? "image"
                          : name == "condition" ? "conditions"
                                                : json_name(name),
                          for_json(item, item_type)});
    return fields;
}

std::string encoded(Engine engine, const Value& value) {
    if (uses_json(engine)) return to_json(for_json(value));
    marshal::Tree tree;
    tree.set_root(marshalled(tree, value));
    return tree.write();
}

Property table(std::string name, const std::vector<std::uint32_t>& values, Size plane = {}) {
    if (plane.empty()) plane = {static_cast<int>(values.size()), 1};
    List numbers{plane.width, plane.height, std::ssize(values) / plane.area()};
    numbers.append_range(values);
    return {std::move(name), std::move(numbers), "Table"};
}

Properties joined(Properties fields, const Properties& more) {
    for (const Property& field : more) set(fields, field.name, field.value);
    return fields;
}

const std::string& sheet_png(int slot, Size tiles, int side) {
    static std::map<std::array<int, 4>, std::string> made;
    std::string& png = made[{slot, tiles.width, tiles.height, side}];
    if (!png.empty()) return png;
    Image image({tiles.width * side, tiles.height * side});
    for (int y = 0; y < 2 * tiles.height; ++y)
        for (int x = 0; x < 2 * tiles.width; ++x)
            image.fill({x * side / 2, y * side / 2, side / 2, side / 2}, quarter_color(slot, {x, y}));
    return png = encode_png(image);
}

}  // namespace
}  // namespace sketching

Sketch::Sketch(Engine made_for, Size cells)
    : engine(made_for),
      size(cells),
      data(cells.area() * facts_of(made_for).planes),
      flags(made_for == Engine::xp ? 400 : standard_id_count),
      priorities(flags.size()),
      events(1) {
    priorities[0] = 5;
    if (engine != Engine::xp) flags[0] = 0x10;
}

void Sketch::add_event(Cell cell, List pages) {
    events.emplace_back(
        Properties{{"id", events.size()}, {"name", "EV"}, {"x", cell.x}, {"y", cell.y}, {"pages", std::move(pages)}});
}

std::string Sketch::path(std::string_view stem) const {
    constexpr std::array extensions{".rxdata", ".rvdata", ".rvdata2", ".json", ".json"};
    return "Data/" + std::string(stem) + extensions[static_cast<std::size_t>(engine)];
}

std::map<std::string, std::string> Sketch::files() const {
    using sketching::encoded, sketching::joined, sketching::table;
    const bool xp = engine == Engine::xp;
    std::map<std::string, std::string> all = extra;
    List names;
    for (int i = 0; i < (xp ? 2 : 6); ++i) {
        const Slot& slot = slots_of(engine)[i];
        const std::string name = "Tile" + std::string(slot.name);
        names.emplace_back(name);
        const std::string folder(xp && i > 0 ? "Graphics/Autotiles" : facts_of(engine).tileset_folder);
        const Size tiles = !xp ? slot.tiles : i == 0 ? Size{8, 2} : Size{6, 4};
        if (has_art)
            all.emplace(fmt::format("{}/{}.png", folder, name),
                        sketching::sheet_png(i, tiles, uses_json(engine) ? 48 : 32));
    }
    names.resize(slots_of(engine).size(), "");
    const Properties xp_tileset{{"id", 1},
                                {"name", "Field"},
                                {"tileset_name", names[0]},
                                {"autotile_names", List(names.begin() + 1, names.end())},
                                table("passages", flags),
                                table("priorities", priorities),
                                table("terrain_tags", std::vector<std::uint32_t>(flags.size()))};
    const Properties later_tileset{{"id", 1},         table("flags", flags), {"mode", 1},
                                   {"name", "Field"}, {"note", ""},          {"tileset_names", names}};
    const Properties& tileset = xp ? xp_tileset : later_tileset;
    Properties system = joined({{"start_map_id", 9}, {"start_x", 0}, {"start_y", 0}}, system_fields);
    if (engine == Engine::vx)
        system.push_back(table("passages", flags));
    else
        all.emplace(path("Tilesets"), encoded(engine, List{{}, joined(tileset, tileset_fields)}));
    all.emplace(path("System"), encoded(engine, system));
    all.emplace(path("Map001"), encoded(engine, joined({{"autoplay_bgm", false},
                                                        {"tileset_id", 1},
                                                        {"width", size.width},
                                                        {"height", size.height},
                                                        table("data", data, size),
                                                        {"events", events, "Hash"}},
                                                       map_fields)));
    std::erase_if(all, [](const auto& file) { return file.second.empty(); });
    return all;
}

Result<DocumentPtr> Sketch::try_open(std::string_view stem, LoadOptions options) const {
    return Loader(std::move(options)).open(*File::in_memory(files()).find(path(stem)));
}

std::vector<std::string> Sketch::keep(const Document& document) {
    std::vector<std::string> stems;
    for (const EncodedFile& written : require(document.encode())) {
        stems.push_back(written.file.stem());
        extra[path(stems.back())] = written.bytes;
    }
    return stems;
}

Result<> change_tileset(Document& list, int id, const TilesetChange& change) {
    const auto& tilesets = dynamic_cast<const TilesetList&>(list);
    History history(list.map());
    Edit edit = history.begin("Change");
    return edit.change([&](Draft& draft) { tilesets.apply(draft, tilesets.address_of(draft, id), change); })
        .transform([&] { edit.commit(); });
}

Value command(int code, List parameters, int indent) {
    return Properties{{"code", code}, {"indent", indent}, {"parameters", std::move(parameters)}};
}

const CellLayer& layer_named(const Map& map, std::string_view name) {
    return *map.layer(require(map.find_layer(name)))->cells();
}

}  // namespace tw::rpg
