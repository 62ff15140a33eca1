#include "tileset_record.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "flag_words.hpp"

namespace tw {

Traits with_passage(Traits traits, TilePassage passage, std::uint8_t sides) {
    const bool star = passage == TilePassage::star;
    traits.blocked = passage == TilePassage::blocked ? sides : 0;
    if (star || traits.see_through) traits.pass = star ? rpg::pass::stars : rpg::pass::ground;
    traits.see_through = star;
    return traits;
}

}  // namespace tw

namespace tw::rpg {

namespace {

constexpr std::uint32_t star_bit = 0x10;
constexpr int tag_shift = 12;
constexpr std::uint32_t highest_priority = 5;

struct FlagBit {
    bool Traits::* trait;
    std::uint32_t mask;
};

std::span<const FlagBit> flag_bits(Engine engine) {
    static constexpr std::array<FlagBit, 2> xp{{{&Traits::bush, 0x40}, {&Traits::counter, 0x80}}};
    static constexpr std::array<FlagBit, 6> vx{{{&Traits::blocks_boat, 0x02},
                                                {&Traits::blocks_ship, 0x04},
                                                {&Traits::blocks_landing, 0x08},
                                                {&Traits::see_through, star_bit},
                                                xp[0],
                                                xp[1]}};
    static constexpr std::array<FlagBit, 8> later{{{&Traits::see_through, star_bit},
                                                   {&Traits::ladder, 0x20},
                                                   xp[0],
                                                   xp[1],
                                                   {&Traits::damage, 0x100},
                                                   {&Traits::blocks_boat, 0x200},
                                                   {&Traits::blocks_ship, 0x400},
                                                   {&Traits::blocks_landing, 0x800}}};
    if (engine == Engine::xp) return xp;
    return engine == Engine::vx ? std::span<const FlagBit>(vx) : later;
}

std::uint32_t entry(const std::vector<std::uint32_t>& table, std::uint32_t tile) {
    return tile < table.size() ? table[tile] : 0;
}

void set_entry(std::vector<std::uint32_t>& table, std::uint32_t tile, std::uint32_t value) {
    if (entry(table, tile) == value) return;
    table.resize(std::max<std::size_t>(table.size(), tile + 1));
    table[tile] = value;
}

Traits usual_traits(Engine engine, std::uint32_t tile) {
    if (tile == 0) return with_passage({}, TilePassage::star);
    const Autotile* kind = kind_of(engine, tile);
    if (!kind || kind->material == Material::ground) return {.blocks_boat = true, .blocks_ship = true};
    // Of the first four kinds of water, 1 is the deep sea and 2 and 3 are rocks and ice.
    const bool sails = kind->material == Material::water && kind->number / 2 != 1;
    return {.blocked = blocking_sides(engine, tile),
            .blocks_boat = !sails || kind->number == 1,
            .blocks_ship = !sails,
            .blocks_landing = true};
}

TilesetRecord read_record(Engine engine, Datum source, int id) {
    TilesetRecord record{
        {id, std::string(source["name"].text()), source["mode"].integer_or(0), std::string(source["note"].text())},
        engine};
    const bool xp = engine == Engine::xp;
    if (xp) record.sheets.emplace_back(source["tileset_name"].text());
    const Datum names = source[xp ? "autotile_names" : "tileset_names"];
    for (int i = 0; record.sheets.size() < slots_of(engine).size(); ++i) record.sheets.emplace_back(names.at(i).text());
    record.flags = source[table_fields(engine)[0]].table().values;
    if (xp) {
        record.priorities = source["priorities"].table().values;
        record.terrain_tags = source["terrain_tags"].table().values;
    }
    return record;
}

TilesetRecord read_vx_record(Datum system) { return TilesetRecord::of_vx(system["passages"].table().values); }

}  // namespace

TilesetRecord TilesetRecord::of_vx(std::vector<std::uint32_t> flags) {
    TilesetRecord record{{vx_tileset_id, "Tiles", 2}, Engine::vx, std::move(flags)};
    for (const Slot& slot : slots_of(Engine::vx)) record.sheets.push_back("Tile" + std::string(slot.name));
    return record;
}

std::vector<std::string_view> table_fields(Engine engine) {
    if (engine == Engine::xp) return {"passages", "priorities", "terrain_tags"};
    return {engine == Engine::vx ? "passages" : "flags"};
}

TilesetRecord TilesetRecord::blank(Engine engine, int id) {
    TilesetRecord record{{.id = id, .sheets = std::vector<std::string>(slots_of(engine).size())}, engine};
    if (engine == Engine::xp) {
        record.flags = record.priorities = record.terrain_tags = std::vector<std::uint32_t>(record.id_count());
        record.priorities[0] = highest_priority;
        return record;
    }
    record.mode = 1;
    record.flags.resize(standard_id_count);
    for (std::uint32_t tile = 0; tile < standard_id_count; ++tile)
        if (slot_holding(engine, tile)) record.set_traits(tile, usual_traits(engine, tile));
    return record;
}

std::optional<TilesetRecord> TilesetRecord::read(Engine engine, Datum root, int id) {
    if (engine == Engine::vx) return root["passages"] ? std::optional(read_vx_record(root)) : std::nullopt;
    return root.at(id) ? std::optional(read_record(engine, root.at(id), id)) : std::nullopt;
}

std::vector<TilesetRecord> TilesetRecord::read_all(Engine engine, Datum root) {
    if (engine == Engine::vx) return {read_vx_record(root)};
    // The editors stop at 999 or 2000. Each costs tables of its own here, even if the file links them all to one.
    constexpr std::size_t most = 2001;
    if (root.size() > most)
        refuse("too-large", root.place(), fmt::format("the list holds more than {} tilesets", most - 1));
    std::vector<TilesetRecord> records;
    for (const auto& [id, source] : root.entries()) {
        const TilesetRecord& record = records.emplace_back(read_record(engine, source, id));
        if (std::max({record.flags.size(), record.priorities.size(), record.terrain_tags.size()}) >
            4 * standard_id_count)
            refuse("too-large", source.place(),
                   fmt::format("tileset {} has flags for more tiles than there can be", id));
    }
    return records;
}

std::uint32_t TilesetRecord::id_count() const {
    if (engine != Engine::xp) return standard_id_count;
    const Slot& plain = slots_of(engine)[0];
    return std::clamp<std::size_t>(flags.size(), plain.first_id, plain.first_id + plain.count);
}

Traits TilesetRecord::traits_of(std::uint32_t tile) const {
    const std::uint32_t bits = flags_of(tile);
    Traits traits{.blocked =
                      static_cast<std::uint8_t>(engine == Engine::vx ? (bits & 1) * side::all : bits & side::all)};
    for (const auto& [trait, mask] : flag_bits(engine)) traits.*trait = (bits & mask) != 0;
    if (traits.see_through) traits.pass = pass::stars;
    if (engine >= Engine::vx_ace) traits.surface = bits >> tag_shift & 15;
    if (engine == Engine::xp) {
        traits.surface = entry(terrain_tags, tile);
        traits.sort_rows = std::min(entry(priorities, tile), highest_priority);
        traits.pass = traits.sort_rows > 0 ? pass::walkers : pass::ground;
    }
    return traits;
}

bool TilesetRecord::is_table(std::uint32_t tile) const {
    const Autotile* kind = kind_of(engine, tile);
    if (!kind || kind->material != Material::ground || engine == Engine::xp) return false;
    return engine == Engine::vx ? kind->index % 8 == 7 : traits_of(tile).counter;
}

void TilesetRecord::set_flags(std::uint32_t tile, std::uint32_t value) {
    set_entry(flags, tile, value);
    // XP's editor expects its three tables to be of one length.
    if (engine == Engine::xp)
        for (auto* table : {&priorities, &terrain_tags}) table->resize(std::max(table->size(), flags.size()));
}

void TilesetRecord::set_traits(std::uint32_t tile, Traits traits) {
    std::uint32_t bits = flags_of(tile);
    const auto put = [&](std::uint32_t mask, std::uint32_t value) { bits = (bits & ~mask) | (value & mask); };
    put(engine == Engine::vx ? 1 : side::all, traits.blocked);
    for (const auto& [trait, mask] : flag_bits(engine)) put(mask, traits.*trait ? mask : 0);
    if (engine >= Engine::vx_ace) put(15U << tag_shift, traits.surface << tag_shift);
    if (engine == Engine::xp) {
        if (traits.sort_rows != traits_of(tile).sort_rows) set_entry(priorities, tile, traits.sort_rows);
        set_entry(terrain_tags, tile, traits.surface);
        flags.resize(std::max({flags.size(), priorities.size(), terrain_tags.size()}));
    }
    set_flags(tile, bits);

    const Traits stored = traits_of(tile);
    traits.pass = stored.pass;  // It follows from the star or the priority.
    if (stored != traits)
        refuse("cannot-save", {},
               fmt::format("{} has no flags that make tile {} \"{}\"", facts_of(engine).name, tile, in_words(traits)));
}

}  // namespace tw::rpg
