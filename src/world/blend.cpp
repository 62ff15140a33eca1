#include <tilewright/world/blend.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/hash.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/flip.hpp>

namespace tw {

namespace blending {
namespace {

/// One kind of cell in the ground layer.
struct Material {
    Tile tile;
    std::uint32_t rank = 0;
    Animation animation;
    std::vector<Image> frames;  ///< One if it is still.
    SheetPtr faulty_sheet;      ///< Set if the pictures are stand-ins.

    const Image& at(Time time) const { return frames[animation.frames.empty() ? 0 : animation.frame_at(time)]; }
};

/// By a tile's bits. Shared with the sheets, which draw from them later.
using Materials = std::unordered_map<std::uint32_t, Material>;

/// What leaves at one side comes in at the other.
Image rolled(const Image& picture, Point shift) {
    Image result(picture.size());
    for (const int y : {shift.y, shift.y - picture.height()})
        for (const int x : {shift.x, shift.x - picture.width()}) result.paste(picture, picture.bounds(), {x, y});
    return result;
}

Material material_of(const Map& map, const Layer& layer, Tile tile, Point shift) {
    const Size cell = layer.cells()->grid.cell;
    Material material{.tile = tile};
    const std::optional<TileRef> found = map.find_tile(tile);
    if (const TileDetails* details = map.details_of(tile)) material.animation = details->animation;
    std::vector<std::uint32_t> numbers;
    numbers.reserve(material.animation.frames.size());
    for (const Animation::Frame& frame : material.animation.frames) numbers.push_back(frame.tile);
    if (numbers.empty()) numbers.push_back(found ? found->number : 0);

    for (const std::uint32_t number : numbers) {
        const std::optional<TileArt> art = found ? found->tileset->art(number) : std::nullopt;
        const Image picture = art ? flipped(found->tileset->picture(number), tile.flips()) : Image();
        if (picture.size() != cell)
            refuse("blend-texture", {},
                   fmt::format(R"(tile {} of layer "{}" has no picture of the cell's size, {}x{})",
                               rules_of(*layer.cells()).spell(tile.id()), layer.name, cell.width, cell.height),
                   "Only a layer of textures that each fill one cell can be blended.");
        material.frames.push_back(rolled(picture, shift));
        for (const Piece& piece : art->pieces)
            if (const SheetPtr& sheet = found->tileset->sheets[piece.sheet]; sheet->has_shown_problem())
                material.faulty_sheet = sheet;
    }
    return material;
}

/// A rank does not depend on which other tiles are in use, so an edit changes only its surroundings.
std::uint32_t rank_of(Tile tile, const std::vector<std::uint32_t>& order) {
    const auto listed_at = std::ranges::find(order, tile.id());
    const auto place = static_cast<std::uint32_t>(listed_at - order.begin());
    return (listed_at == order.end() ? tile.id() : limits::tile_ids + place) << 4 | tile.flips() >> 28;
}

Materials materials_of(const Map& map, const Layer& layer, const BlendOptions& options, Point shift) {
    const CellLayer& cells = *layer.cells();
    if (cells.grid.kind != GridKind::square)
        refuse("blend-grid", {},
               fmt::format(R"(layer "{}" is not on a square grid, so it cannot be blended)", layer.name));
    std::vector<std::uint32_t> order;
    for (const std::string& text : options.order) {
        const std::optional<std::uint32_t> id = rules_of(cells).parse(text);
        if (!id) refuse("blend-order", {}, fmt::format(R"("{}" is no tile of layer "{}")", text, layer.name));
        order.push_back(*id);
    }

    Materials materials;
    Tile last;
    cells.tiles.for_each([&](Cell, Tile tile) {
        if (std::exchange(last, tile) == tile || tile.empty() || materials.contains(tile.bits)) return;
        materials.emplace(tile.bits, material_of(map, layer, tile, shift)).first->second.rank = rank_of(tile, order);
    });
    return materials;
}

/// All the layers of the ground's name, since each room may have its own.
std::vector<LayerId> ground_layers(const Map& map, const BlendOptions& options) {
    const auto has_tiles = [](const Layer& layer) { return layer.cells() && !layer.cells()->tiles.extent().empty(); };
    const auto lowest = std::ranges::find_if(
        map.layers, [&](const Layer& layer) { return has_tiles(layer) && appearance_of(map, layer).visible; });
    std::string name = lowest == map.layers.end() ? "" : lowest->name;
    if (options.layer) name = map.layer(require(map.find_layer(*options.layer)))->name;

    std::vector<LayerId> ids;
    for (const Layer& layer : map.layers)
        if (layer.name == name && has_tiles(layer)) ids.push_back(layer.id);
    if (ids.empty()) refuse("blend-layer", {}, "there is no layer of tiles to blend");
    return ids;
}

/// Gives each meeting of four tiles a transition tile, and each of those a sheet that is drawn on demand.
class Transitions {
public:
    using Corners = std::array<Tile, 4>;

    Transitions(Materials materials, Size cell, const BlendStyle& style, std::uint32_t first_id)
        : style_(style), first_id_(first_id), tileset_{.name = "transitions", .tile_size = cell} {
        materials[0] = {.frames = {Image(cell)}};
        materials_ = std::make_shared<const Materials>(std::move(materials));
    }

    Tile tile_for(const Corners& corners, Cell at) {
        if (corners == Corners{}) return {};
        if (corners != last_corners_) {
            const auto [entry, added] = known_.try_emplace(corners);
            if (added) entry->second = add_variants(corners);
            last_corners_ = corners;
            last_ = entry->second;
        }
        return {first_id_ + last_.first + pick(hash_cell(at, style_.seed), last_.count)};
    }

    Tileset finish() && {
        tileset_.traits.assign(tileset_.count(), {.see_through = true});
        return std::move(tileset_);
    }

private:
    struct Variants {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    struct CornersHash {
        std::size_t operator()(const Corners& corners) const noexcept {
            std::size_t hash = 0;
            for (const Tile tile : corners) hash = hash * 0x9e3779b1U + tile.bits;
            return hash;
        }
    };
    using Meeting = std::array<const Material*, 4>;

    Variants add_variants(const Corners& corners) {
        Meeting meeting{};
        std::ranges::transform(corners, meeting.begin(),
                               [&](Tile tile) { return &materials_->at(tile.empty() ? 0 : tile.bits); });
        const Variants variants{
            tileset_.count(), blend_variants({meeting[0]->rank, meeting[1]->rank, meeting[2]->rank, meeting[3]->rank})};
        for (std::uint32_t variant = 0; variant < variants.count; ++variant) add_picture(meeting, variant, {});

        // Where several animations meet, the one with the most frames sets the pace.
        const Animation& pace = (*std::ranges::max_element(meeting, {}, [](const Material* m) {
                                    return m->animation.frames.size();
                                }))->animation;
        for (std::uint32_t variant = 0; variant < variants.count && !pace.frames.empty(); ++variant) {
            Animation animation = pace;
            Time start{};
            for (Animation::Frame& frame : animation.frames) {
                frame.tile = add_picture(meeting, variant, start + Time{1});
                start += frame.duration;
            }
            tileset_.details[variants.first + variant].animation = std::move(animation);
        }
        return variants;
    }

    std::uint32_t add_picture(const Meeting& meeting, std::uint32_t variant, Time time) {
        const std::uint32_t number = tileset_.count();
        const Size size = tileset_.tile_size;
        if (number >= most_tiles || (number + 1) * size.area() > limits::image_pixels ||
            first_id_ + number >= limits::tile_ids)
            refuse("too-large", {}, fmt::format("blending would take more than {} transition tiles", number),
                   "Blend a layer of a few plain textures, not one that already has its own edges.");

        Sheet::Source source{.name = "transition", .size = size};
        source.decode = [owner = materials_, meeting, variant, time, style = style_] -> Result<Image> {
            CornerGrounds grounds;
            std::ranges::transform(meeting, grounds.begin(),
                                   [&](const Material* m) { return CornerGround{&m->at(time), m->rank}; });
            return blend_corners(grounds, style, variant);
        };
        for (const Material* material : meeting) {
            if (!material->faulty_sheet) continue;
            source.name = material->faulty_sheet->name();
            source.problem = material->faulty_sheet->problem();
        }
        tileset_.sheets.push_back(Sheet::make(std::move(source)));
        tileset_.composed[number] = {.size = size, .pieces = {{.sheet = number, .source = Rect::at({}, size)}}};
        return number;
    }

    static constexpr std::uint32_t most_tiles = 1U << 18;

    std::shared_ptr<const Materials> materials_;
    BlendStyle style_;
    std::uint32_t first_id_;
    Tileset tileset_;
    std::unordered_map<Corners, Variants, CornersHash> known_;
    Corners last_corners_{};
    Variants last_;
};

/// The ground goes on unchanged beyond the edge of a layer that has one.
void read_ground_row(const CellLayer& ground, Cell start, std::span<Tile> row) {
    const CellRect bounds = ground.bounds;
    if (ground.endless) {
        ground.tiles.read_row(start, row);
        return;
    }
    const int y = std::clamp(start.y, bounds.y, bounds.bottom() - 1);
    ground.tiles.read_row({start.x, y}, row);
    if (start.x < bounds.x) row.front() = row[1];
    if (start.x + std::ssize(row) > bounds.right()) row.back() = row[row.size() - 2];
}

/// Transition x,y lies between the ground's cells x-1,y-1 and x,y.
CellStore<Tile> transition_cells(const CellLayer& ground, Transitions& transitions) {
    CellStore<Tile> result;
    std::vector<Tile> above;
    std::vector<Tile> below;
    std::vector<Tile> row;
    for (const CellRect chunk : ground.tiles.chunks()) {
        const CellRect area = ground.endless ? chunk : chunk.intersected(ground.bounds);
        if (area.empty()) continue;
        above.resize(area.width + 2);
        below.resize(area.width + 2);
        row.resize(area.width + 1);
        read_ground_row(ground, area.origin() - Cell{1, 1}, below);
        for (int y = area.y; y <= area.bottom(); ++y) {
            above.swap(below);
            read_ground_row(ground, {area.x - 1, y}, below);
            for (int x = 0; x <= area.width; ++x)
                row[x] = transitions.tile_for({above[x], above[x + 1], below[x], below[x + 1]}, {area.x + x, y});
            result.write_row({area.x, y}, row);
        }
    }
    return result;
}

void blend_layer(Map& map, LayerId id, const BlendOptions& options) {
    Layer& layer = *map.layer(id);
    const CellLayer& ground = *layer.cells();
    const Point half{ground.grid.cell.width / 2, ground.grid.cell.height / 2};
    Transitions transitions(materials_of(map, layer, options, half), ground.grid.cell, options.style, map.id_count());

    CellLayer cells{.grid = ground.grid,
                    .bounds = {ground.bounds.x, ground.bounds.y, ground.bounds.width + 1, ground.bounds.height + 1},
                    .endless = ground.endless,
                    .authored = Authored::nothing,
                    .tiles = transition_cells(ground, transitions)};
    cells.grid.origin -= half;
    std::optional<Rect> clip = layer.clip;
    if (!ground.endless && layer.scroll.period == Point{} && layer.scroll.parallax == Vec2{1, 1}) {
        const Rect own = ground.grid.canvas(ground.bounds).moved(rounded(appearance_of(map, layer).offset));
        clip = clip.value_or(own).intersected(own);
    }
    Layer blended{
        .id = map.next_layer_id++,
        .name = layer.name + " (blended)",
        .content = std::move(cells),
        .role = layer.role,
        .parent = id,
        .blend = layer.blend,
        .scroll = {.anchor = layer.scroll.anchor, .origin = layer.scroll.origin, .period = layer.scroll.period},
        .clip = clip,
        .pass = layer.pass,
        .rooms = layer.rooms};
    layer.clip = Rect{};
    map.layers.insert(std::ranges::find(map.layers, id, &Layer::id) + 1, std::move(blended));
    map.add_tileset(std::move(transitions).finish());
}

}  // namespace
}  // namespace blending

Result<> blend_ground(Map& map, const BlendOptions& options) {
    return attempt([&] {
        Map blended = map;
        for (const LayerId id : blending::ground_layers(map, options)) blending::blend_layer(blended, id, options);
        map = std::move(blended);
    });
}

Result<std::vector<GroundTexture>> ground_textures(const Map& map, const BlendOptions& options) {
    return attempt([&] {
        std::map<std::uint32_t, GroundTexture> by_rank;
        for (const LayerId id : blending::ground_layers(map, options)) {
            const Layer& layer = *map.layer(id);
            for (const auto& [bits, material] : blending::materials_of(map, layer, options, {})) {
                if (material.faulty_sheet) throw Refusal(*material.faulty_sheet->problem());
                const TileDetails* details = map.details_of(material.tile);
                const bool named = details && !details->type.empty();
                by_rank[material.rank] = {named ? details->type : rules_of(*layer.cells()).spell(bits),
                                          material.frames.front()};
            }
        }
        std::vector<GroundTexture> textures;
        textures.reserve(by_rank.size());
        for (auto& [rank, texture] : by_rank) textures.push_back(std::move(texture));
        return textures;
    });
}

}  // namespace tw
