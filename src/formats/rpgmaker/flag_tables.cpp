#include "flag_tables.hpp"

#include <charconv>
#include <map>
#include <set>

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

/// `0xe00*24,0xe04`: runs of shapes that have the same number.
std::string shapes_text(std::span<const std::uint32_t> numbers) {
    std::string text;
    for (std::size_t first = 0, end = 0; first < numbers.size(); first = end) {
        while (end < numbers.size() && numbers[end] == numbers[first]) ++end;
        text += fmt::format("{}{:#x}", text.empty() ? "" : ",", numbers[first]);
        if (end - first > 1) text += fmt::format("*{}", end - first);
    }
    return text;
}

/// The reverse, and of one number with words after it. The last number holds for all the rest.
void read_shapes(std::string_view text, std::span<std::uint32_t> numbers) {
    for (const std::string_view run : split(text.substr(0, text.find(' ')), ',')) {
        const bool is_hex = run.starts_with("0x");
        std::uint32_t number = 0;
        std::from_chars(run.data() + (is_hex ? 2 : 0), run.data() + run.size(), number, is_hex ? 16 : 10);
        std::ranges::fill(numbers, number);
        const std::size_t count =
            run.contains('*') ? parse_number<std::size_t>(run.substr(run.find('*') + 1)).value_or(1) : 1;
        numbers = numbers.subspan(std::min(count, numbers.size()));
    }
}

/// A field for each tile or autotile.
Properties tile_fields(Engine engine, std::string_view table, const std::vector<std::uint32_t>& numbers,
                       bool with_usual) {
    const std::span<const std::uint32_t> usual = usual_numbers(engine);
    const bool holds_flags = table == table_fields(engine)[0];
    std::map<std::uint32_t, std::string> told;
    const auto tell = [&](std::uint32_t number) -> const std::string& {
        const auto [entry, is_new] = told.try_emplace(number, std::to_string(number));
        if (is_new && holds_flags)
            entry->second =
                fmt::format("{:#06x} {}", number, in_words(TilesetRecord{{}, engine, {number}}.traits_of(0)));
        return entry->second;
    };
    Properties fields;
    for (std::uint32_t first = 0, end = 0; first < numbers.size(); first = end) {
        const Autotile* autotile = kind_of(engine, first);
        end = std::min<std::size_t>(first + (autotile ? shapes_per_kind : 1), numbers.size());
        const auto own = std::span(numbers).subspan(first, end - first);
        bool is_usual = true;
        for (std::uint32_t id = first; id < end; ++id)
            is_usual = is_usual && numbers[id] == (id < usual.size() ? usual[id] : 0);
        if (is_usual && !with_usual) continue;
        fields.push_back({autotile ? name_of(engine, *autotile) : std::to_string(first),
                          std::ranges::count(own, own[0]) == std::ssize(own) ? tell(own[0]) : shapes_text(own)});
    }
    return fields;
}

void align_table(std::span<Draft> versions, const Address& address, Engine engine) {
    std::vector<const Record*> tables;
    std::set<std::string> names;
    int size = 0;
    for (const Draft& version : versions) {
        const Record* table = version.find(address);
        if (!table) return;
        tables.push_back(table);
        size = std::max(size, whole((*table)["size"]));
    }
    if (std::ranges::all_of(tables, [&](const Record* table) { return *table == *tables[0]; })) return;
    for (const Record* table : tables)
        for (const Property& field : table->fields()) names.insert(field.name);
    for (Draft& version : versions) {
        std::vector<std::uint32_t> numbers = table_numbers(engine, version.at(address));
        numbers.resize(size);
        for (Property& field : tile_fields(engine, address.steps.back().key, numbers, true))
            if (names.contains(field.name)) version.set(address, std::move(field));
    }
}

}  // namespace

Record table_record(Engine engine, std::string_view name, const std::vector<std::uint32_t>& numbers) {
    Properties fields{{"name", name}, {"size", numbers.size()}};
    fields.append_range(tile_fields(engine, name, numbers, false));
    return Record(kind::table, std::move(fields));
}

void align_tables(std::span<Draft> versions, Engine engine) {
    const Record first = versions.front().at({});
    walk(first, {}, [&](const Record& record, const Address& address) {
        if (&record.kind() == &kind::table) align_table(versions, address, engine);
        return true;
    });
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
        if (!first || *first >= numbers.size() || !field.value.get<std::string>()) continue;
        const std::size_t count = autotile == autotiles.end() ? 1 : shapes_per_kind;
        read_shapes(*field.value.get<std::string>(),
                    std::span(numbers).subspan(*first, std::min(count, numbers.size() - *first)));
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
