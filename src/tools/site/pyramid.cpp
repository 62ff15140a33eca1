// The tiles form a tree that is walked depth first. Each is halved into its parent while it is still in the cache, so
// the map is drawn once, and only one tile for each level and thread is ever held.
#include "pyramid.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <mutex>
#include <vector>

#include <fmt/format.h>

#include <tilewright/core/digest.hpp>
#include <tilewright/core/hash.hpp>
#include <tilewright/render/workload.hpp>

#include "halving.hpp"
#include "tile_encoder.hpp"

namespace tw::site {

namespace {

constexpr int half_side = tile_side / 2;
/// A branch of this many levels is worth a thread of its own, and a look at whether it is empty.
constexpr int branch_levels = 3;

Likeness likeness_of(std::span<const std::uint64_t> words) {
    return digest_of({reinterpret_cast<const char*>(words.data()), words.size_bytes()}).crc;
}

/// The list is a hundredth the size of its pixels. Turned pictures and polygons seldom repeat, so they have none.
Likeness likeness_of(const DrawList& list) {
    thread_local std::vector<std::uint64_t> words;
    const auto add = [](int a, int b) { words.push_back(std::bit_cast<std::uint64_t>(Point{a, b})); };
    words.clear();
    add(list.area().width, list.area().height);
    for (const DrawList::Batch& batch : list.batches()) {
        add(static_cast<int>(batch.kind) << 8 | static_cast<int>(batch.blend), static_cast<int>(batch.count));
        add(batch.clip.x, batch.clip.y);
        add(batch.clip.width, batch.clip.height);
        if (batch.kind == DrawList::Kind::blits) {
            for (const DrawList::Blit& blit : list.blits(batch)) {
                words.push_back(blit.stamp->serial());
                add(blit.at.x, blit.at.y);
            }
        } else if (batch.kind == DrawList::Kind::runs) {
            for (const DrawList::Run& run : list.runs(batch)) {
                add(run.at.x, run.at.y);
                add(run.cell.width, static_cast<int>(run.count));
                for (const Stamp* stamp : list.cells(run)) words.push_back(stamp ? stamp->serial() + 1 : 0);
            }
        } else if (batch.kind == DrawList::Kind::fills) {
            for (const DrawList::Fill& fill : list.fills(batch)) {
                add(fill.area.x, fill.area.y);
                add(fill.area.width, fill.area.height);
                words.push_back(premultiplied(fill.color));
            }
        } else {
            return std::nullopt;
        }
    }
    return likeness_of(words);
}

class Pyramid {
public:
    Pyramid(Scene& scene, const std::string& prefix, const FolderSink& sink, const Progress& progress)
        : scene_(&scene), canvas_(scene.map().canvas), prefix_(&prefix), sink_(&sink), progress_(&progress) {
        require(check_workload(scene, {canvas_}, canvas_.size()));
        // Decodes the sheets on all cores, where drawing would wait for each in turn.
        scene.survey({canvas_});
    }

    std::size_t write() {
        teach_encoder();
        make(0, {}, nullptr);
        return written_;
    }

private:
    struct Made {
        bool is_empty = true;
        Likeness likeness = 0;
    };

    /// Lends out pixels, which are too large for the stack and too often needed for the allocator.
    std::unique_ptr<TilePixels> borrow() {
        const std::scoped_lock lock(mutex_);
        if (spare_.empty()) return std::make_unique_for_overwrite<TilePixels>();
        std::unique_ptr<TilePixels> pixels = std::move(spare_.back());
        spare_.pop_back();
        return pixels;
    }

    Rect area_of(int level, Point tile) const {
        const int side = tile_side << (deepest_ - level);
        return Rect::at(tile * side, {side, side}).intersected(Rect::at({}, canvas_.size())).moved(canvas_.origin());
    }

    /// Null if there is nothing to draw. It lasts until this thread lists again.
    const DrawList* listed(Rect area) const {
        thread_local DrawList list;
        scene_->list({area}, list);
        return list.batches().empty() && (list.background().a == 0 || omits_background(scene_->map())) ? nullptr
                                                                                                       : &list;
    }

    Made draw(Rect area, TilePixels& pixels) const {
        const DrawList* list = listed(area);
        if (!list) return {};
        if (area.size() != Size{tile_side, tile_side}) pixels.fill(0);
        compose(*list, {pixels.data(), {0, 0, tile_side, tile_side}, tile_side});
        if (std::ranges::all_of(pixels, [](Pixel pixel) { return pixel == 0; })) return {};
        return {false, likeness_of(*list)};
    }

    /// With a few tiles from anywhere on the map.
    void teach_encoder() {
        const Size tiles{ceil_div(canvas_.width, tile_side), ceil_div(canvas_.height, tile_side)};
        std::int64_t wanted = std::clamp<std::int64_t>(tiles.area() / 16, 1, 8);
        const auto pixels = std::make_unique_for_overwrite<TilePixels>();
        for (int turn = 0; turn < std::min<std::int64_t>(tiles.area(), 64) && wanted > 0; ++turn) {
            const Point tile{static_cast<int>(pick(hash_cell({turn, 0}, 0), tiles.width)),
                             static_cast<int>(pick(hash_cell({turn, 1}, 0), tiles.height))};
            if (!draw(area_of(deepest_, tile), *pixels).is_empty && encoder_.learn_from(*pixels)) --wanted;
        }
    }

    Made gather(int level, Point tile, TilePixels& pixels) {
        std::array<Made, 4> parts;
        const auto make_part = [&](std::size_t i) {
            const Point corner{static_cast<int>(i % 2), static_cast<int>(i / 2)};
            Pixel* quarter = &pixels[static_cast<std::size_t>(corner.y * tile_side + corner.x) * half_side];
            parts[i] = make(level + 1, tile * 2 + corner, quarter);
            for (std::ptrdiff_t y = 0; parts[i].is_empty && y < half_side; ++y)
                std::fill_n(quarter + y * tile_side, half_side, 0);
        };
        if (level == 0 || deepest_ - level >= branch_levels)
            parallel_for(parts.size(), make_part);
        else
            for (std::size_t i = 0; i < parts.size(); ++i) make_part(i);

        Made whole{std::ranges::all_of(parts, &Made::is_empty), std::nullopt};
        if (const auto [a, b, c, d] = parts; a.likeness && b.likeness && c.likeness && d.likeness)
            whole.likeness = likeness_of(std::array{*a.likeness, *b.likeness, *c.likeness, *d.likeness});
        return whole;
    }

    /// Writes the tile and all below it. Unless it is empty, it goes at half size into `quarter` of its parent.
    Made make(int level, Point tile, Pixel* quarter) {
        const Rect area = area_of(level, tile);
        const bool is_branch = deepest_ - level == branch_levels;
        if (area.empty()) return {};
        if (is_branch) report(area);
        if (is_branch && !listed(area)) return {};

        std::unique_ptr<TilePixels> pixels = borrow();
        const Made made = level == deepest_ ? draw(area, *pixels) : gather(level, tile, *pixels);
        if (!made.is_empty) {
            if (quarter) halve(*pixels, quarter);
            require((*sink_)(fmt::format("{}{}/{}/{}.png", *prefix_, level, tile.x, tile.y),
                             *encoder_.encode(*pixels, made.likeness)));
            ++written_;
        }
        const std::scoped_lock lock(mutex_);
        spare_.push_back(std::move(pixels));
        return made;
    }

    void report(Rect begun) {
        const std::scoped_lock lock(mutex_);
        done_ += static_cast<double>(begun.size().area()) / static_cast<double>(canvas_.size().area());
        if (*progress_ && !(*progress_)(std::min(done_, 1.0))) refuse("cancelled", {}, "cancelled");
    }

    const Scene* scene_;
    Rect canvas_;
    int deepest_ = deepest_level(canvas_.size());
    const std::string* prefix_;
    const FolderSink* sink_;
    const Progress* progress_;
    TileEncoder encoder_;
    std::atomic<std::size_t> written_ = 0;
    std::mutex mutex_;
    std::vector<std::unique_ptr<TilePixels>> spare_;
    double done_ = 0;
};

}  // namespace

int deepest_level(Size picture) {
    return std::bit_width(static_cast<unsigned>(std::max({picture.width, picture.height, 1}) - 1) / tile_side);
}

bool omits_background(const Map& map) { return map.rooms.size() > 1 && map.background.a == 255; }

std::size_t write_pyramid(Scene& scene, const std::string& prefix, const FolderSink& sink, const Progress& progress) {
    return Pyramid(scene, prefix, sink, progress).write();
}

}  // namespace tw::site
