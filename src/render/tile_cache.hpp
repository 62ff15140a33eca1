// The stamps of a map's tiles, each made when it is first needed.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <tuple>
#include <vector>

#include <tilewright/render/stamp.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

/// What has been drawn so far that is not real art. Threads may share it.
class ArtLog {
public:
    /// After the sheet was drawn from.
    void note(const SheetPtr& sheet);
    void note_unknown(Tile tile);
    void note(Finding finding);
    Findings problems() const;

private:
    mutable std::mutex mutex_;
    std::set<SheetPtr> faulty_sheets_;
    std::set<std::uint32_t> unknown_tiles_;
    Findings others_;
};

/// All that makes the same tile look different from one layer to the next.
struct TileLook {
    Color tint = white;
    Size cell;  ///< Empty for placed tiles, which no cell holds.
    GridKind grid = GridKind::square;
    int shrink = 1;  ///< Pixels of the map to one pixel of the stamp.
    bool smoothing = true;

    friend bool operator==(const TileLook&, const TileLook&) = default;
};

struct TileStamp {
    Stamp stamp;
    Point offset;         ///< From the top left of the cell's box to that of the stamp's whole picture.
    bool covers = false;  ///< It is opaque and exactly fills the box.
    bool inside = false;  ///< It draws nothing outside the box.
    std::uint8_t pass = 0;
    std::uint8_t sort_rows = 0;
    const Animation* animation = nullptr;  ///< If set, the stamp is empty and one of `frames` is drawn.
    std::uint32_t first_id = 0;            ///< Of the animation's tileset.
    Size frame_size;                       ///< What its frames are scaled to; empty if none needs that.
};

/// A picture averaged over squares of `shrink` pixels, and where it then lies; `offset` is where it lay before.
std::pair<Image, Point> shrunk(const Image& image, Point offset, int shrink);

/// Threads may share it. Finding a tile that is ready takes no lock.
class TileCache {
public:
    TileCache(const Map& map, TileLook look, ArtLog& log);

    const TileLook& look() const { return look_; }

    /// What the tile shows at that time, and how the tile itself is ordered.
    struct Shown {
        const TileStamp* picture;
        const TileStamp* tile;
    };
    Shown at(Tile tile, Time time) {
        const TileStamp* own = find(tile, false);
        return {own->animation ? frame_of(*own, tile, time) : own, own};
    }

    /// One lookup for the commonest kind of tile: not flipped, not animated, of pass 0, and already made.
    struct Shortcut {
        std::span<const std::atomic<const TileStamp*>> by_id;
        /// The same for those that cover their cells. A ground's tiles are then listed without being looked at.
        const std::atomic<const Stamp*>* covering_by_id;

        const TileStamp* find(Tile tile) const {
            return tile.bits < by_id.size() ? by_id[tile.bits].load(std::memory_order_acquire) : nullptr;
        }
        const Stamp* find_covering(Tile tile) const {
            return tile.bits < by_id.size() ? covering_by_id[tile.bits].load(std::memory_order_acquire) : nullptr;
        }
    };
    Shortcut shortcut() const { return {plain_tiles_, covering_tiles_.data()}; }

    /// Visits every tile made so far, in an order that does not depend on threads.
    void for_each_made(const std::function<void(TileStamp&)>& visit);

private:
    static constexpr std::uint32_t page_size = 256;
    using Page = std::array<std::atomic<TileStamp*>, page_size>;
    /// One for each set of flips, and as many again for frames, which ignore their own animations.
    static constexpr std::size_t table_count = 32;
    using Table = std::atomic<Page*>;

    TileStamp* find(Tile tile, bool still) {
        const std::uint32_t id = std::min(tile.id(), unknown_id_);
        if (const Table* table = tables_[tile.bits >> 28 | (still ? 16 : 0)].load(std::memory_order_acquire))
            if (const Page* page = table[id / page_size].load(std::memory_order_acquire))
                if (TileStamp* ready = (*page)[id % page_size].load(std::memory_order_acquire);
                    ready && id < unknown_id_)
                    return ready;
        return make(tile, still);
    }
    const TileStamp* frame_of(const TileStamp& own, Tile tile, Time time);
    TileStamp* make(Tile tile, bool still);
    std::atomic<TileStamp*>& slot(Tile tile, bool still);

    const Map* map_;
    TileLook look_;
    ArtLog* log_;
    std::uint32_t unknown_id_;  ///< Stands for all ids beyond the last tileset.
    std::array<std::atomic<Table*>, table_count> tables_{};

    std::vector<std::atomic<const TileStamp*>> plain_tiles_;
    std::vector<std::atomic<const Stamp*>> covering_tiles_;

    std::mutex mutex_;
    std::deque<std::vector<Table>> own_tables_;
    std::deque<Page> own_pages_;
    std::map<std::pair<std::uint32_t, bool>, TileStamp> own_stamps_;
    std::map<std::tuple<std::uint32_t, int, int>, TileStamp> scaled_frames_;  ///< By tile, width and height.
};

}  // namespace tw
