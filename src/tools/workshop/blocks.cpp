#include "blocks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

namespace tw::workshop {

namespace {

constexpr Size block_tiles{2, 3};
constexpr Size a2_tiles{a2_blocks.width * block_tiles.width, a2_blocks.height * block_tiles.height};
constexpr int strip_pieces = 5;

/// The side of the tiles, if the picture is that many square ones.
std::optional<int> tile_side(Size picture, Size tiles) {
    const int side = picture.width / tiles.width;
    if (side < 2 || side > most_tile_side || picture != Size{side * tiles.width, side * tiles.height})
        return std::nullopt;
    return side;
}

Quarters sources_of(Around outline) {
    return *quarters_of(QuarterBlock::floor, shape_of(QuarterBlock::floor, borders_around(outline)));
}

/// A quarter of a block, given in half tiles.
Rect source_area(Cell half, Size tile) {
    return quarter_of(tile, half.y % 2 * 2 + half.x % 2).moved({half.x / 2 * tile.width, half.y / 2 * tile.height});
}

/// `source(outline, quarter)` says where in `image` each quarter lies.
template <class Source>
TerrainArt assembled(const Image& image, std::string name, Size tile, Source source) {
    TerrainArt art{.name = std::move(name), .tile = tile};
    for (const Around outline : outlines()) {
        Image picture(tile);
        for (int quarter = 0; quarter < 4; ++quarter)
            picture.paste(image, source(outline, quarter), quarter_of(tile, quarter).origin());
        art.add(outline, std::move(picture));
    }
    return art;
}

TerrainArt expand_block(const Image& block, std::string name) {
    const Size tile{block.width() / block_tiles.width, block.height() / block_tiles.height};
    return assembled(block, std::move(name), tile,
                     [&](Around outline, int quarter) { return source_area(sources_of(outline)[quarter], tile); });
}

/// Those of an A2 sheet that are not empty.
std::vector<TerrainArt> expand_blocks(const Image& sheet, int side) {
    std::vector<TerrainArt> terrains;
    for (int number = 0; number < a2_blocks.area(); ++number) {
        const Image block = cell_of(sheet, {number % a2_blocks.width, number / a2_blocks.width},
                                    {side * block_tiles.width, side * block_tiles.height});
        if (!is_clear(block)) terrains.push_back(expand_block(block, std::to_string(number)));
    }
    return terrains;
}

TerrainArt expand_strip(const Image& strip, std::string name) {
    const int side = std::min(strip.width(), strip.height());
    const Point stride = strip.width() > side ? Point{side, 0} : Point{0, side};
    return assembled(strip, std::move(name), {side, side}, [&](Around outline, int quarter) {
        const Cell corner{quarter % 2 * 2 - 1, quarter / 2 * 2 - 1};
        const int piece =
            joins(outline, corner) ? 4 : 2 * joins(outline, {corner.x, 0}) + joins(outline, {0, corner.y});
        return quarter_of({side, side}, quarter).moved(stride * piece);
    });
}

TerrainArt expand(const Image& image, const File& file, std::string_view expected) {
    if (tile_side(image.size(), block_tiles)) return expand_block(image, file.stem());
    if (tile_side(image.size(), {strip_pieces, 1}) || tile_side(image.size(), {1, strip_pieces}))
        return expand_strip(image, file.stem());
    refuse("block-size", {file.display()},
           fmt::format("a picture of {}x{} pixels is not {}", image.width(), image.height(), expected));
}

Image block_of(const TerrainArt& art, Losses& losses) {
    Image block({art.tile.width * block_tiles.width, art.tile.height * block_tiles.height});
    block.paste(art.usual(alone), Rect::at({}, art.tile), {});
    // Where cases disagree on a quarter the fullest wins, since it is the one that maps show most.
    for (const Around outline : outlines())
        for (int quarter = 0; quarter < 4; ++quarter)
            block.paste(art.usual(outline), quarter_of(art.tile, quarter),
                        source_area(sources_of(outline)[quarter], art.tile).origin());

    const TerrainArt shown = expand_block(block, {});
    const auto changed =
        std::ranges::count_if(outlines(), [&](Around outline) { return shown.usual(outline) != art.usual(outline); });
    if (changed > 0)
        losses.add(art.name,
                   fmt::format("{} of the 47 cases look different, as all share one block's quarters", changed));
    if (std::ranges::any_of(art.cases, [](const auto& entry) { return entry.second.size() > 1; }))
        losses.add(art.name, "RPG Maker has no variants, so each case keeps only its likeliest tile");
    return block;
}

}  // namespace

TerrainArt art_from_block(const File& file) {
    return expand(require(load_image(file)), file, "an RPG Maker block (2x3 tiles) or five pieces in a line");
}

std::vector<TerrainArt> art_from_a2(const File& file) {
    const Image sheet = require(load_image(file));
    const std::optional<int> side = tile_side(sheet.size(), a2_tiles);
    if (!side) return {expand(sheet, file, "an A2 sheet (16x12 tiles) or one of its blocks (2x3 tiles)")};
    return expand_blocks(sheet, *side);
}

bool is_a2_sheet(const File& file) {
    if (file.extension() != ".png") return false;
    if (fold_case(file.stem()).ends_with("a2")) return true;
    const Result<ImageFacts> facts =
        file.read().and_then([](const std::string& bytes) { return probe_image(bytes, {}); });
    return facts && tile_side(facts->size, a2_tiles);
}

Findings check_a2_sheet(const File& file) {
    const Result<Image> sheet = load_image(file);
    if (!sheet) return {sheet.error()};
    const std::optional<int> side = tile_side(sheet->size(), a2_tiles);
    if (!side || *side % 2 != 0)
        return {{Severity::warning,
                 "sheet-size",
                 {file.display()},
                 fmt::format("this sheet is {}x{}, but an A2 sheet is 16x12 square tiles with an even side",
                             sheet->width(), sheet->height()),
                 "That is 512x384 for VX and VX Ace, and 768x576 for MV and MZ."}};
    Findings found;
    for (const TerrainArt& art : expand_blocks(*sheet, *side))
        if (const auto blank =
                std::ranges::count_if(outlines(), [&](Around outline) { return is_clear(art.usual(outline)); }))
            found.push_back({Severity::warning,
                             "blank-cases",
                             {file.display()},
                             fmt::format("block {} shows nothing in {} of its 47 cases", art.name, blank)});
    return found;
}

Image a2_sheet(const std::vector<TerrainArt>& terrains, Losses& losses) {
    const Size block{terrains.front().tile.width * block_tiles.width,
                     terrains.front().tile.height * block_tiles.height};
    Image sheet({block.width * a2_blocks.width, block.height * a2_blocks.height});
    for (int number = 0; number < std::ssize(terrains); ++number) {
        if (number >= a2_blocks.area())
            losses.add(terrains[number].name, "left out, because an A2 sheet holds only 32 blocks");
        else
            sheet.paste(block_of(terrains[number], losses), Rect::at({}, block),
                        {number % a2_blocks.width * block.width, number / a2_blocks.width * block.height});
    }
    return sheet;
}

}  // namespace tw::workshop
