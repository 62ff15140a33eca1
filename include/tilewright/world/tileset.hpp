// A numbered set of tiles: their pictures, animations and meaning.
//
//     auto tiles = tw::Tileset::cut("ground", tw::Sheet::from_image("ground", image), {16, 16});
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/core/time.hpp>
#include <tilewright/world/object.hpp>
#include <tilewright/world/sheet.hpp>

namespace tw {

/// A rectangle of one of the tileset's sheets, and where it goes in the tile.
struct Piece {
    std::uint32_t sheet = 0;
    Rect source;
    Point at;

    friend bool operator==(const Piece&, const Piece&) = default;
};

/// In a cell, the picture's bottom left goes on the bottom left of the cell's box and then moves by `offset`.
struct TileArt {
    Size size;
    std::vector<Piece> pieces;  ///< Blended in order. With none the tile is clear.
    Point offset;

    friend bool operator==(const TileArt&, const TileArt&) = default;
};

struct Animation {
    struct Frame {
        std::uint32_t tile = 0;  ///< Its number in the same tileset. That tile's own animation is not followed.
        Time duration{};         ///< Zero holds the frame for ever.

        friend bool operator==(const Frame&, const Frame&) = default;
    };
    std::vector<Frame> frames;
    /// Whether a frame still shows at the very instant when its time is up, as in Tiled.
    bool ends_late = false;

    /// The index of the frame that shows at `time`. Needs at least one frame.
    std::size_t frame_at(Time time) const;
    /// Zero if the animation comes to rest.
    Time period() const;

    friend bool operator==(const Animation&, const Animation&) = default;
};

/// What only some tiles have.
struct TileDetails {
    std::string type;
    Properties properties;
    Animation animation;
    std::vector<Shape> collision;  ///< From the top left of the tile's picture.
    double probability = 1;

    friend bool operator==(const TileDetails&, const TileDetails&) = default;
};

/// Tiles labelled by the terrain at their corners and edges.
struct WangSet {
    enum class Kind { corner, edge, mixed };
    struct Terrain {
        std::string name;
        Color color;
        double probability = 1;

        friend bool operator==(const Terrain&, const Terrain&) = default;
    };
    /// Clockwise from the top edge. 0 is unset; n is `terrains[n - 1]`.
    using Labels = std::array<std::uint8_t, 8>;

    std::string name;
    Kind kind = Kind::corner;
    std::vector<Terrain> terrains;
    std::map<std::uint32_t, Labels> tiles;
    bool may_flip_x = false;  ///< Whether changed copies of its tiles may fill the gaps in the set.
    bool may_flip_y = false;
    bool may_turn = false;

    friend bool operator==(const WangSet&, const WangSet&) = default;
};

struct Tileset {
    /// Tiles 0 to columns x rows - 1, cut in reading order from the first sheet.
    struct Cutting {
        int columns = 0;
        int rows = 0;
        int margin = 0;
        int spacing = 0;

        friend bool operator==(const Cutting&, const Cutting&) = default;
    };
    /// How a tile is fitted to a cell of another size.
    enum class Fit { natural, stretch, keep_aspect };

    std::string name;
    std::optional<File> file;  ///< If the tileset is defined outside its map.
    Size tile_size;
    Point offset;  ///< Added to every tile's own.
    Fit fit = Fit::natural;
    /// How a picture fills a box that is not its own: that of the tile whose frame it is, or that of an object.
    Fit fill = Fit::natural;
    /// The diamond on which the author draws collision shapes, if not upright. `details` has them as they are seen.
    std::optional<Size> isometric_grid;
    std::vector<SheetPtr> sheets;
    Cutting cutting;
    std::map<std::uint32_t, TileArt> composed;  ///< Any other tiles. An entry here replaces a cut tile.
    std::map<std::uint32_t, TileDetails> details;
    std::vector<Traits> traits;  ///< By tile number. Tiles past its end have none.
    std::vector<WangSet> wang_sets;
    Properties properties;

    /// As many tiles as fit. The margin counts once.
    static Tileset cut(std::string name, SheetPtr sheet, Size tile_size, int margin = 0, int spacing = 0);

    /// One more than the highest tile number.
    std::uint32_t count() const;
    bool has(std::uint32_t tile) const;
    /// With the tileset's offset added. Nothing if there is no such tile.
    std::optional<TileArt> art(std::uint32_t tile) const;
    /// The tile's pieces put together. Empty if there is no such tile.
    Image picture(std::uint32_t tile) const;
    const TileDetails* details_of(std::uint32_t tile) const;
    Traits traits_of(std::uint32_t tile) const { return tile < traits.size() ? traits[tile] : Traits{}; }

    /// Appends a tile that shows a whole sheet, or a part of one, and gives its number.
    std::uint32_t add_tile(const SheetPtr& sheet, std::optional<Rect> source = {}, Point art_offset = {});
    /// The sheet's index, after appending it if need be.
    std::uint32_t sheet_index(const SheetPtr& sheet);
};

using TilesetPtr = std::shared_ptr<const Tileset>;

}  // namespace tw
