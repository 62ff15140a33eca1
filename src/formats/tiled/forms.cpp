// The attributes and the children of each kind of record, in the order in which Tiled writes them.
#include <algorithm>

#include "kinds.hpp"

namespace tw::tiled {

namespace forms {

namespace {

using enum FieldSpec::Type;
using enum Attribute::Note;
using Attributes = std::vector<Attribute>;

constexpr Holder image{"image", nullptr};
constexpr Holder cell_data{"data", nullptr};
constexpr Holder caption{"text", "text"};
constexpr Holder tile_offset{"tileoffset", "tileoffset"};
constexpr Holder tile_grid{"grid", "grid"};
constexpr Holder transformations{"transformations", "transformations"};
constexpr Holder chunk_size{"chunksize", "chunksize", true};
constexpr Holder export_setting{"export", "export", true};

template <class T, std::size_t N>
std::string words_of(const Names<T, N>& names) {
    std::string words;
    for (const auto& entry : names) words.append(words.empty() ? "" : " ").append(entry.first);
    return words;
}

Attributes joined(std::initializer_list<Attributes> parts) {
    Attributes all;
    for (const Attributes& part : parts) all.append_range(part);
    return all;
}

Attributes file_attributes() {
    return {{"version", text, {}, read_only | rare}, {"tiledversion", text, {}, read_only | rare}};
}

Attributes export_attributes() {
    return {{"export.target", file, "", rare, &export_setting}, {"export.format", text, "", rare, &export_setting}};
}

Attributes image_attributes(unsigned notes) {
    return {{"image", file, "", notes, &image, {}, "source"},
            {"transparentcolor", color, {}, 0, &image, {}, "trans"},
            {"imagewidth", whole, {}, read_only | rare, &image, {}, "width"},
            {"imageheight", whole, {}, read_only | rare, &image, {}, "height"},
            {"image.format", text, {}, read_only | rare, &image},
            {"image.data", text, {}, read_only | rare | bespoke}};
}

Attributes map_attributes() {
    const Attributes own{{"class", text, ""},
                         {"orientation", text, "orthogonal", required, {}, words_of(orientations)},
                         {"renderorder", text, "right-down", required, {}, words_of(render_orders)},
                         {"compressionlevel", whole, -1, json_always | rare},
                         {"width", whole, {}, required | read_only},
                         {"height", whole, {}, required | read_only},
                         {"tilewidth", whole, {}, required | positive},
                         {"tileheight", whole, {}, required | positive},
                         {"infinite", flag, false, required},
                         {"hexsidelength", whole, 0, required | natural},
                         {"staggeraxis", text, "y", required, {}, words_of(stagger_axes)},
                         {"staggerindex", text, "odd", required, {}, words_of(stagger_indexes)},
                         {"skewx", whole, 0},
                         {"skewy", whole, 0},
                         {"parallaxoriginx", real, 0},
                         {"parallaxoriginy", real, 0},
                         {"backgroundcolor", color},
                         {"nextlayerid", whole, {}, read_only | rare},
                         {"nextobjectid", whole, {}, read_only | rare},
                         {"chunksize.width", whole, block_side, required | rare | positive, &chunk_size},
                         {"chunksize.height", whole, block_side, required | rare | positive, &chunk_size}};
    return joined({file_attributes(), own, export_attributes()});
}

Attributes layer_attributes(const Attributes& own) {
    const Attributes first{{"id", whole, {}, read_only | rare},
                           {"name", text, "", json_always},
                           {"class", text, ""},
                           {"x", whole, 0, json_always | read_only | rare},
                           {"y", whole, 0, json_always | read_only | rare},
                           {"width", whole, {}, read_only | rare},
                           {"height", whole, {}, read_only | rare},
                           {"visible", flag, true, json_always},
                           {"locked", flag, false},
                           {"opacity", real, 1, json_always},
                           {"tintcolor", color},
                           {"offsetx", real, 0},
                           {"offsety", real, 0},
                           {"parallaxx", real, 1},
                           {"parallaxy", real, 1},
                           {"mode", text, "normal", 0, {}, words_of(blend_modes)}};
    return joined({first, own});
}

Attributes object_attributes() {
    return {{"id", whole, {}, required | rare | positive},
            {"template", file, ""},
            {"name", text, "", json_always},
            {"type", text, "", json_always},
            {"gid", whole, 0, natural},
            {"x", real, 0, required},
            {"y", real, 0, required},
            {"width", real, 0, json_always | natural},
            {"height", real, 0, json_always | natural},
            {"rotation", real, 0, json_always},
            {"opacity", real, 1},
            {"visible", flag, true, json_always},
            {"shape", text, "rectangle", bespoke, {}, "rectangle ellipse capsule point polygon polyline text"},
            {"text", text, {}, bespoke},
            {"text.fontfamily", text, "sans-serif", 0, &caption},
            {"text.pixelsize", whole, 16, positive, &caption},
            {"text.wrap", flag, false, 0, &caption},
            {"text.color", color, black, 0, &caption},
            {"text.bold", flag, false, 0, &caption},
            {"text.italic", flag, false, 0, &caption},
            {"text.underline", flag, false, 0, &caption},
            {"text.strikeout", flag, false, 0, &caption},
            {"text.kerning", flag, true, 0, &caption},
            {"text.halign", text, "left", 0, &caption, words_of(horizontal_alignments)},
            {"text.valign", text, "top", 0, &caption, words_of(vertical_alignments)}};
}

Attributes tileset_attributes() {
    const Attributes link{{"firstgid", whole, {}, read_only | rare}, {"source", file, {}, required | rare}};
    const Attributes own{{"name", text, "", required},
                         {"class", text, ""},
                         {"tilewidth", whole, {}, required | positive},
                         {"tileheight", whole, {}, required | positive},
                         {"spacing", whole, 0, json_always | natural},
                         {"margin", whole, 0, json_always | natural},
                         {"tilecount", whole, {}, read_only | rare},
                         {"columns", whole, {}, read_only | rare},
                         {"backgroundcolor", color},
                         {"objectalignment",
                          text,
                          "unspecified",
                          0,
                          {},
                          "unspecified topleft top topright left center right bottomleft bottom bottomright"},
                         {"tilerendersize", text, "tile", 0, {}, "tile grid"},
                         {"fillmode", text, "stretch", 0, {}, "stretch preserve-aspect-fit"},
                         {"tileoffset.x", whole, 0, required, &tile_offset},
                         {"tileoffset.y", whole, 0, required, &tile_offset},
                         {"grid.orientation", text, "orthogonal", required, &tile_grid, "orthogonal isometric"},
                         {"grid.width", whole, {}, positive, &tile_grid},
                         {"grid.height", whole, {}, positive, &tile_grid},
                         {"transformations.hflip", flag, false, required, &transformations},
                         {"transformations.vflip", flag, false, required, &transformations},
                         {"transformations.rotate", flag, false, required, &transformations},
                         {"transformations.preferuntransformed", flag, false, required, &transformations}};
    return joined({link, file_attributes(), own, export_attributes(), image_attributes(0)});
}

Attributes tile_attributes() {
    const Attributes own{{"id", whole, {}, read_only},
                         {"x", whole, 0, rare},
                         {"y", whole, 0, rare},
                         {"width", whole, {}, rare | positive},
                         {"height", whole, {}, rare | positive},
                         {"type", text, ""},
                         {"terrain", text, {}, numbers | rare},
                         {"probability", real, 1, natural},
                         {"animation", text, "", bespoke}};
    return joined({own, image_attributes(0)});
}

std::vector<Form> all() {
    const Attributes object_list{{"color", color},
                                 {"draworder", text, "topdown", json_always, {}, words_of(draw_orders)}};
    const Attributes repeats{{"repeatx", flag, false}, {"repeaty", flag, false}};
    const Attributes encoding{{"encoding", text, "csv", required | bespoke, &cell_data, "csv base64 xml"},
                              {"compression", text, "none", bespoke, &cell_data, "none zlib gzip zstd"}};
    const Attributes wang_color{{"name", text, "", required},
                                {"class", text, ""},
                                {"color", color, {}, required},
                                {"tile", whole, -1, required},
                                {"probability", real, 1, required | natural}};
    const Form::Children layers{&lists::layers, nullptr, true};
    return {
        {&kinds::object, "object", {}, "object", object_attributes()},
        {&kinds::point, "point", {}, {}, {{"x", real, 0, required}, {"y", real, 0, required}}},
        {&kinds::tile, "tile", {}, "tile", tile_attributes(), {{&lists::collision, &kinds::collision}}},
        {&kinds::shape, "object", {}, "object", object_attributes()},
        {&kinds::wang_tile,
         "wangtile",
         {},
         {},
         {{"tileid", whole, {}, read_only},
          {"wangid", text, {}, required | numbers},
          {"hflip", flag, false, rare},
          {"vflip", flag, false, rare},
          {"dflip", flag, false, rare}}},
        {&kinds::map, "map", "map", "map", map_attributes(), {{&lists::tilesets, &kinds::tileset, true}, layers}},
        {&kinds::tile_layer, "layer", "tilelayer", "layer", layer_attributes(encoding)},
        {&kinds::object_layer,
         "objectgroup",
         "objectgroup",
         "layer",
         layer_attributes(object_list),
         {{&lists::objects, &kinds::object, true}}},
        {&kinds::image_layer, "imagelayer", "imagelayer", "layer",
         layer_attributes(joined({repeats, image_attributes(json_always)}))},
        {&kinds::group, "group", "group", "layer", layer_attributes({}), {layers}},
        {&kinds::tileset,
         "tileset",
         "tileset",
         "tileset",
         tileset_attributes(),
         {{&lists::terrains, &kinds::terrain}, {&lists::tiles, &kinds::tile}, {&lists::wang_sets, &kinds::wang_set}}},
        {&kinds::collision,
         "objectgroup",
         "objectgroup",
         "layer",
         layer_attributes(object_list),
         {{&lists::objects, &kinds::shape, true}}},
        {&kinds::wang_set,
         "wangset",
         {},
         "wangset",
         {{"name", text, "", required},
          {"class", text, ""},
          {"type", text, "mixed", required, {}, words_of(wang_kinds)},
          {"tile", whole, -1, required}},
         {{&lists::wang_colors, &kinds::wang_color, true},
          {&lists::corner_colors, &kinds::corner_color},
          {&lists::edge_colors, &kinds::edge_color},
          {&lists::wang_tiles, &kinds::wang_tile, true}}},
        {&kinds::wang_color, "wangcolor", {}, "wangcolor", wang_color},
        {&kinds::corner_color, "wangcornercolor", {}, {}, wang_color},
        {&kinds::edge_color, "wangedgecolor", {}, {}, wang_color},
        {&kinds::terrain, "terrain", {}, "terrain", {{"name", text, "", required}, {"tile", whole, -1, required}}},
        {&kinds::object_template,
         "template",
         "template",
         {},
         {},
         {{&lists::template_tileset, &kinds::tileset}, {&lists::template_object, &kinds::object}}},
        {&kinds::world,
         "world",
         "world",
         "world",
         {{"onlyShowAdjacentMaps", flag, false, required}},
         {{&lists::world_maps, &kinds::room}, {&lists::world_patterns, &kinds::pattern}}},
        {&kinds::room,
         "map",
         {},
         {},
         {{"name", text, {}, required | bespoke},
          {copied_field, text, {}, read_only | rare | bespoke},
          {"fileName", file, {}, required},
          {"x", whole, 0, required},
          {"y", whole, 0, required},
          {"width", whole, {}, required | read_only},
          {"height", whole, {}, required | read_only}}},
        {&kinds::pattern,
         "pattern",
         {},
         {},
         {{"regexp", text, {}, required},
          {"multiplierX", whole, 1},
          {"multiplierY", whole, 1},
          {"offsetX", whole, 0},
          {"offsetY", whole, 0}}},
    };
}

}  // namespace

}  // namespace forms

const Form& form_of(const Kind& kind) {
    static const std::vector<Form> known = forms::all();
    const auto found = std::ranges::find(known, &kind, &Form::kind);
    if (found == known.end()) refuse("unsavable-edit", {}, "a Tiled file cannot hold this " + std::string(kind.name));
    return *found;
}

}  // namespace tw::tiled
