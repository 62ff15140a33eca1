// The second half of reading a rule file: masks, copies and the order of rules.
#include <tilewright/formats/celeste/rule_file.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "dotnet.hpp"
#include "rule_syntax.hpp"

namespace tw::celeste {

namespace {

constexpr std::size_t most_pool_entries = 1 << 19;

/// Stands for any letter outside ASCII. No filter has it.
constexpr char foreign_letter = 'Z';

bool is_filter_letter(char symbol) { return !std::string_view("01xy").contains(symbol); }

/// What the game makes of a mask's characters; it skips the rest.
std::string read_symbols(std::string_view mask, bool extended) {
    std::string symbols;
    for (const char32_t c : to_utf32(mask)) {
        const char32_t lower = c | 32;
        if (c == '0' || c == '1' || (extended && lower >= 'a' && lower < 'x'))
            symbols += static_cast<char>(c);
        else if (lower == 'x' || (extended && lower == 'y'))
            symbols += static_cast<char>(lower);
        else if (extended && c >= U'À' && c < 0x2000 && c != U'×' && c != U'÷')
            symbols += foreign_letter;
    }
    return symbols;
}

int rank_of(std::string_view symbols) {
    if (const auto filters = std::ranges::count_if(symbols, is_filter_letter)) return 2000 + static_cast<int>(filters);
    if (const auto others = std::ranges::count(symbols, 'y')) return 1000 + static_cast<int>(others);
    return static_cast<int>(std::ranges::count(symbols, 'x'));
}

TerrainId terrain_for(RuleFile& file, char32_t id) {
    if (id == '0') return 0;
    if (!file.alphabet.contains(id)) file.alphabet += id;
    if (file.alphabet.size() > 8000) refuse("too-large", {file.name}, "the file names too many different ids");
    return static_cast<TerrainId>(file.alphabet.find(id) + 1);
}

/// Builds one tileset as the game does: its own elements first, then those written in the one that it copies.
class TilesetBuilder {
public:
    TilesetBuilder(RuleFile& file, const WrittenTileset& own) : file_(file), own_(own), result_(own.rules) {}

    TilesetRules build(const WrittenTileset* source) {
        MaskTerrain& terrain = result_.terrain;
        for (const char32_t id : listed_ids(result_.ignores, "ignores")) {
            terrain.ignores_all = terrain.ignores_all || id == '*';
            if (id != '*') terrain.ignores.push_back(terrain_for(file_, id));
        }
        read(own_);
        if (source) {
            if (!rules_.empty() && source->scan.area() > own_.scan.area())
                error("scan-mismatch", result_.line,
                      fmt::format("this tileset has rules of its own, but {} has a larger scan",
                                  quoted(source->rules.id)),
                      fmt::format(R"(Add scanWidth="{}" scanHeight="{}" here, and write the masks in that size.)",
                                  source->scan.width, source->scan.height));
            read(*source);
            if (!source->rules.debris.empty()) result_.debris = source->rules.debris;
        }

        for (TilePool& rule : rules_) {
            rule.mask = dashed_mask(rule.mask, terrain.scan.width);
            terrain.rules.push_back({rule.mask});
        }
        terrain.interior.resize(interior_.size());
        result_.pools = std::move(rules_);
        result_.pools.append_range(interior_);
        return std::move(result_);
    }

private:
    // A copied element's faults were reported where it is written.
    void error(std::string code, int line, std::string message, std::string remedy = {}) {
        if (!copying_)
            file_.errors.push_back(
                {Severity::error, std::move(code), {file_.name, line}, std::move(message), std::move(remedy)});
    }

    void mistake(std::string code, int line, std::string message, std::string remedy) {
        if (!copying_)
            file_.mistakes.push_back(
                {Severity::warning, std::move(code), {file_.name, line}, std::move(message), std::move(remedy)});
    }

    std::u32string listed_ids(std::string_view list, std::string_view attribute) {
        std::u32string ids;
        for (const std::string_view item : split(list, ',')) {
            const std::u32string characters = to_utf32(item);
            if (characters.empty()) continue;
            ids += characters[0];
            if (characters.find_first_not_of(U' ', 1) != std::u32string::npos)
                mistake("bad-id-list", result_.line,
                        fmt::format("only the first character of \"{}\" in {} counts", item, attribute),
                        fmt::format("Write single ids with commas and no spaces, as {}=\"a,b\".", attribute));
        }
        return ids;
    }

    void read(const WrittenTileset& written) {
        copying_ = &written != &own_;
        MaskTerrain& terrain = result_.terrain;
        terrain.scan = written.scan;
        for (const char32_t id : listed_ids(written.rules.ignore_exceptions, "ignoreExceptions"))
            terrain.exceptions.push_back(terrain_for(file_, id));
        for (const WrittenFilter& filter : written.filters) {
            TerrainFilter& entry = terrain.filters[filter.letter] = {.inverted = filter.inverted};
            for (const char32_t id : filter.ids) entry.terrains.push_back(terrain_for(file_, id));
        }
        if (written.fills > 0) start_fills(written);
        result_.extended = result_.has_fills || written.scan != Size{3, 3} || written.has_defines;
        if (!result_.extended && written.stray_text_line > 0)
            error("stray-text", written.stray_text_line, "there is text between the elements of this tileset",
                  "Remove it, or put it in <!-- -->.");

        for (std::size_t i = 0; i < written.rules.sets.size(); ++i) read_set(written.rules.sets[i], i);

        std::vector<int> ranks;
        for (TilePool& rule : rules_) {
            rule.mask.resize(terrain.scan.area(), '0');
            ranks.push_back(rule.rank = rank_of(rule.mask));
        }
        std::vector<TilePool> sorted;
        for (const std::size_t index : dotnet_sort_order(ranks)) sorted.push_back(std::move(rules_[index]));
        rules_ = std::move(sorted);
        copying_ = false;
    }

    void start_fills(const WrittenTileset& written) {
        if (written.fills > most_interior_pools)
            refuse("too-large", {file_.name, written.rules.line},
                   fmt::format("a tileset may have {} fills", most_interior_pools));
        result_.has_fills = true;
        interior_.clear();
        for (std::size_t i = 0; i < written.fills; ++i) interior_.push_back({fmt::format("fill{}", i)});
    }

    void read_set(const SetElement& set, std::size_t index) {
        if (set.element != "set") {
            if (result_.extended) {
                mistake("not-a-set", set.line, fmt::format("the game skips this {}", set.element), "Rename it to set.");
                return;
            }
            if (set.tiles.empty())
                error("not-a-set", set.line,
                      fmt::format("the game takes this {} for a set, and fails on it", set.element));
            else
                mistake("loenn-differs", set.line,
                        fmt::format("the game takes this {} for a set, but Lönn drops it", set.element),
                        "Rename it to set.");
        }
        TilePool* pool = set.tiles.empty() ? nullptr : pool_named(set);
        if (!pool) return;
        if (pool->line == 0) *pool = {.mask = pool->mask, .line = set.line, .copied = copying_, .set = index};
        pool->tiles.append_range(set.tiles);
        if (set.sprites) pool->sprites.append_range(*set.sprites);
    }

    TilePool* pool_named(const SetElement& set) {
        if (set.mask == "padding" || set.mask == "center") {
            if (!result_.has_fills) return &interior_[set.mask == "center" ? 1 : 0];
            mistake("dead-rule", set.line, fmt::format("{} is not used in a tileset with fills", set.mask),
                    "Remove it.");
            return nullptr;
        }
        if (result_.extended && set.mask.starts_with("fill")) {
            const auto depth = parse_number<std::size_t>(std::string_view(set.mask).substr(4));
            if (depth && *depth < interior_.size()) return &interior_[*depth];
            error("bad-fill", set.line, fmt::format("{} is not among fill0 to fill{}", set.mask, interior_.size() - 1),
                  "Number the fills from 0, with no gaps.");
            return nullptr;
        }
        std::string symbols = read_symbols(set.mask, result_.extended);
        return judge_mask(set, symbols) ? &rules_.emplace_back(TilePool{std::move(symbols)}) : nullptr;
    }

    /// Gives false for a mask that the game refuses.
    bool judge_mask(const SetElement& set, const std::string& symbols) {
        const MaskTerrain& terrain = result_.terrain;
        const auto cells = static_cast<std::size_t>(terrain.scan.area());
        if (symbols.size() > cells) {
            error("long-mask", set.line,
                  fmt::format("the mask has {} symbols, but the scan has {} cells", symbols.size(), cells),
                  "Shorten it, or set scanWidth and scanHeight on the Tileset.");
            return false;
        }
        const std::string taken = dashed_mask(symbols + std::string(cells - symbols.size(), '0'), terrain.scan.width);
        const auto undefined = std::ranges::find_if(
            symbols, [&](char symbol) { return is_filter_letter(symbol) && !terrain.filters.contains(symbol); });
        if (!result_.extended && set.mask.find_first_of("yY") != std::string::npos)
            mistake("y-in-plain-mask", set.line,
                    fmt::format("the game skips y in this tileset, and reads the mask as {}", taken),
                    "Write 0 or x instead, or add any define to turn y on:\n"
                    R"(<define id="a" filter="0" ignore="false"/>)");
        else if (symbols.size() < cells)
            mistake("short-mask", set.line,
                    fmt::format("\"{}\" has {} of {} symbols, so the game reads it as {}", set.mask, symbols.size(),
                                cells, taken),
                    "Write a 0, 1 or x for every cell. The only named masks are padding, center and fillN.");
        else if (undefined != symbols.end() && !result_.copy)
            mistake("undefined-filter", set.line,
                    fmt::format("no define has the id \"{}\", so it matches anything", *undefined),
                    "Define it, or write x.");
        return true;
    }

    RuleFile& file_;
    const WrittenTileset& own_;
    TilesetRules result_;
    std::vector<TilePool> rules_;  ///< Their masks have no dashes yet.
    std::vector<TilePool> interior_{{"padding"}, {"center"}};
    bool copying_ = false;
};

void drop_duplicates(std::vector<WrittenTileset>& written, RuleFile& file) {
    std::vector<WrittenTileset> kept;
    for (WrittenTileset& tileset : written) {
        const TilesetRules& rules = tileset.rules;
        if (const std::size_t earlier = file.alphabet.find(rules.id); earlier != std::u32string::npos) {
            file.errors.push_back(
                {Severity::error,
                 "duplicate-id",
                 {file.name, rules.line},
                 fmt::format("the id {} is already taken on line {}", quoted(rules.id), kept[earlier].rules.line),
                 "Give this tileset another character."});
            continue;
        }
        file.alphabet += rules.id;
        kept.push_back(std::move(tileset));
    }
    written = std::move(kept);
}

const WrittenTileset* copy_source(const std::vector<WrittenTileset>& written, std::size_t index, RuleFile& file) {
    const TilesetRules& rules = written[index].rules;
    if (!rules.copy) return nullptr;
    const Place place{file.name, rules.line};
    const std::size_t found = file.alphabet.find(*rules.copy);
    if (found >= written.size()) {
        file.errors.push_back(
            {Severity::error, "bad-copy", place, fmt::format("there is no tileset {} to copy", quoted(*rules.copy))});
        return nullptr;
    }
    const TilesetRules& source = written[found].rules;
    if (found >= index)
        file.errors.push_back(
            {Severity::error, "bad-copy", place,
             fmt::format("only an earlier tileset can be copied, and {} is on line {}", quoted(source.id), source.line),
             "Move this tileset below that one."});
    else if (source.copy)
        file.mistakes.push_back(
            {Severity::warning, "copy-of-copy", place,
             fmt::format("{} is itself a copy, and what it copies is not passed on", quoted(source.id)),
             fmt::format("Write copy={}.", quoted(*source.copy))});
    return found == index ? nullptr : &written[found];
}

/// Counts all that a copy repeats.
std::size_t entries_in(const TilesetRules& tileset) {
    constexpr std::size_t text_to_an_entry = 64;
    std::size_t entries = tileset.terrain.exceptions.size() + tileset.debris.size() / text_to_an_entry;
    for (const auto& [letter, filter] : tileset.terrain.filters) entries += filter.terrains.size();
    for (const TilePool& pool : tileset.pools) {
        entries += pool.tiles.size() + pool.mask.size() / 8;
        for (const std::string& sprite : pool.sprites) entries += 1 + sprite.size() / text_to_an_entry;
    }
    return entries;
}

}  // namespace

const TilePool* TilesetRules::pool_for(std::string_view neighbourhood) const {
    std::vector<TerrainId> scan;
    for (const char symbol : mask_symbols(neighbourhood)) scan.push_back(symbol == '1' ? self : 0);
    if (std::ssize(scan) != terrain.scan.area()) return nullptr;
    scan[scan.size() / 2] = self;
    const auto number = pool_for_scan(terrain, scan);
    return number ? &pools[*number] : nullptr;
}

const TilesetRules* RuleFile::find(char32_t id) const {
    const std::size_t index = alphabet.find(id);
    return index < tilesets.size() ? &tilesets[index] : nullptr;
}

Result<RuleFile> parse_rule_file(std::string bytes, std::string name) {
    return attempt([&] {
        const XmlFile xml(std::move(bytes), name);
        RuleFile file{std::move(name)};
        std::vector<WrittenTileset> written = read_written_tilesets(xml, file);
        drop_duplicates(written, file);
        std::size_t entries = 0;
        for (std::size_t i = 0; i < written.size(); ++i) {
            const WrittenTileset* source = copy_source(written, i, file);
            TilesetRules& tileset = file.tilesets.emplace_back(TilesetBuilder(file, written[i]).build(source));
            tileset.self = static_cast<TerrainId>(i + 1);
            entries += entries_in(tileset);
            if (entries > most_pool_entries)
                refuse("too-large", {file.name, tileset.line},
                       "with its copies, the file holds too many rules and tiles");
        }
        std::ranges::stable_sort(file.errors, {}, [](const Finding& finding) { return finding.place.line; });
        return file;
    });
}

Result<RuleFile> read_rule_file(const File& file) {
    return file.read().and_then([&](std::string bytes) { return parse_rule_file(std::move(bytes), file.display()); });
}

std::string tiles_text(const std::vector<Cell>& tiles) {
    std::string text;
    for (const Cell tile : tiles) text += fmt::format("{}{},{}", text.empty() ? "" : ";", tile.x, tile.y);
    return text;
}

}  // namespace tw::celeste
