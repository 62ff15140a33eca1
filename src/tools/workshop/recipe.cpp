#include "recipe.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

#include "blocks.hpp"
#include "painter.hpp"
#include "rule_art.hpp"

namespace tw {

namespace workshop {

namespace {

constexpr Color plain_rock = Color::rgb(0x7d8ca8);
constexpr Size plain_tile{16, 16};

TerrainArt art_of(const TilesetRecipe& recipe, TilesetKind kind, Losses& losses) {
    if (recipe.block) {
        TerrainArt art = art_from_block(*recipe.block);
        resize_tiles(art, chosen_tile(kind, recipe.tile_side, art.tile), losses);
        return art;
    }
    if (!recipe.texture) {
        const Size tile = chosen_tile(kind, recipe.tile_side, plain_tile);
        return art_from_texture(Image(tile, recipe.color.value_or(plain_rock)), tile, recipe.edge);
    }
    Image texture = require(load_image(*recipe.texture));
    if (recipe.color) texture = recolored(std::move(texture), *recipe.color);
    constexpr int largest_natural_tile = 128;
    const int side = std::min({texture.width(), texture.height(), largest_natural_tile});
    return art_from_texture(texture, chosen_tile(kind, recipe.tile_side, {side, side}), recipe.edge);
}

/// The layout that a finished sheet has, told by its size unless the recipe says.
CookedSheet finished_sheet(const TilesetRecipe& recipe, TilesetKind kind) {
    using enum SheetLayout;
    Image image = require(load_image(*recipe.sheet));
    const bool for_celeste = kind == TilesetKind::celeste;
    const Size game_size = pixels_of(layout_of(game), celeste_tile);
    const Size y_size = pixels_of(layout_of(y), celeste_tile);
    for (const SheetLayout candidate : {game, y, blob, corners}) {
        if (recipe.layout ? candidate != *recipe.layout : !for_celeste && (candidate == game || candidate == y))
            continue;
        Layout layout = layout_of(candidate);
        const int side = std::max(1, image.width() / layout.size.width);
        const Size tile = chosen_tile(kind, recipe.tile_side, {side, side});
        const Size needed = pixels_of(layout, tile);
        // Sheets of the game's layout and of "y" often have spare rows and columns.
        const bool fits = for_celeste ? image.bounds().contains(Rect::at({}, needed)) : image.size() == needed;
        const bool is_evident = recipe.layout || image.size() == needed ||
                                (candidate == y && image.height() < game_size.height) ||
                                (candidate == game && image.width() < y_size.width);
        if (fits && is_evident) return {{recipe.name, std::move(layout), std::move(image)}, tile};
    }
    refuse("sheet-size", {recipe.sheet->display()},
           fmt::format("a sheet of {}x{} pixels {}", image.width(), image.height(),
                       recipe.layout ? "does not fit that layout" : "does not show which layout it has"),
           "In tiles, game is 6x15, y is 12x12, blob is 12x4 and corners is 4x4. Name one with --layout.");
}

}  // namespace

void check_recipe(const TilesetRecipe& recipe) {
    if (!is_plain_name(recipe.name))
        refuse("bad-name", {}, fmt::format(R"("{}" cannot be a tileset's name)", recipe.name),
               "Use letters, digits, _ and -, with / between folders.");
    if (recipe.texture.has_value() + recipe.block.has_value() + recipe.sheet.has_value() > 1)
        refuse("bad-recipe", {}, "the art can come from only one of a texture, a block and a sheet");
    if (recipe.edge && (recipe.block || recipe.sheet))
        refuse("bad-recipe", {}, "a block or a sheet has edges of its own, so it takes no edge colour");
    if (recipe.sound && *recipe.sound < 0) refuse("bad-recipe", {}, "a footstep sound is a number from 0 up");
}

Inputs inputs_of(const TilesetRecipe& recipe) {
    Inputs inputs;
    for (const std::optional<File>& file : {recipe.texture, recipe.block, recipe.color ? recipe.sheet : std::nullopt})
        if (file) inputs.push_back(*file);
    return inputs;
}

bool sheet_is_at(const TilesetRecipe& recipe, const std::string& path) {
    return recipe.sheet && !recipe.color && same_file(File::at(path), *recipe.sheet);
}

CookedSheet cook(const TilesetRecipe& recipe, TilesetKind kind, Losses& losses) {
    using enum SheetLayout;
    const bool for_celeste = kind == TilesetKind::celeste;
    if (!for_celeste && (recipe.layout == game || recipe.layout == y))
        refuse("bad-recipe", {}, "this layout is Celeste's alone, because one of its tiles serves several cases",
               "Use the layout blob or corners.");

    CookedSheet cooked;
    if (recipe.sheet) {
        cooked = finished_sheet(recipe, kind);
    } else {
        const SheetLayout chosen = recipe.layout.value_or(for_celeste && !recipe.block ? game : blob);
        TerrainArt art = art_of(recipe, kind, losses);
        // A blob sheet stays small: only the inside and the straight edges, which run on, keep their variants.
        for (auto& [outline, variants] : art.cases)
            if (chosen == blob && outline != enclosed && !is_straight_edge(outline)) variants.resize(1);
        if (chosen == corners && kind == TilesetKind::tiled) art = on_corners(art);
        Layout layout = chosen == blob ? blob_layout(art) : layout_of(chosen);
        Image image = paint_sheet(layout, art);
        cooked = {{recipe.name, std::move(layout), std::move(image)}, art.tile};
    }
    if (recipe.color && (recipe.sheet || recipe.block))
        cooked.sheet.image = recolored(std::move(cooked.sheet.image), *recipe.color);
    return cooked;
}

char32_t id_for(const TilesetRecipe& recipe, std::u32string_view taken) {
    if (!recipe.id) return free_id(taken);
    const std::u32string id = to_utf32(*recipe.id);
    constexpr std::u32string_view reserved = U"0,*&<\"\x7f";
    if (id.size() != 1 || id[0] <= U' ' || id[0] >= 0xfffd || reserved.contains(id[0]))
        refuse("bad-id", {}, fmt::format(R"("{}" cannot be a tileset's id)", *recipe.id),
               "An id is one character, other than 0, a space or any of , * & < \".");
    if (taken.contains(id[0]))
        refuse("bad-id", {}, fmt::format(R"(the id "{}" is taken)", *recipe.id),
               fmt::format(R"("{}" is free.)", to_utf8(free_id(taken))));
    return id[0];
}

}  // namespace workshop

Result<MadeTileset> new_tileset(const TilesetRecipe& recipe, const std::string& path) {
    using namespace workshop;
    return attempt([&] {
        check_recipe(recipe);
        const TilesetKind kind = tileset_kind_of(path).value_or(TilesetKind::rpgmaker);
        if (kind == TilesetKind::rpgmaker)
            refuse("unknown-output", {path},
                   "a new tileset is written for Celeste (.xml), Tiled (.tsx) or Godot (.tres)");
        target_kind(path);
        if (kind != TilesetKind::celeste && (recipe.id || recipe.sound))
            refuse("bad-recipe", {}, "only a Celeste tileset has an id and a sound");
        Losses losses(loss_code);
        const auto [sheet, tile] = cook(recipe, kind, losses);

        MadeTileset made;
        std::vector<OutputBytes> outputs;
        if (kind == TilesetKind::celeste) {
            std::vector<TilesetElement> elements{
                {.id = id_for(recipe, {}), .path = recipe.name, .sound = recipe.sound, .layout = &sheet.layout}};
            outputs = {{path, rule_file_text(elements)},
                       {celeste_sheet_path(path, recipe.name), encode_png(sheet.image)}};
            made.id = to_utf8(elements.front().id);
        } else {
            outputs =
                encode_wang_tileset(wang_tileset(recipe.name, {sheet}, tile), kind, path, inputs_of(recipe), losses);
        }
        if (sheet_is_at(recipe, outputs.back().path)) outputs.pop_back();
        made.files = write_outputs(outputs, inputs_of(recipe), recipe.replace);
        made.findings = losses.findings(recipe.block ? recipe.block->display() : path);
        return made;
    });
}

}  // namespace tw
