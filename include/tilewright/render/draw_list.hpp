// What to draw and in which order, with culling, parallax, animation and flips already decided.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tilewright/core/transform.hpp>
#include <tilewright/render/stamp.hpp>

namespace tw {

/// Positions are in the view's pixels. The list borrows its stamps, and keeps its memory when cleared.
class DrawList {
public:
    /// A stamp at its own size; `at` is the top left of its stored part.
    struct Blit {
        const Stamp* stamp;
        Point at;
    };
    /// A row of neighbouring cells. Each holds an opaque stamp of exactly the cell's size, or null.
    struct Run {
        Point at;
        Size cell;
        std::uint32_t first;
        std::uint32_t count;
    };
    /// A scaled or turned stamp; `transform` acts on its stored part.
    struct Warp {
        const Stamp* stamp;
        Affine transform;
        Color tint;
        bool smooth;
    };
    /// A convex or concave polygon, filled by the non-zero rule with smooth edges.
    struct Polygon {
        std::uint32_t first;
        std::uint32_t count;
        Color color;
    };
    struct Fill {
        Rect area;
        Color color;
    };

    enum class Kind : std::uint8_t { blits, runs, warps, polygons, fills };
    /// Consecutive items of one kind that share their clip and blend mode.
    struct Batch {
        Kind kind;
        BlendMode blend;
        Rect clip;
        std::uint32_t first;
        std::uint32_t count;
    };

    /// Starts a list for this part of the view, which is first to be filled with `background`.
    void reset(Rect area, Color background = {});
    /// Holds for what is added next. The clip is kept within the list's area.
    void set_state(Rect clip, BlendMode blend = BlendMode::normal);

    /// `at` is the top left of the stamp's whole picture.
    void add(const Stamp& stamp, Point at) {
        const Rect stored = stamp.stored().moved(at);
        if (!stored.overlaps(clip_)) return;
        extend(Kind::blits, blits_.size());
        blits_.push_back({&stamp, stored.origin()});
    }
    /// `transform` acts on the stamp's whole picture. A plain move becomes a blit at the nearest pixel.
    void add(const Stamp& stamp, const Affine& transform, Color tint = white, bool smooth = false);
    /// These are not tested against the clip. Their stamps are not empty.
    void add_blits(std::span<const Blit> blits);
    void add_run(Point at, Size cell, std::span<const Stamp* const> stamps);
    void add_polygon(std::span<const Vec2> corners, Color color);
    /// A line of this width through the points.
    void add_line(std::span<const Vec2> points, bool closed, double width, Color color);
    void add_fill(Rect area, Color color);
    /// All of another list, enlarged or reduced about pixel 0,0. Tiles that met still meet.
    void add_scaled(const DrawList& other, double factor);

    Rect area() const { return area_; }
    Rect clip() const { return clip_; }
    Color background() const { return background_; }
    std::span<const Batch> batches() const { return batches_; }
    std::span<const Blit> blits(const Batch& batch) const;
    std::span<const Run> runs(const Batch& batch) const;
    std::span<const Warp> warps(const Batch& batch) const;
    std::span<const Polygon> polygons(const Batch& batch) const;
    std::span<const Fill> fills(const Batch& batch) const;
    std::span<const Stamp* const> cells(const Run& run) const { return items(cells_, run); }
    std::span<const Vec2> corners(const Polygon& polygon) const { return items(corners_, polygon); }

private:
    template <class T>
    static std::span<const T> items(const std::vector<T>& all, const auto& range) {
        return {all.data() + range.first, range.count};
    }

    void extend(Kind kind, std::size_t index) {
        if (state_changed_ || batches_.back().kind != kind) start_batch(kind, index);
        ++batches_.back().count;
    }
    void start_batch(Kind kind, std::size_t index);

    Rect area_;
    Color background_;
    Rect clip_;
    BlendMode blend_ = BlendMode::normal;
    bool state_changed_ = true;
    std::vector<Batch> batches_;
    std::vector<Blit> blits_;
    std::vector<Run> runs_;
    std::vector<Warp> warps_;
    std::vector<Polygon> polygons_;
    std::vector<Fill> fills_;
    std::vector<const Stamp*> cells_;
    std::vector<Vec2> corners_;
};

}  // namespace tw
