#include "layout.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace tw::workshop {

namespace {

/// The thirty rules that the game's layout and the "y" layout share, with the place of each in the latter. In the
/// game's, those with variants fill a row each and the others run down the fifth column.
struct StockRule {
    std::string_view mask;
    CellRect in_y;
};
constexpr int rules_with_variants = 15;
constexpr std::array<StockRule, 30> stock_rules{{
    {"x0x-111-x1x", {6, 5, 4, 1}},  {"x1x-111-x0x", {6, 10, 4, 1}}, {"x1x-011-x1x", {5, 6, 1, 4}},
    {"x1x-110-x1x", {10, 6, 1, 4}}, {"x0x-111-x0x", {2, 6, 1, 4}},  {"x1x-010-x1x", {6, 2, 4, 1}},
    {"x0x-010-x1x", {6, 1, 4, 1}},  {"x1x-010-x0x", {6, 3, 4, 1}},  {"x0x-011-x0x", {1, 6, 1, 4}},
    {"x0x-110-x0x", {3, 6, 1, 4}},  {"x0x-010-x0x", {1, 1, 2, 2}},  {"x0x-011-x1x", {4, 4, 2, 2}},
    {"x0x-110-x1x", {10, 4, 2, 2}}, {"x1x-011-x0x", {4, 10, 2, 2}}, {"x1x-110-x0x", {10, 10, 2, 2}},
    {"111-111-110", {1, 3, 1, 1}},  {"110-111-111", {1, 4, 1, 1}},  {"111-111-011", {2, 3, 1, 1}},
    {"011-111-111", {2, 4, 1, 1}},  {"110-111-110", {11, 7, 1, 1}}, {"010-111-111", {7, 4, 1, 1}},
    {"011-111-011", {4, 7, 1, 1}},  {"111-111-010", {7, 11, 1, 1}}, {"010-111-110", {3, 2, 1, 1}},
    {"010-111-011", {4, 2, 1, 1}},  {"011-111-010", {4, 1, 1, 1}},  {"110-111-010", {3, 1, 1, 1}},
    {"010-111-010", {3, 3, 1, 1}},  {"110-111-011", {3, 4, 1, 1}},  {"011-111-110", {4, 3, 1, 1}},
}};

/// Each tile as three by three characters. Tiles that join lie side by side, which makes the sheet easy to paint.
constexpr Size blob_size{12, 4};
constexpr std::array<std::string_view, 12> blob_picture{
    "... ... ... ... ##. ... ... .## ... .#. ... ...",  //
    ".#. .## ### ##. ### ### ### ### .## ### ### ##.",  //
    ".#. .#. .#. .#. .#. .## ##. .#. .## ### ### ##.",  //
    ".#. .#. .#. .#. .#. .## ##. .#. .## .## ... ##.",  //
    ".#. .## ### ##. .## ### ### ##. .## ### ... ###",  //
    ".#. .#. .#. .#. .## ### ### ##. .## ##. ... ##.",  //
    ".#. .#. .#. .#. .## ### ### ##. .## ### ##. ##.",  //
    ".#. .## ### ##. .## ### ### ##. ### ### ### ##.",  //
    "... ... ... ... .#. .## ##. .#. .## ### .## ##.",  //
    "... ... ... ... .#. .## ##. .#. .## ### ### ##.",  //
    ".#. .## ### ##. ### ### ### ### .## ### ### ##.",  //
    "... ... ... ... ##. ... ... .## ... ... .#. ...",
};

std::vector<Cell> cells_in(CellRect area) {
    std::vector<Cell> cells;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x) cells.push_back({x, y});
    return cells;
}

void add_outline(Layout& layout, Around outline, const std::vector<Cell>& cells) {
    if (outline == enclosed) layout.entries.push_back({"padding", cells});
    layout.entries.push_back({outline == enclosed ? "center" : mask_of(outline), cells});
}

Layout game_layout() {
    Layout layout{.size = {6, rules_with_variants}};
    for (int i = 0; i < std::ssize(stock_rules); ++i) {
        const CellRect area =
            i < rules_with_variants ? CellRect{0, i, 4, 1} : CellRect{4, i - rules_with_variants, 1, 1};
        layout.entries.push_back({std::string(stock_rules[i].mask), cells_in(area)});
    }
    layout.entries.push_back({"padding", cells_in({5, 0, 1, 12})});
    layout.entries.push_back({"center", {{5, 12}}});
    return layout;
}

Layout y_layout() {
    Layout layout{.size = {12, 12}};
    for (const StockRule& rule : stock_rules) layout.entries.push_back({std::string(rule.mask), cells_in(rule.in_y)});
    const CellRect center{7, 7, 2, 2};
    std::vector<Cell> ring = cells_in(center.grown(1));
    std::erase_if(ring, [&](Cell cell) { return center.contains(cell); });
    layout.entries.push_back({"padding", ring});
    layout.entries.push_back({"center", cells_in(center)});
    return layout;
}

/// Tile n is filled at its top right, bottom right, bottom left and top left corner if bit 0, 1, 2 and 3 of n is set.
Layout corner_layout() {
    Layout layout{.size = {4, 4}};
    for (const Around outline : outlines()) {
        int number = 0;
        for (int corner = 0; corner < 4; ++corner) number |= (outline >> (2 * corner + 1) & 1) << corner;
        add_outline(layout, outline, {{number % 4, number / 4}});
    }
    return layout;
}

}  // namespace

const std::vector<Cell>& Layout::cells_for(Around around) const {
    const auto fits = [&](const Entry& entry) {
        if (around == enclosed || !entry.mask.contains('-')) return around == enclosed && entry.mask == "center";
        return std::ranges::none_of(
            steps, [&](Cell step) { return entry.mask[symbol_index(step)] == (joins(around, step) ? '0' : '1'); });
    };
    return std::ranges::find_if(entries, fits)->cells;
}

Layout layout_of(SheetLayout kind) {
    switch (kind) {
        case SheetLayout::game: return game_layout();
        case SheetLayout::y: return y_layout();
        case SheetLayout::corners: return corner_layout();
        case SheetLayout::blob: break;
    }
    return blob_layout({});
}

Layout blob_layout(const TerrainArt& art) {
    Layout layout;
    int next = static_cast<int>(blob_size.area());
    for (const Cell home : cells_in(CellRect::at({}, blob_size))) {
        const auto filled = [&](Cell step) {
            return blob_picture[home.y * 3 + 1 + step.y][home.x * 4 + 1 + step.x] == '#';
        };
        if (!filled({})) continue;
        const Around outline = around_where(filled);
        const Variants variants = art.cases.contains(outline) ? art.cases.at(outline) : Variants(1);
        const auto [rarest, commonest] = std::ranges::minmax_element(variants, {}, &Variant::weight);
        const double unit = std::max(rarest->weight, commonest->weight / most_repeats);
        std::vector<Cell> cells;
        for (const Variant& variant : variants) {
            const Cell cell = cells.empty() ? home : Cell{next % blob_size.width, next / blob_size.width};
            next += cells.empty() ? 0 : 1;
            cells.insert(cells.end(), std::max(1L, std::lround(variant.weight / unit)), cell);
        }
        add_outline(layout, outline, cells);
    }
    layout.size = {blob_size.width, ceil_div(next, blob_size.width)};
    return layout;
}

Size pixels_of(const Layout& layout, Size tile) {
    return {layout.size.width * tile.width, layout.size.height * tile.height};
}

Image paint_sheet(const Layout& layout, const TerrainArt& art) {
    Image sheet(pixels_of(layout, art.tile));
    std::set<Cell> painted;
    for (const Layout::Entry& entry : layout.entries) {
        const Variants& variants = art.cases.at(outline_of_mask(entry.mask));
        std::size_t turn = 0;
        for (const Cell cell : entry.cells)
            if (painted.insert(cell).second)
                sheet.paste(variants[turn++ % variants.size()].picture, Rect::at({}, art.tile),
                            {cell.x * art.tile.width, cell.y * art.tile.height});
    }
    return sheet;
}

}  // namespace tw::workshop
