#include "blocks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/rpgmaker.hpp>

namespace tw::workshop {

namespace {

constexpr Size block_tiles{2, 3};
constexpr int strip_pieces = 5;

/// The side of the tiles, if the picture is that many square ones.
std::optional<int> tile_side(Size picture, Size tiles) {
    const int side = picture.width / tiles.width;
    if (side < 2 || side > most_tile_side || picture != Size{side * tiles.width, side * tiles.height})
        return std::nullopt;
    return side;
}

Quarters sources_of(Around outline, QuarterBlock kind = QuarterBlock::floor) {
    return *quarters_of(kind, shape_of(kind, borders_around(outline)));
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

TerrainArt expand_block(const Image& block, std::string name, QuarterBlock kind = QuarterBlock::floor) {
    const Size tile{block.width() / block_size(kind).width, block.height() / block_size(kind).height};
    return assembled(block, std::move(name), tile, [&](Around outline, int quarter) {
        return source_area(sources_of(outline, kind)[quarter], tile);
    });
}

/// One block for each of the autotile's frames.
std::vector<Image> frames_of(const Image& sheet, int side, const rpg::AutotileSheet::Autotile& autotile) {
    const Size size = block_size(autotile.block);
    std::vector<Image> frames;
    for (int frame = 0; frame <= std::ranges::max(autotile.frames); ++frame) {
        const Cell at = autotile.origin + autotile.step * frame;
        frames.push_back(sheet.cropped({at.x * side, at.y * side, size.width * side, size.height * side}));
    }
    return frames;
}

/// Those that are not empty.
std::vector<TerrainArt> expand_blocks(const Image& sheet, const rpg::AutotileSheet& layout) {
    std::vector<TerrainArt> terrains;
    for (std::size_t number = 0; number < layout.autotiles.size(); ++number) {
        const rpg::AutotileSheet::Autotile& autotile = layout.autotiles[number];
        const std::vector<Image> frames = frames_of(sheet, sheet.width() / layout.tiles.width, autotile);
        if (std::ranges::all_of(frames, is_clear)) continue;
        TerrainArt& art = terrains.emplace_back(expand_block(frames[0], std::to_string(number), autotile.block));
        if (std::ranges::all_of(frames, [&](const Image& frame) { return frame == frames[0]; })) continue;
        art.frame_order = autotile.frames;
        for (const Image& frame : std::span(frames).subspan(1))
            art.later_frames.push_back(expand_block(frame, art.name, autotile.block));
    }
    return terrains;
}

/// The frames of one water are all but the same colour, which three kinds of ground side by side are not.
bool looks_animated(const Image& sheet, const rpg::AutotileSheet& layout) {
    constexpr int tolerance = 6;
    int alike = 0;
    int unlike = 0;
    for (const rpg::AutotileSheet::Autotile& autotile : layout.autotiles) {
        const std::vector<Image> frames = frames_of(sheet, sheet.width() / layout.tiles.width, autotile);
        if (frames.size() < 2 || autotile.block != QuarterBlock::floor || is_clear(frames[0])) continue;
        const Color first = average_color(frames[0]);
        const bool same = std::ranges::all_of(frames, [&](const Image& frame) {
            const Color own = average_color(frame);
            return std::max({std::abs(own.r - first.r), std::abs(own.g - first.g), std::abs(own.b - first.b)}) <=
                   tolerance;
        });
        ++(same ? alike : unlike);
    }
    return alike > 2 * unlike;
}

/// The layout that the file's name claims, whether or not it fits; or else the one that does. A1 and A2 are of one
/// size.
std::optional<rpg::AutotileSheet> layout_of_sheet(const File& file, const Image& sheet) {
    const std::optional<std::string_view> named = sheet_named_in(file.stem());
    for (rpg::AutotileSheet& layout : rpg::autotile_sheets()) {
        const bool fits = !named && tile_side(sheet.size(), layout.tiles);
        if (named == layout.name || (fits && (layout.name != "A1" || looks_animated(sheet, layout))))
            return std::move(layout);
    }
    return std::nullopt;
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
        losses.add(Severity::warning,
                   fmt::format("{} of the 47 cases look different, as all share one block's quarters", changed),
                   art.name);
    if (std::ranges::any_of(art.cases, [](const auto& entry) { return entry.second.size() > 1; }))
        losses.add(Severity::warning, "RPG Maker has no variants, so each case keeps only its likeliest tile",
                   art.name);
    return block;
}

}  // namespace

TerrainArt art_from_block(const File& file) {
    return expand(require(load_image(file)), file, "an RPG Maker block (2x3 tiles) or five pieces in a line");
}

std::vector<TerrainArt> art_from_sheet(const File& file, Losses& losses) {
    const Image sheet = require(load_image(file));
    const std::optional<rpg::AutotileSheet> layout = layout_of_sheet(file, sheet);
    if (!layout)
        return {expand(sheet, file, "an RPG Maker sheet (16 tiles by 8, 12 or 15) or one of its blocks (2x3 tiles)")};
    if (!tile_side(sheet.size(), layout->tiles))
        return {expand(sheet, file,
                       fmt::format("an {} sheet ({}x{} tiles) or one of its blocks (2x3 tiles)", layout->name,
                                   layout->tiles.width, layout->tiles.height))};
    const rpg::AutotileSheet water = rpg::autotile_sheets().front();
    const auto has_a_sea = [&] {
        return std::ranges::none_of(frames_of(sheet, sheet.width() / water.tiles.width, water.autotiles[0]), is_clear);
    };
    if (!sheet_named_in(file.stem()) && layout->tiles == water.tiles && (layout->name == water.name || has_a_sea()))
        losses.add(Severity::warning,
                   layout->name == "A1" ? "read as A1 (water), by its look; end its name in A2 if it is ground"
                                        : "read as A2 (ground), by its look; end its name in A1 if it is water",
                   file.stem());
    return expand_blocks(sheet, *layout);
}

std::optional<std::string_view> sheet_named_in(std::string_view stem) {
    const auto is_between = [&](std::size_t at, char low, char high) {
        return at < stem.size() && stem[at] >= low && stem[at] <= high;
    };
    for (std::size_t at = stem.size(); at-- > 0;) {
        if ((stem[at] != 'A' && stem[at] != 'a') || !is_between(at + 1, '1', '4') || is_between(at + 2, '0', '9'))
            continue;
        // `lava1` and `LAVA1` are no A1 sheets.
        const bool ends_word = is_between(at - 1, 'A', 'Z') || (stem[at] == 'a' && is_between(at - 1, 'a', 'z'));
        if (!ends_word || fold_case(stem.substr(0, at)).ends_with("tile"))
            return rpg::autotile_sheets()[stem[at + 1] - '1'].name;
    }
    return std::nullopt;
}

bool is_autotile_sheet(const File& file) {
    if (file.extension() != ".png") return false;
    if (sheet_named_in(file.stem())) return true;
    const Result<ImageFacts> facts =
        file.read().and_then([](const std::string& bytes) { return probe_image(bytes, {}); });
    // Too many other pictures have the proportions of A3, so only those of A1 and A2 count.
    return facts && tile_side(facts->size, rpg::autotile_sheets().front().tiles);
}

Findings check_autotile_sheet(const File& file) {
    const Result<Image> sheet = load_image(file);
    if (!sheet) return {sheet.error()};
    const std::optional<rpg::AutotileSheet> layout = layout_of_sheet(file, *sheet);
    if (!layout) return {};
    const Size tiles = layout->tiles;
    if (const std::optional<int> side = tile_side(sheet->size(), tiles); !side || *side % 2 != 0)
        return {{Severity::warning,
                 "sheet-size",
                 {file.display()},
                 fmt::format("this sheet is {}x{}, but an {} sheet is {}x{} square tiles with an even side",
                             sheet->width(), sheet->height(), layout->name, tiles.width, tiles.height),
                 fmt::format("That is {}x{} for VX and VX Ace, and {}x{} for MV and MZ.", tiles.width * 32,
                             tiles.height * 32, tiles.width * 48, tiles.height * 48)}};
    Findings found;
    for (const TerrainArt& art : expand_blocks(*sheet, *layout))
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
            losses.add(Severity::warning, "left out, because an A2 sheet holds only 32 blocks", terrains[number].name);
        else
            sheet.paste(block_of(terrains[number], losses), Rect::at({}, block),
                        {number % a2_blocks.width * block.width, number / a2_blocks.width * block.height});
    }
    return sheet;
}

}  // namespace tw::workshop
