#include "wang_art.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/parallel.hpp>
#include <tilewright/formats/rpgmaker.hpp>
#include <tilewright/world/flip.hpp>
#include <tilewright/world/wang_rules.hpp>

namespace tw::workshop {

namespace {

WangLabels labels_for(Around outline, WangSet::Kind kind, std::uint8_t terrain, std::uint8_t backing) {
    WangLabels labels{};
    for (std::size_t place = 0; place < labels.size(); ++place)
        if (wang_places(kind) >> place & 1) labels[place] = outline >> place & 1 ? terrain : backing;
    return labels;
}

/// The label that shares the most tiles with the terrain.
std::uint8_t backing_of(const WangSet& set, std::uint8_t terrain) {
    std::array<int, 256> shared{};
    for (const auto& [number, labels] : set.tiles) {
        std::set<std::uint8_t> present;
        for (std::size_t place = 0; place < labels.size(); ++place)
            if (wang_places(set.kind) >> place & 1) present.insert(labels[place]);
        if (present.erase(terrain) > 0 && present.size() == 1) ++shared[*present.begin()];
    }
    return static_cast<std::uint8_t>(std::ranges::max_element(shared) - shared.begin());
}

class WangReader {
public:
    WangReader(const TilesetPtr& tileset, const WangSet& set)
        : tileset_(tileset), set_(&set), table_(wang_table({1, tileset}, set, GridKind::square)) {}

    const WangTable& table() const { return table_; }

    TerrainArt read(std::uint8_t terrain) const {
        const std::uint8_t backing = backing_of(*set_, terrain);
        const std::string& name = set_->terrains[terrain - 1].name;
        TerrainArt art{.name = name.empty() ? set_->name : name,
                       .tile = tileset_->tile_size,
                       .is_corner_set = set_->kind == WangSet::Kind::corner};
        for (const Around outline : outlines())
            if ((outline & wang_places(set_->kind)) != alone)
                add_tiles(art, outline, labels_for(outline, set_->kind, terrain, backing));
        add_lone_tiles(art);
        if (const WangLabels plain = labels_for(alone, set_->kind, terrain, backing);
            backing != 0 && table_.has(plain)) {
            TerrainArt around;
            add_tiles(around, alone, plain);
            art.backing = around.usual(alone);
        }
        return art;
    }

private:
    Image picture(Tile tile) const {
        return resized(flipped(tileset_->picture(tile.id() - 1), tile.flips()), tileset_->tile_size);
    }

    void add_tiles(TerrainArt& art, Around outline, const WangLabels& labels) const {
        // A float drops the noise of the table's sums, so that equal odds give equal weights.
        for (const WangTile& tile : table_.tiles_with(labels))
            art.add(outline, picture({tile.tile}), static_cast<float>(tile.weight));
    }

    /// The set's own tile for a cell that joins nothing, or else one made of the four outer corners.
    void add_lone_tiles(TerrainArt& art) const {
        const std::string marker = lone_class(set_->name);
        for (const auto& [number, details] : tileset_->details)
            if (details.type == marker && tileset_->has(number))
                art.add(alone, picture({number + 1}), std::max(details.probability, 0.001));
        constexpr std::array<Around, 4> outer_corners{0b00011100, 0b01110000, 0b00000111, 0b11000001};
        if (!art.cases.contains(alone)) {
            if (!std::ranges::all_of(outer_corners, [&](Around corner) { return art.cases.contains(corner); })) return;
            Image lone(art.tile);
            for (int quarter = 0; quarter < 4; ++quarter) {
                // A corner set draws its border through the middle of a tile, so the terrain is in the far quarter.
                const Rect from = quarter_of(art.tile, set_->kind == WangSet::Kind::corner ? 3 - quarter : quarter);
                lone.paste(art.usual(outer_corners[quarter]), from, quarter_of(art.tile, quarter).origin());
            }
            art.add(alone, std::move(lone));
        }
        for (const Around outline : outlines())
            if ((outline & wang_places(set_->kind)) == alone) art.cases.try_emplace(outline, art.cases.at(alone));
    }

    TilesetPtr tileset_;
    const WangSet* set_;
    WangTable table_;
};

void add_wang_set(Tileset& tileset, const LaidOutSheet& sheet, int first_row) {
    const bool shares_tiles = sheet.layout.size.area() < std::ssize(outlines());
    WangSet set{.name = sheet.name,
                .kind = shares_tiles ? WangSet::Kind::corner : WangSet::Kind::mixed,
                .terrains = {{.name = sheet.name, .color = average_color(sheet.image)}}};
    for (const Around outline : outlines()) {
        const std::vector<Cell>& cells = sheet.layout.cells_for(outline);
        for (const Cell cell : cells) {
            const auto number = static_cast<std::uint32_t>((first_row + cell.y) * tileset.cutting.columns + cell.x);
            set.tiles[number] = labels_for(outline, set.kind, 1, 0);
            if (!sheet.later_frames.empty()) {
                std::vector<Animation::Frame>& frames = tileset.details[number].animation.frames;
                frames.clear();
                for (const int frame : sheet.frame_order)
                    frames.push_back({number + frame * sheet.layout.size.width, rpg::water_frame_time});
            }
            if (const auto odds = std::ranges::count(cells, cell); odds > 1)
                tileset.details[number].probability = static_cast<double>(odds);
            // A corner set that is drawn on the points between cells has no such tile, and its place is left clear.
            if (outline == alone && !(shares_tiles && is_clear(cell_of(sheet.image, cell, tileset.tile_size))))
                tileset.details[number].type = lone_class(sheet.name);
        }
    }
    tileset.wang_sets.push_back(std::move(set));
}

}  // namespace

std::vector<TerrainArt> art_from_wang_set(const TilesetPtr& tileset, const WangSet& set, Losses& losses) {
    const WangReader reader(tileset, set);
    std::vector<TerrainArt> terrains;
    for (const std::uint8_t terrain : reader.table().terrains()) {
        if (terrain == 0 || terrain == reader.table().backing()) continue;
        if (TerrainArt art = reader.read(terrain); !art.cases.empty()) terrains.push_back(std::move(art));
    }
    if (set.kind == WangSet::Kind::corner)
        losses.add(Severity::warning,
                   "a corner set has no tiles for parts that are one cell thin, so they show as lone tiles", set.name);
    if (terrains.size() > 2 && !reader.table().backing())
        losses.add(Severity::warning, "each terrain keeps its border with one other terrain only", set.name);
    const auto has_more = [&](const auto& entry) {
        const TileDetails* details = tileset->details_of(entry.first);
        return details &&
               (!details->animation.frames.empty() || !details->collision.empty() || !details->properties.empty());
    };
    if (std::ranges::any_of(set.tiles, has_more))
        losses.add(Severity::warning, "the tiles' animations, collision shapes and properties are left out", set.name);
    return terrains;
}

Tileset wang_tileset(std::string name, const std::vector<LaidOutSheet>& sheets, Size tile) {
    Size size;
    for (const LaidOutSheet& sheet : sheets)
        size = {std::max(size.width, sheet.image.width() * static_cast<int>(sheet.later_frames.size() + 1)),
                size.height + sheet.layout.size.height * tile.height};
    Image image(size);
    std::vector<int> first_rows;
    int row = 0;
    for (const LaidOutSheet& sheet : sheets) {
        image.paste(sheet.image, sheet.image.bounds(), {0, row * tile.height});
        Point at{0, row * tile.height};
        for (const Image& frame : sheet.later_frames) {
            at.x += frame.width();
            image.paste(frame, frame.bounds(), at);
        }
        first_rows.push_back(std::exchange(row, row + sheet.layout.size.height));
    }
    SheetPtr whole = Sheet::from_image(name, std::move(image));
    Tileset tileset = Tileset::cut(std::move(name), std::move(whole), tile);
    for (std::size_t i = 0; i < sheets.size(); ++i) add_wang_set(tileset, sheets[i], first_rows[i]);
    return tileset;
}

Tileset blend_tileset(std::string name, const std::vector<GroundTexture>& textures, const BlendStyle& style) {
    struct Meeting {
        std::array<std::uint32_t, 4> ranks;
        std::uint32_t variant;
    };
    const auto count = static_cast<std::uint32_t>(textures.size());
    const Size tile = textures.front().image.size();
    constexpr double most_tiles = 1 << 17;
    if (const double tiles = std::pow(count, 4) + 20.0 * count * count;
        tiles > most_tiles || tiles * static_cast<double>(tile.area()) > limits::image_pixels)
        refuse("too-large", {},
               fmt::format("{} textures of {}x{} pixels meet in too many ways for one sheet", count, tile.width,
                           tile.height),
               "Export fewer textures at a time, or smaller ones.");

    // The plain tiles come first, and then the transitions between two textures, which are the ones in common use.
    std::vector<Meeting> meetings;
    for (std::uint32_t n = 0; n < count * count * count * count; ++n) {
        const std::array ranks{n / count / count / count, n / count / count % count, n / count % count, n % count};
        for (std::uint32_t variant = 0; variant < blend_variants(ranks); ++variant)
            meetings.push_back({ranks, variant});
    }
    std::ranges::sort(meetings, {}, [](const Meeting& meeting) {
        std::uint32_t present = 0;
        for (const std::uint32_t rank : meeting.ranks) present |= 1U << rank;
        return std::tuple(std::popcount(present), present, meeting.ranks, meeting.variant);
    });

    const auto total = static_cast<int>(meetings.size());
    const int columns = static_cast<int>(std::ceil(std::sqrt(total)));
    Image image({columns * tile.width, ceil_div(total, columns) * tile.height});
    parallel_for(meetings.size(), [&](std::size_t index) {
        CornerGrounds grounds;
        std::ranges::transform(meetings[index].ranks, grounds.begin(),
                               [&](std::uint32_t rank) { return CornerGround{&textures[rank].image, rank}; });
        const auto number = static_cast<int>(index);
        image.paste(blend_corners(grounds, style, meetings[index].variant), Rect::at({}, tile),
                    {number % columns * tile.width, number / columns * tile.height});
    });

    WangSet set{.name = name};
    for (const GroundTexture& texture : textures) set.terrains.push_back({texture.name, average_color(texture.image)});
    for (int number = 0; number < total; ++number) {
        const auto label = [&](int corner) { return static_cast<std::uint8_t>(meetings[number].ranks[corner] + 1); };
        set.tiles[number] = {0, label(1), 0, label(3), 0, label(2), 0, label(0)};
    }
    SheetPtr sheet = Sheet::from_image(name, std::move(image));
    Tileset tileset = Tileset::cut(std::move(name), std::move(sheet), tile);
    tileset.wang_sets.push_back(std::move(set));
    return tileset;
}

}  // namespace tw::workshop
