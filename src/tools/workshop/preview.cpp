#include <tilewright/tools/tileset_preview.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include <tilewright/autotile/mask_coverage.hpp>
#include <tilewright/autotile/mask_tiler.hpp>
#include <tilewright/core/hash.hpp>

#include "preview_page.hpp"
#include "source.hpp"

namespace tw {

namespace workshop {
namespace {

/// Holds all 47 outlines, and a block that is deep enough for padding and fills.
constexpr std::array<std::string_view, 11> test_shape{
    ".##########..#..####..##",  //
    ".##########.##..#.##.###",  //
    "###########.##..####..#.",  //
    ".#######.##.#...##.#....",  //
    ".##############.####.#..",  //
    ".#########.........#....",  //
    ".##########.##.##.####..",  //
    ".#######.########.#.#...",  //
    "..##..#....#.#.##.#####.",  //
    "..##.###..#########.#.#.",  //
    "#....###..##.####.#####.",
};

/// Makes the pictures of tiles as they are shown.
class TileScaler {
public:
    TileScaler(Size tile, std::optional<int> scale) {
        constexpr int least_side = 24;
        constexpr int most_side = 64;
        constexpr int most_scale = 32;
        const int side = std::max(tile.width, tile.height);
        const int larger = scale.value_or(ceil_div(least_side, side));
        const int smaller = scale ? 1 : ceil_div(side, most_side);
        if (larger < 1 || larger > most_scale)
            refuse("bad-scale", {}, fmt::format("the scale is from 1 to {}", most_scale));
        size_ = {ceil_div(tile.width * larger, smaller), ceil_div(tile.height * larger, smaller)};
        refuse_if_huge(size_.area() * std::ssize(outlines()));
        gap_ = std::make_shared<const Image>(gap_mark(size_));
    }

    Size size() const { return size_; }
    /// Stands for a tile that is not there.
    const Picture& gap() const { return gap_; }
    Picture shown(const Image& tile) {
        refuse_if_huge(pixels_ += size_.area());
        return std::make_shared<const Image>(resized(tile, size_));
    }

private:
    Size size_;
    Picture gap_;
    std::int64_t pixels_ = 0;
};

/// The test shape with air around it, and below it an island of 3x3 cells for each further neighbourhood.
class TestGrid {
public:
    /// `spare` is more air to the right and below.
    TestGrid(const std::vector<Around>& further, TerrainId solid, int spare = 0) {
        const int shape_rows = static_cast<int>(test_shape.size()) + 2;
        const int width = static_cast<int>(test_shape.front().size()) + 2;
        const int per_row = (width - 1) / 4;
        area_ = {0, 0, width + spare, shape_rows + 4 * ceil_div(static_cast<int>(further.size()), per_row) + spare};
        cells_.resize(area_.size().area());
        for (int y = 0; y < std::ssize(test_shape); ++y)
            for (int x = 0; x < std::ssize(test_shape[y]); ++x)
                if (test_shape[y][x] == '#') cells_[index({x + 1, y + 1})] = solid;
        for (int i = 0; i < std::ssize(further); ++i) {
            const Cell middle{2 + i % per_row * 4, shape_rows + 1 + i / per_row * 4};
            cells_[index(middle)] = solid;
            for (const Cell step : steps) cells_[index(middle + step)] = joins(further[i], step) ? solid : 0;
        }
    }

    TerrainGrid grid() const { return {area_, cells_}; }
    std::size_t index(Cell cell) const { return static_cast<std::size_t>(cell.y) * area_.width + cell.x; }

    template <class PictureAt>
    void draw(Page& page, PictureAt picture_at) const {
        page.columns = area_.width;
        for (int y = 0; y < area_.height; ++y)
            for (int x = 0; x < area_.width; ++x) page.shape.push_back(picture_at(Cell{x, y}));
    }

private:
    CellRect area_;
    std::vector<TerrainId> cells_;
};

using SheetPictures = std::map<Cell, Picture>;

void draw_shape(Page& page, const celeste::TilesetRules& rules, const SheetPictures& pictures, const Picture& gap) {
    std::vector<Around> further;
    for (int around = 0; around < enclosed; ++around) {
        const celeste::TilePool* pool = pool_for(rules, around);
        const auto same_pool = [&](Around other) { return pool_for(rules, other) == pool; };
        const auto same_case = [&](Around other) {
            return outline_of(other) == outline_of(around) && same_pool(other);
        };
        if (!same_pool(outline_of(around)) && std::ranges::none_of(further, same_case)) further.push_back(around);
    }
    const TestGrid test(further, rules.self);

    // The tiler's numbers stand for the pictures here, from 1. Terrains before this one only keep its id right.
    std::vector<Cell> cells;
    std::vector<MaskTerrain> terrains(rules.self);
    MaskTerrain& terrain = terrains.back() = rules.terrain;
    terrain.ignores.clear();
    terrain.exceptions.clear();
    for (auto& [letter, filter] : terrain.filters)
        std::erase_if(filter.terrains, [&](TerrainId id) { return id > rules.self; });
    for (std::size_t i = 0; i < rules.pools.size(); ++i) {
        auto& numbers = i < terrain.rules.size() ? terrain.rules[i].tiles : terrain.interior[i - terrain.rules.size()];
        for (const Cell cell : rules.pools[i].tiles) {
            cells.push_back(cell);
            numbers.push_back(static_cast<std::uint32_t>(cells.size()));
        }
    }
    std::vector<std::uint32_t> chosen(test.grid().cells.size());
    require(MaskTiler::compile(std::move(terrains))).tile(test.grid(), 0, chosen);
    test.draw(page, [&](Cell cell) -> Picture {
        if (test.grid().at(cell) == 0) return nullptr;
        const std::uint32_t number = chosen[test.index(cell)];
        return number == 0 ? gap : pictures.at(cells[number - 1]);
    });
}

Page page_of_rules(const celeste::TilesetRules& rules, const Image& sheet, TileScaler& scaler) {
    SheetPictures pictures;
    for (const celeste::TilePool& pool : rules.pools)
        for (const Cell cell : pool.tiles)
            if (Picture& picture = pictures[cell]; !picture) picture = scaler.shown(celeste_picture(sheet, cell));
    Page page{.title = fmt::format("{}   {}", to_utf8(rules.id), rules.path), .tile = scaler.size()};
    draw_shape(page, rules, pictures, scaler.gap());
    const int width = rules.terrain.scan.width;
    // Filters name other terrains by their ids, so the count must take those in.
    std::size_t terrain_count = rules.self + 1;
    for (const auto& [letter, filter] : rules.terrain.filters)
        for (const TerrainId id : filter.terrains) terrain_count = std::max<std::size_t>(terrain_count, id);
    const MaskCoverage coverage = mask_coverage(rules.terrain, rules.self, terrain_count);
    for (const std::string& mask : coverage.uncovered)
        page.cards.push_back({.symbols = mask, .columns = width, .label = dashed_mask(mask, width), .note = "no rule"});
    page.gaps = page.cards.size();

    std::vector<std::size_t> as_written(rules.pools.size());
    std::iota(as_written.begin(), as_written.end(), 0);
    std::ranges::sort(as_written, {}, [&](std::size_t i) { return std::pair(rules.pools[i].line, i); });
    for (const std::size_t i : as_written) {
        const celeste::TilePool& pool = rules.pools[i];
        const bool is_rule = i < rules.terrain.rules.size();
        Card card{.symbols = is_rule ? mask_symbols(pool.mask) : std::string(rules.terrain.scan.area(), '1'),
                  .columns = width,
                  .label = pool.mask,
                  .note = pool.tiles.empty() ? "no tiles" : fmt::format("line {}", pool.line)};
        if (std::ranges::contains(coverage.dead_rules, i)) card.note += ", never used";
        std::set<Cell> seen;
        for (const Cell cell : pool.tiles)
            if (seen.insert(cell).second) card.tiles.push_back(pictures.at(cell));
        page.gaps += pool.tiles.empty() ? 1 : 0;
        page.cards.push_back(std::move(card));
    }
    page.summary = counted(rules.terrain.rules.size(), "rule");
    if (rules.copy) page.summary += fmt::format(", copying {}", to_utf8(*rules.copy));
    return page;
}

std::size_t weighted_pick(const Variants& variants, Cell cell) {
    double left = 0;
    for (const Variant& variant : variants) left += variant.weight;
    left *= hash_cell(cell, 0) * 0x1p-32;
    std::size_t index = 0;
    for (; index + 1 < variants.size() && left >= variants[index].weight; ++index) left -= variants[index].weight;
    return index;
}

Around outline_of_corners(Around corners) { return corners | std::rotl(corners, 1) | std::rotr(corners, 1); }

using CasePictures = std::map<Around, std::vector<Picture>>;

void draw_shape(Page& page, const TerrainArt& art, const CasePictures& pictures, TileScaler& scaler) {
    // The test shape has no cells that touch only diagonally, which are cases of their own in a corner set.
    const TestGrid test = art.is_corner_set ? TestGrid({all_corners}, 1, 1) : TestGrid({}, 1);
    const auto is_solid = [&](Cell cell) { return test.grid().at(cell) != 0; };
    Picture backing = art.backing.empty() ? nullptr : scaler.shown(art.backing);
    test.draw(page, [&](Cell cell) -> Picture {
        // For a corner set, each cell of the shape stands for the point at its bottom right.
        const Around corners = all_corners & around_where([&](Cell step) {
                                   return is_solid(cell + Cell{std::min(step.x, 0), std::min(step.y, 0)});
                               });
        if (art.is_corner_set ? corners == alone : !is_solid(cell)) return backing;
        const Around outline = art.is_corner_set
                                   ? outline_of_corners(corners)
                                   : outline_of(around_where([&](Cell step) { return is_solid(cell + step); }));
        return art.cases.contains(outline) ? pictures.at(outline)[weighted_pick(art.cases.at(outline), cell)]
                                           : scaler.gap();
    });
}

Page page_of_art(const TerrainArt& art, TileScaler& scaler) {
    CasePictures pictures;
    for (const auto& [outline, variants] : art.cases)
        for (const Variant& variant : variants) pictures[outline].push_back(scaler.shown(variant.picture));
    Page page{.title = art.name, .tile = scaler.size()};
    draw_shape(page, art, pictures, scaler);
    for (const Around outline : outlines()) {
        std::string mask = mask_of(outline);
        if (art.is_corner_set) {
            if (outline == alone || outline != outline_of_corners(outline & all_corners)) continue;
            for (const Cell step : steps)
                mask[symbol_index(step)] = joins(all_sides, step) ? 'x' : joins(outline, step) ? '1' : '0';
        }
        Card card{.symbols = mask_symbols(mask), .columns = 3, .label = mask, .tiles = pictures[outline]};
        if (card.tiles.empty()) card.note = "no tile";
        page.gaps += card.tiles.empty() ? 1 : 0;
        page.cards.push_back(std::move(card));
    }
    page.summary = counted(page.cards.size(), art.is_corner_set ? "corner case" : "case");
    return page;
}

}  // namespace
}  // namespace workshop

Result<TilesetPreview> preview_tileset(const File& source, const PreviewOptions& options, Loader& loader) {
    using namespace workshop;
    return attempt([&] {
        const workshop::Source from(source, options.from, loader);
        TilesetPreview preview{.inputs = from.files()};
        std::vector<Page> pages;
        Losses losses("missing-sheet");
        if (from.kind() == TilesetKind::celeste) {
            TileScaler scaler(celeste_tile, options.scale);
            for (const auto& [rules, sheet] : from.ruled_sheets(losses)) {
                pages.push_back(page_of_rules(rules, sheet->image(), scaler));
                preview.shown.push_back(to_utf8(rules.id));
            }
            preview.findings = losses.findings(source.display());
        } else {
            const std::vector<TerrainArt> terrains = from.terrains(losses);
            TileScaler scaler(terrains.front().tile, options.scale);
            for (const TerrainArt& art : terrains) {
                pages.push_back(page_of_art(art, scaler));
                preview.shown.push_back(art.name);
            }
        }
        for (std::size_t i = 0; i < pages.size(); ++i)
            if (pages[i].gaps > 0)
                preview.findings.push_back({.severity = Severity::warning,
                                            .code = "uncovered-case",
                                            .place = {source.display()},
                                            .message = fmt::format(R"(tileset "{}" has no tile for {}, marked in red)",
                                                                   preview.shown[i], counted(pages[i].gaps, "case"))});
        preview.picture = draw_pages(pages, options);
        return preview;
    });
}

}  // namespace tw
