#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/autotile/mask_coverage.hpp>

#include "checks.hpp"
#include "rule_syntax.hpp"

namespace tw::celeste {

namespace {

constexpr std::size_t most_diagrams = 48;

bool is_blank(const Image& sheet, Cell cell) {
    for (int y = 0; y < tile_side; ++y)
        if (std::ranges::any_of(sheet.row(cell.y * tile_side + y).subspan(cell.x * tile_side, tile_side),
                                [](Color pixel) { return pixel.a != 0; }))
            return false;
    return true;
}

bool is_interior(const SetElement& set) {
    return set.mask == "padding" || set.mask == "center" || set.mask.starts_with("fill");
}

bool has_repeats(std::vector<Cell> tiles) {
    std::ranges::sort(tiles);
    return std::ranges::adjacent_find(tiles) != tiles.end();
}

/// Nearly every mod repeats the game's own tilesets, whose quirks are not the modder's to mend.
bool is_stock(const TilesetRules& tileset) { return find_stock_tileset(tileset.path) != nullptr; }

class RuleChecker {
public:
    explicit RuleChecker(const RuleFile& file) : file_(file), found_(file.mistakes) {}

    Findings run(std::span<const SheetPtr> sheets) {
        for (const TilesetRules& tileset : file_.tilesets) {
            if (tileset.id == '0') {
                add(Severity::note, "air-id", tileset.line, "0 is air, so this tileset is never drawn");
                continue;
            }
            check_masks(tileset);
            check_interior(tileset);
            check_sheet(tileset, *sheets[tileset.self - 1]);
            compare_with_loenn(tileset);
        }
        if (file_.tilesets.size() == 1)
            add(Severity::note, "loenn-differs", file_.tilesets[0].line,
                "Lönn loads nothing from a file with only one Tileset",
                "Add a second, such as a copy of this one under another id.");
        for (const auto& [difference, tilesets] : loenn_) {
            std::vector<std::string> ids;
            for (const TilesetRules* tileset : tilesets) ids.push_back(quoted(tileset->id));
            add(Severity::note, "loenn-differs", tilesets.front()->line,
                fmt::format("Lönn will not show {} as the game does: {}", listed(ids), difference));
        }
        std::ranges::stable_sort(found_, {}, [](const Finding& finding) { return finding.place.line; });
        return std::move(found_);
    }

private:
    void add(Severity severity, std::string code, int line, std::string message, std::string remedy = {}) {
        found_.push_back({severity, std::move(code), {file_.name, line}, std::move(message), std::move(remedy)});
    }

    /// A fault in one of its lines leaves gaps and dead rules that are not faults of their own.
    bool is_damaged(const TilesetRules& tileset) const {
        const auto within = [&](const TilesetRules* written) {
            const int last = written->sets.empty() ? written->line : written->sets.back().line;
            const auto hits = [&](const Finding& finding) {
                return finding.place.line >= written->line && finding.place.line <= last;
            };
            const auto shifts = [&](const Finding& finding) {
                return hits(finding) && (finding.code == "y-in-plain-mask" || finding.code == "short-mask" ||
                                         finding.code == "copy-of-copy");
            };
            return std::ranges::any_of(file_.errors, hits) || std::ranges::any_of(file_.mistakes, shifts);
        };
        const TilesetRules* source = source_of(tileset);
        return within(&tileset) || (source && within(source));
    }

    const TilesetRules* source_of(const TilesetRules& tileset) const {
        return tileset.copy ? file_.find(*tileset.copy) : nullptr;
    }

    /// A plain copy has the faults of its source, and they are reported there.
    bool only_copies(const TilesetRules& tileset) const {
        return source_of(tileset) &&
               std::ranges::all_of(std::span(tileset.pools).first(tileset.terrain.rules.size()), &TilePool::copied);
    }

    void check_masks(const TilesetRules& tileset) {
        if (only_copies(tileset) || is_damaged(tileset)) return;
        std::vector<int> ranks;
        ranks.reserve(tileset.pools.size());
        for (const TilePool& pool : tileset.pools) ranks.push_back(pool.rank);
        // One more terrain than the file knows, since a map may hold any id.
        const MaskCoverage coverage = mask_coverage(tileset.terrain, tileset.self, file_.alphabet.size() + 1, ranks);
        report_gaps(tileset, coverage);

        std::set<std::size_t> explained;
        for (const auto [winner, loser] : coverage.overlaps)
            if (!explained.contains(loser) && report_tie(tileset, tileset.pools[winner], tileset.pools[loser]))
                explained.insert(loser);
        for (const std::size_t number : coverage.dead_rules) {
            const TilePool& rule = tileset.pools[number];
            if (rule.copied || explained.contains(number)) continue;
            const std::string symbols = mask_symbols(rule.mask);
            if (symbols[symbols.size() / 2] == '0' || symbols[symbols.size() / 2] == 'y')
                add(Severity::warning, "dead-rule", rule.line,
                    "this rule never fires: the middle of a mask is the tile itself", "Write 1 there.");
            else if (symbols.find_first_not_of('1') == std::string::npos)
                add(Severity::warning, "dead-rule", rule.line,
                    "this rule never fires in the game, which uses no rule where all is connected; Lönn does show it",
                    "Move its tiles to the padding and center sets.");
            else
                add(Severity::warning, "dead-rule", rule.line,
                    "this rule never fires: others take every cell that it matches",
                    "Remove it, or make it more specific: rules with fewer x are tried first.");
        }
    }

    void report_gaps(const TilesetRules& tileset, const MaskCoverage& coverage) {
        if (coverage.uncovered.empty()) {
            if (!coverage.exhaustive)
                add(Severity::note, "unproved", tileset.line, "these masks are too tangled to be checked in full");
            return;
        }
        std::string remedy = "Add these, each with its tiles (# connected, . not, ? either, @ the tile):";
        for (const std::string& gap :
             std::span(coverage.uncovered).first(std::min(most_diagrams, coverage.uncovered.size())))
            remedy += "\n\n" + offer_for(gap, tileset.terrain.scan);
        const bool has_more = !coverage.exhaustive || coverage.uncovered.size() > most_diagrams;
        add(Severity::warning, "uncovered", tileset.line,
            fmt::format("no rule of {} covers {}{}, so such tiles are invisible walls", quoted(tileset.id),
                        has_more ? "at least " : "", counted(coverage.uncovered.size(), "case")),
            std::move(remedy));
    }

    bool report_tie(const TilesetRules& tileset, const TilePool& winner, const TilePool& loser) {
        if (winner.copied && loser.copied) return false;
        if (winner.copied != loser.copied) {
            const TilePool& own = winner.copied ? loser : winner;
            const TilePool& copied = winner.copied ? winner : loser;
            add(Severity::warning, "override-under-copy", own.line,
                fmt::format("a set under copy does not override: it only ties with line {}, and {}", copied.line,
                            winner.copied ? "the game picks that one" : "wins by the luck of the game's sort"),
                fmt::format("Remove copy={} and write all of its sets here, with this one in place of line {}.",
                            quoted(*tileset.copy), copied.line));
            return true;
        }
        if (is_stock(tileset) || (winner.tiles == loser.tiles && winner.sprites == loser.sprites)) return false;
        add(Severity::warning, "tie", std::max(winner.line, loser.line),
            fmt::format("this rule ties with line {}; the game picks {} one, and Lönn may not",
                        std::min(winner.line, loser.line), winner.line > loser.line ? "this" : "that"),
            winner.mask == loser.mask ? "Put the tiles of both in one set."
                                      : "Change an x in one of the masks, so that they no longer overlap or tie.");
        return true;
    }

    void check_interior(const TilesetRules& tileset) {
        if (is_damaged(tileset)) return;
        const TilesetRules* source = source_of(tileset);
        for (const TilePool& pool : std::span(tileset.pools).subspan(tileset.terrain.rules.size())) {
            if (pool.tiles.empty() && !source)
                add(Severity::error, "empty-pool", tileset.line,
                    fmt::format("{} has no {} tiles, so the game refuses a map with a thick block of it",
                                quoted(tileset.id), pool.mask),
                    fmt::format(R"(Add <set mask="{}" tiles="COLUMN,ROW"/>.)", pool.mask));
            const bool adds =
                source && !pool.copied && std::ranges::contains(source->sets, pool.mask, &SetElement::mask);
            if (adds && pool.line > 0 && !is_stock(tileset))
                add(Severity::warning, "override-under-copy", pool.line,
                    fmt::format("a {} under copy adds to the copied tiles, and does not replace them", pool.mask),
                    "To replace them, remove copy and write all of its sets here.");
        }
    }

    void check_sheet(const TilesetRules& tileset, const Sheet& sheet) {
        if (sheet.is_stand_in()) return;
        if (const auto& problem = sheet.problem()) {
            found_.push_back(*problem);
            return;
        }
        const CellRect cells{0, 0, sheet.size().width / tile_side, sheet.size().height / tile_side};
        // What is copied is reported at the copy, whose sheet it is.
        std::map<int, std::set<Cell>> outside;
        std::map<int, std::set<Cell>> blank;
        const auto look_at = [&](const SetElement& set, int line) {
            for (const Cell cell : set.tiles) {
                if (!cells.contains(cell))
                    outside[line].insert(cell);
                else if (!is_interior(set) && !set.sprites && is_blank(sheet.image(), cell))
                    blank[line].insert(cell);
            }
        };
        for (const SetElement& set : tileset.sets) look_at(set, set.line);
        if (const TilesetRules* source = source_of(tileset); source && source->path != tileset.path)
            for (const SetElement& set : source->sets) look_at(set, tileset.line);

        const auto names = [](const std::set<Cell>& tiles) {
            std::vector<std::string> texts;
            texts.reserve(tiles.size());
            for (const Cell cell : tiles) texts.push_back(fmt::format("({},{})", cell.x, cell.y));
            return listed(texts, 6);
        };
        for (const auto& [line, tiles] : outside)
            add(Severity::warning, "outside-sheet", line,
                fmt::format("{} has {}x{} cells, so Everest wraps {} round it", sheet.name(), cells.width, cells.height,
                            names(tiles)),
                "Columns and rows count from 0. Lönn does not wrap, and the game without Everest crashes.");
        for (const auto& [line, tiles] : blank)
            add(Severity::warning, "blank-tile", line,
                fmt::format("{} is blank at {}, so such tiles are invisible", sheet.name(), names(tiles)));
    }

    void compare_with_loenn(const TilesetRules& tileset) {
        const MaskTerrain& terrain = tileset.terrain;
        const auto differs = [&](bool condition, std::string_view how) {
            if (condition) loenn_[how].push_back(&tileset);
        };
        const auto any_mask = [&](auto test) {
            return std::ranges::any_of(tileset.sets,
                                       [&](const SetElement& set) { return !is_interior(set) && test(set.mask); });
        };
        const TilesetRules* source = source_of(tileset);
        const auto interior = std::span(tileset.pools).subspan(terrain.rules.size());
        differs(any_mask([&](const std::string& mask) {
                    if (!tileset.extended) return mask.contains('X');
                    return std::ranges::any_of(mask, [](char c) { return c >= 'A' && c != 'x'; });
                }),
                "it reads every letter but a small x as 0");
        differs(
            any_mask([&](const std::string& mask) { return std::ranges::count(mask, '-') != terrain.scan.height - 1; }),
            "it needs a dash between the rows of a mask");
        differs(tileset.has_fills, "it does not know fills");
        differs(terrain.scan.width > 3 || terrain.scan.height > 3,
                "its padding is always two cells deep, whatever the scan");
        differs(source && source->terrain.scan != Size{3, 3}, "it does not pass a scan size on to a copy");
        differs(!terrain.exceptions.empty() && (!terrain.ignores_all || tileset.ignore_exceptions.empty()),
                "its ignoreExceptions only narrow *, and are not copied");
        differs(std::ranges::contains(terrain.ignores, tileset.self), "it lets a tileset ignore itself");
        differs(!is_stock(tileset) && std::ranges::any_of(interior, has_repeats, &TilePool::tiles),
                "it drops repeats from padding and center, so their odds differ");
        differs(!is_stock(tileset) &&
                    std::ranges::any_of(tileset.sets, [](const SetElement& set) { return set.sprites.has_value(); }),
                "it draws no sprites");
    }

    const RuleFile& file_;
    Findings found_;
    std::map<std::string_view, std::vector<const TilesetRules*>> loenn_;
};

}  // namespace

std::string offer_for(std::string_view symbols, Size scan) {
    std::string text;
    for (int y = 0; y < scan.height; ++y) {
        text += y > 0 ? "\n " : " ";
        for (int x = 0; x < scan.width; ++x) {
            const char symbol = symbols[y * scan.width + x];
            text += ' ';
            text += x == scan.width / 2 && y == scan.height / 2 ? '@' : symbol == '1' ? '#' : symbol == '0' ? '.' : '?';
        }
        if (y == scan.height / 2)
            text += fmt::format(R"(   <set mask="{}" tiles="0,0"/>)", dashed_mask(symbols, scan.width));
    }
    return text;
}

Findings check_rules(const RuleFile& file, std::span<const SheetPtr> sheets) { return RuleChecker(file).run(sheets); }

}  // namespace tw::celeste
