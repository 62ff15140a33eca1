#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/formats/digit_map.hpp>
#include <tilewright/world/flip.hpp>
#include <tilewright/world/piles.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "digit_text.hpp"
#include "pictures.hpp"

namespace tw::digit_map {

namespace {

/// The bits of the tiles that a cell shows, back to front.
using Stack = std::vector<std::uint32_t>;

/// One layer of the digit map, before its pictures get their numbers.
class FlatLayer {
public:
    explicit FlatLayer(const Layer& source) : name_(source.name) {}

    const std::string& name() const { return name_; }

    bool has_gaps(Size size) const {
        std::int64_t filled = 0;
        cells_.for_each([&](Cell, std::uint32_t) { ++filled; });
        return filled < size.area();
    }

    void put(Cell cell, Tile tile) {
        const std::uint32_t below = cells_.at(cell);
        const auto [entry, is_new] = index_of_.try_emplace({below, tile.bits}, stacks_.size());
        if (is_new) {
            stacks_.push_back(stacks_[below]);
            stacks_.back().push_back(tile.bits);
        }
        cells_.set(cell, entry->second);
    }

    /// Gives the values, and the stack that each one stands for.
    std::pair<Values, std::map<std::uint32_t, Stack>> numbered(const Map& map, Size size, bool first_layer) const {
        std::set<std::uint32_t> used;
        cells_.for_each([&](Cell, std::uint32_t index) { used.insert(index); });
        if (used.size() > highest_value)
            refuse("cannot-save", {},
                   fmt::format("layer \"{}\" shows {} different tiles; a digit map holds at most {}", name_,
                               used.size(), highest_value));
        // 0 can be a picture only on a first layer without gaps.
        const std::vector<std::uint32_t> values = values_for(map, used, first_layer && !has_gaps(size) ? 0 : 1);
        std::map<std::uint32_t, Stack> pictures;
        // Erasing writes 0, and a picture 0 left by an earlier export would set the size of the cells.
        if (first_layer) pictures[0] = {};
        for (const std::uint32_t index : used) pictures[values[index]] = stacks_[index];
        Values cells;
        cells_.for_each([&](Cell cell, std::uint32_t index) { cells.set(cell, values[index]); });
        return {std::move(cells), std::move(pictures)};
    }

private:
    /// By stack: the tile's number in its tileset if all of those fit, or else its id, or else a running count.
    std::vector<std::uint32_t> values_for(const Map& map, const std::set<std::uint32_t>& used,
                                          std::uint32_t least) const {
        std::vector<std::uint32_t> values(stacks_.size());
        const auto assign = [&](auto number_of) {
            std::set<std::uint32_t> taken;
            return std::ranges::all_of(used, [&](std::uint32_t index) {
                const std::uint32_t value = values[index] = number_of(Tile{stacks_[index].back()});
                return value >= least && value <= highest_value && taken.insert(value).second;
            });
        };
        if (assign([&](Tile tile) { return map.find_tile(tile).value_or(TileRef{}).number; })) return values;
        if (assign([](Tile tile) { return tile.id(); })) return values;
        for (const std::uint32_t index : used) values[index] = least++;
        return values;
    }

    std::string name_;
    Values cells_;  ///< Indexes of stacks.
    std::vector<Stack> stacks_{Stack{}};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> index_of_;
};

class Writer {
public:
    Writer(const Map& map, std::string path) : map_(&map), path_(std::move(path)), area_(map.cells) {
        for (const Layer& layer : map.layers)
            if (layer.cells() && layer.cells()->endless) area_ = area_.united(layer.cells()->tiles.used_bounds());
        for (const Layer& layer : map.layers) add(layer);
        if (layers_.empty() || area_.empty())
            refuse("cannot-save", {path_}, "the map shows no layer of tiles that a digit map could hold");
        if (area_.size().area() * std::ssize(layers_) > limits::map_cells)
            refuse("too-large", {path_}, "the map has too many cells for a digit map, which stores the empty ones too");
        if (map.grid.kind != GridKind::square) lose("the shape of the grid, whose cells become squares");
        if (!map.rooms.empty()) lose("rooms");
        if (!map.properties.empty()) lose("the map's properties");
        if (map.movement != Movement{}) lose("the rules of movement");
        if (map.background.a != 0) lose("the background colour");
    }

    Converted write(SaveOptions options) {
        const PathParts path = split_path(path_);
        const std::string root = path.stem + std::string(own_folders_suffix);
        std::vector<Values> values;
        std::vector<std::string> folders;
        std::vector<Companion> pictures;
        for (const FlatLayer& layer : layers_) {
            const bool first_layer = values.empty();
            auto [cells, stacks] = layer.numbered(*map_, area_.size(), first_layer);
            if (first_layer && map_->movement.rule == PassageRule::any_blocks && layer.has_gaps(area_.size()))
                lose("open passage through the empty cells of its first layer");
            values.push_back(std::move(cells));
            folders.push_back(folder_name(values.size(), layer.name()));
            // A folder without pictures would not count as a layer.
            if (stacks.empty()) stacks[0] = {};
            for (const auto& [value, stack] : stacks)
                pictures.push_back({fmt::format("{}/{}/{}.png", root, folders.back(), value),
                                    encode_png(picture_of(stack, value, first_layer))});
        }
        require_no_other_layers(path.folder + root, folders);

        std::vector<const Values*> layers(values.size());
        std::ranges::transform(values, layers.begin(), [](const Values& cells) { return &cells; });
        options.inputs.append_range(sources_of(*map_));
        Converted result{
            require(write_with_companions(path_, DigitText().encode(area_.size(), layers), pictures, options)),
            sheet_problems({sheets_.begin(), sheets_.end()})};
        result.losses.append_range(losses_.findings(path_));
        return result;
    }

private:
    void lose(const std::string& what, const Layer& layer = {}) {
        losses_.add(Severity::warning, "a digit map cannot hold " + what, layer.name);
    }

    void add(const Layer& layer) {
        if (std::holds_alternative<GroupLayer>(layer.content)) return;
        const CellLayer* cells = layer.cells();
        const auto* placed = std::get_if<PlacedLayer>(&layer.content);
        const Appearance look = appearance_of(*map_, layer);
        if (layer.objects()) {
            if (!layer.objects()->objects.empty()) lose("objects", layer);
        } else if ((!cells && !placed) || layer.role != LayerRole::tiles) {
            lose("backdrops and decorations", layer);
        } else if (!look.visible) {
            lose("hidden layers", layer);
        } else if (cells && cells->grid.cell != map_->grid.cell) {
            lose("layers with another cell size", layer);
        } else {
            if (look.tint != white || layer.blend != BlendMode::normal) lose("opacity, tint and blend modes", layer);
            if (look.scroll != Scroll{}) lose("scrolling and parallax", layer);
            if (!layer.properties.empty()) lose("the properties of layers", layer);
            if (cells && cells->piles) add_placed(layer, unpiled(*cells), look.offset);
            if (cells && !cells->piles) add_cells(layer, *cells, look.offset);
            if (placed) add_placed(layer, *placed, look.offset);
        }
    }

    /// The layers that a map's rooms each have under one name become one.
    FlatLayer& flat_for(const Layer& layer) {
        const auto found = std::ranges::find(layers_, layer.name, &FlatLayer::name);
        return found != layers_.end() && !layer.rooms.empty() ? *found : layers_.emplace_back(layer);
    }

    void add_cells(const Layer& layer, const CellLayer& cells, Vec2 offset) {
        if (cells.tiles.extent().empty() && cells.authored != Authored::tiles) {
            if (!cells.values.extent().empty()) lose("values that have no picture", layer);
            return;
        }
        if (offset != Vec2{} || cells.grid.origin != map_->grid.origin) lose("offsets", layer);
        FlatLayer& flat = flat_for(layer);
        cells.tiles.for_each([&](Cell cell, Tile tile) {
            if (area_.contains(cell) && !tile.empty()) flat.put(cell - area_.origin(), tile);
        });
    }

    void add_placed(const Layer& layer, const PlacedLayer& placed, Vec2 offset) {
        if (placed.tiles.empty()) return;
        FlatLayer& flat = flat_for(layer);
        for (const auto& [tile, pose, tint] : placed.tiles) {
            const Vec2 corner = pose.position - pose.pivot + offset;
            if (layer.clip && !layer.clip->contains(floored(corner))) continue;
            const Cell cell =
                map_->grid.cell_at(corner + Vec2{map_->grid.cell.width / 2.0, map_->grid.cell.height / 2.0});
            if (corner != to_vec2(map_->grid.box(cell).origin()) || pose.scale != Vec2{1, 1} || pose.rotation != 0 ||
                tint != white)
                lose("the exact place, scale and tint of tiles that leave the grid", layer);
            if (area_.contains(cell) && !tile.empty()) flat.put(cell - area_.origin(), tile);
        }
    }

    /// The first layer's pictures give the cell size, so only those above it may be larger.
    Image picture_of(const Stack& stack, std::uint32_t value, bool first_layer) {
        std::vector<Image> parts;
        Size size = map_->grid.cell;
        for (const std::uint32_t bits : stack) {
            const Image& part = parts.emplace_back(tile_picture({bits}, usual_traits(value, first_layer)));
            const Size both{std::max(size.width, part.width()), std::max(size.height, part.height())};
            if (first_layer && both != size) lose("tiles on the first layer that are larger than a cell");
            if (!first_layer) size = both;
        }
        Image picture(size);
        for (const Image& part : parts) picture.draw(part, part.bounds(), {0, size.height - part.height()});
        return picture;
    }

    Image tile_picture(Tile tile, const Traits& implied) {
        const std::optional<TileRef> found = map_->find_tile(tile);
        const std::optional<TileArt> art = found ? found->tileset->art(found->number) : std::nullopt;
        if (!art) {
            lose("tiles that no tileset has");
            return {};
        }
        for (const Piece& piece : art->pieces) sheets_.insert(found->tileset->sheets[piece.sheet]);
        if (art->offset != Point{}) lose("the offsets of tiles");
        if (const Traits traits = map_->traits_of(tile); traits != implied && traits != Traits{})
            lose("passage, flags and drawing order of tiles");
        if (!found->tileset->wang_sets.empty()) lose("terrain sets");
        if (!found->tileset->properties.empty()) lose("the properties of tilesets");
        if (const TileDetails* details = map_->details_of(tile)) {
            if (!details->animation.frames.empty()) lose("animations");
            if (!details->collision.empty()) lose("collision shapes");
            if (!details->properties.empty()) lose("the properties of tiles");
        }
        return flipped(found->tileset->picture(found->number), tile.flips());
    }

    /// Numbered so that the folders sort in the layers' order. A layer that came from such a folder has its number.
    std::string folder_name(std::size_t number, std::string_view name) const {
        const std::string prefix = fmt::format("{:0{}}-", number, std::to_string(layers_.size()).size());
        return prefix + file_word(name.substr(name.starts_with(prefix) ? prefix.size() : 0));
    }

    void require_no_other_layers(const std::string& root, const std::vector<std::string>& folders) const {
        const Result<File> present = File::open(root);
        for (const File& entry : present ? present->children() : std::vector<File>{})
            if (entry.is_folder() && !std::ranges::contains(folders, entry.name()))
                refuse("file-in-the-way", {entry.display()},
                       fmt::format("this folder would be taken for a layer of {}", path_),
                       "Choose another name for the output, or move the folder away.");
    }

    const Map* map_;
    std::string path_;
    CellRect area_;
    std::vector<FlatLayer> layers_;
    std::set<SheetPtr> sheets_;
    Losses losses_{"not-converted"};
};

}  // namespace

}  // namespace tw::digit_map

namespace tw {

Result<Converted> write_digit_map(const Map& map, const std::string& path, SaveOptions options) {
    return attempt([&] { return digit_map::Writer(map, path).write(std::move(options)); });
}

}  // namespace tw
