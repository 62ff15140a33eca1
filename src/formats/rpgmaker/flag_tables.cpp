#include "flag_tables.hpp"

#include <charconv>
#include <map>

#include <fmt/format.h>

#include "flag_words.hpp"
#include "records.hpp"

namespace tw::rpg {

namespace {

/// In the order of `table_fields`.
constexpr std::array stored_tables{&TilesetRecord::flags, &TilesetRecord::priorities, &TilesetRecord::terrain_tags};

/// XP's blank tables are all but empty.
std::span<const std::uint32_t> usual_numbers(Engine engine) {
    static const std::vector<std::uint32_t> vx = TilesetRecord::blank(Engine::vx, 1).flags;
    static const std::vector<std::uint32_t> later = TilesetRecord::blank(Engine::vx_ace, 1).flags;
    if (engine == Engine::xp) return {};
    return engine == Engine::vx ? vx : later;
}

}  // namespace

Record table_record(Engine engine, std::string_view name, const std::vector<std::uint32_t>& numbers) {
    const std::span<const std::uint32_t> usual = usual_numbers(engine);
    const bool holds_flags = name == table_fields(engine)[0];
    std::map<std::uint32_t, std::string> told;
    const auto tell = [&](std::uint32_t number) -> const std::string& {
        const auto [entry, is_new] = told.try_emplace(number);
        if (is_new)
            entry->second = holds_flags ? fmt::format("{:#06x} {}", number,
                                                      in_words(TilesetRecord{{}, engine, {number}}.traits_of(0)))
                                        : std::to_string(number);
        return entry->second;
    };
    Properties fields{{"name", name}, {"size", numbers.size()}};
    for (std::uint32_t first = 0, end = 0; first < numbers.size(); first = end) {
        const Autotile* autotile = kind_of(engine, first);
        end = std::min<std::size_t>(first + (autotile ? shapes_per_kind : 1), numbers.size());
        const auto own = std::span(numbers).subspan(first, end - first);
        bool is_usual = true;
        for (std::uint32_t id = first; id < end; ++id)
            is_usual = is_usual && numbers[id] == (id < usual.size() ? usual[id] : 0);
        if (is_usual) continue;
        std::string text;
        if (std::ranges::count(own, own[0]) == std::ssize(own))
            text = tell(own[0]);
        else
            for (const std::uint32_t number : own) text += fmt::format("{}{:#x}", text.empty() ? "" : ",", number);
        fields.push_back({autotile ? name_of(engine, *autotile) : std::to_string(first), std::move(text)});
    }
    return Record(kind::table, std::move(fields));
}

std::vector<std::uint32_t> table_numbers(Engine engine, const Record& table) {
    const std::span<const std::uint32_t> usual = usual_numbers(engine);
    std::vector<std::uint32_t> numbers(usual.begin(), usual.end());
    numbers.resize(std::max(0, whole(table["size"])));
    std::map<std::string, std::uint32_t, std::less<>> autotiles;
    for (const Autotile& autotile : kinds_of(engine)) autotiles[name_of(engine, autotile)] = autotile.first_id;
    for (const Property& field : table.fields()) {
        const auto autotile = autotiles.find(field.name);
        const auto first = autotile == autotiles.end() ? parse_number<std::uint32_t>(field.name) : autotile->second;
        if (!first || !field.value.get<std::string>()) continue;
        const std::string_view text = *field.value.get<std::string>();
        const std::vector<std::string_view> shapes = split(text.substr(0, text.find(' ')), ',');
        const std::size_t count = autotile == autotiles.end() ? 1 : shapes_per_kind;
        for (std::size_t i = 0; i < count && *first + i < numbers.size() && !shapes.empty(); ++i) {
            const std::string_view digits = shapes[std::min(i, shapes.size() - 1)];
            const bool is_hex = digits.starts_with("0x");
            std::from_chars(digits.data() + (is_hex ? 2 : 0), digits.data() + digits.size(), numbers[*first + i],
                            is_hex ? 16 : 10);
        }
    }
    return numbers;
}

std::string sheet_field(Engine engine, std::size_t slot) {
    if (engine != Engine::xp) return stored_name(engine, fmt::format("tileset_names[{}]", slot));
    return slot == 0 ? "tileset_name" : fmt::format("autotile_names[{}]", slot - 1);
}

TilesetRecord tileset_in(Engine engine, const Record& record) {
    TilesetRecord tileset = TilesetRecord::of_vx({});
    if (engine != Engine::vx) {
        tileset = {{whole(record["id"]), std::string(record.text("name")), whole(record["mode"]),
                    std::string(record.text("note"))},
                   engine};
        for (std::size_t slot = 0; slot < slots_of(engine).size(); ++slot)
            tileset.sheets.emplace_back(record.text(sheet_field(engine, slot)));
    }
    const std::vector<std::string_view> names = table_fields(engine);
    for (std::size_t i = 0; i < names.size(); ++i)
        if (const Record* table = record.child(kind::table, names[i]))
            tileset.*stored_tables[i] = table_numbers(engine, *table);
    return tileset;
}

void store_tileset(Draft& draft, const Address& address, const TilesetRecord& tileset) {
    const Engine engine = tileset.engine;
    const TilesetRecord old = tileset_in(engine, draft.at(address));
    if (tileset.name != old.name) draft.set(address, "name", tileset.name);
    if (tileset.mode != old.mode) draft.set(address, "mode", tileset.mode);
    if (tileset.note != old.note) draft.set(address, "note", tileset.note);
    for (std::size_t slot = 0; slot < tileset.sheets.size(); ++slot) {
        if (tileset.sheets[slot] == old.sheets[slot]) continue;
        if (const std::string field = sheet_field(engine, slot); tileset.sheets[slot].empty() && field.ends_with(']'))
            draft.unset(address, field);
        else
            draft.set(address, field, tileset.sheets[slot]);
    }
    const std::vector<std::string_view> names = table_fields(engine);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (tileset.*stored_tables[i] == old.*stored_tables[i]) continue;
        const Record wanted = table_record(engine, names[i], tileset.*stored_tables[i]);
        if (const Record* table = draft.at(address).child(kind::table, names[i]))
            draft.become(address / *table, wanted);
        else
            draft.insert(address, wanted);
    }
}

Record blank_tileset(Engine engine, int id) {
    const TilesetRecord blank = TilesetRecord::blank(engine, id);
    Properties fields{{"id", id}, {"name", ""}};
    if (engine == Engine::xp)
        fields.append_range(Properties{{"tileset_name", ""},
                                       {"autotile_names[]", 7},
                                       {"panorama_name", ""},
                                       {"panorama_hue", 0},
                                       {"fog_name", ""},
                                       {"fog_hue", 0},
                                       {"fog_opacity", 64},
                                       {"fog_blend_type", 0},
                                       {"fog_zoom", 200},
                                       {"fog_sx", 0},
                                       {"fog_sy", 0},
                                       {"battleback_name", ""}});
    else
        fields.append_range(Properties{{"mode", blank.mode}, {"note", ""}, {"tileset_names[]", 9}});
    Record record = record_with(kind::tileset, engine, std::move(fields));
    const std::vector<std::string_view> names = table_fields(engine);
    for (std::size_t i = 0; i < names.size(); ++i)
        record.append(table_record(engine, names[i], blank.*stored_tables[i]));
    return record;
}

}  // namespace tw::rpg
