#include <tilewright/tools/export.hpp>

#include <ranges>

#include <fmt/format.h>

#include <tilewright/codec/gif_writer.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/core/output_file.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/render/workload.hpp>

#include "timeline.hpp"

namespace tw {

namespace {

enum class PictureKind { png, apng, gif };

PictureKind picture_kind(const std::string& path, bool animate) {
    const std::string extension = split_path(path).extension;
    if (extension == ".gif") return PictureKind::gif;
    if (extension != ".png" && extension != ".apng" && !extension.empty())
        refuse("usage", {path}, "pictures are written as PNG or GIF", "End the name in .png or .gif.");
    return animate || extension == ".apng" ? PictureKind::apng : PictureKind::png;
}

View view_for(const Scene& scene, const PictureOptions& options) {
    const Map& map = scene.map();
    Rect area = options.scene.room ? map.rooms.at(*options.scene.room).area : map.canvas;
    if (options.viewport)
        area = Rect::at(options.camera + (options.scene.room ? area.origin() : Point{}), *options.viewport);
    else if (options.fit_content)
        area = options.scene.room ? scene.content_bounds(options.time).intersected(area)
                                  : scene.content_bounds(options.time);
    if (options.region) area = options.region->moved(area.origin());
    if (area.empty()) refuse("empty-picture", {}, "there is nothing to draw: the picture would have no pixels");
    return {area, options.time, options.viewport.has_value()};
}

Size scaled_size(const Map& map, Size natural, const PictureOptions& options) {
    Vec2 factor{options.scale, options.scale};
    if (options.tile_size)
        factor = {1.0 * *options.tile_size / map.grid.cell.width, 1.0 * *options.tile_size / map.grid.cell.height};
    if (options.fit_within)
        factor.x = factor.y = std::min(1.0, 1.0 * *options.fit_within / std::max(natural.width, natural.height));
    if (!(factor.x > 0)) refuse("usage", {}, "a scale or a size must be above zero");

    constexpr double slack = 1e-6;
    const Vec2 size{natural.width * factor.x + slack, natural.height * factor.y + slack};
    if (std::max(size.x, size.y) > limits::pixel_coordinate || size.x * size.y > limits::picture_pixels)
        refuse("too-large", {},
               fmt::format("the picture would be {:.0f}x{:.0f}; the limit is {} pixels", size.x, size.y,
                           limits::picture_pixels),
               "Draw a part with --room or --region, or an overview with --size.");
    return {std::max(1, floor_to_int(size.x)), std::max(1, floor_to_int(size.y))};
}

/// One picture or animation on its way to a file.
class PictureJob {
public:
    PictureJob(const Map& map, const PictureOptions& options, PictureKind kind)
        : options_(&options),
          scene_(map, options.scene),
          view_(view_for(scene_, options)),
          size_(scaled_size(map, view_.area.size(), options)) {
        timeline_.frames = {{options.time, {}}};
        require(check_workload(scene_, view_, size_));
        const bool shrinks = size_.area() < view_.area.size().area();
        // A survey looks at every cell at full size, which an overview need not.
        if (kind == PictureKind::png && shrinks && !scales_crisply(scene_, view_, size_)) return;
        if (view_.area.size().area() > limits::picture_pixels) return;
        survey_ = scene_.survey(view_);
        if (kind != PictureKind::png) plan_frames(kind);
        if (!scales_crisply(scene_, view_, size_)) survey_.palette.reset();
    }

    Exported summary(const std::string& path) const {
        Exported done{path, size_, timeline_.frames.size(), scene_.problems()};
        if (!timeline_.seamless)
            done.findings.push_back(
                {Severity::note,
                 "no-loop",
                 {},
                 fmt::format("what moves here has no common loop within a minute, so {} ms of it were drawn",
                             timeline_.length.count() / 1000),
                 "Give --duration to choose another length."});
        return done;
    }

    void write_png(const ByteSink& sink, bool animated, const Progress& progress) const {
        const auto count = static_cast<double>(timeline_.frames.size());
        const int cell_rows =
            static_cast<int>(std::int64_t{scene_.map().grid.cell.height} * size_.height / view_.area.height);
        PngWriter writer(sink, {.size = size_,
                                .palette = palette(),
                                .opaque = survey_.opaque,
                                .compression = options_->compression,
                                .row_multiple = cell_rows * ceil_div(16, std::max(cell_rows, 1)),
                                .frames = animated ? static_cast<int>(count) : 0});
        for (std::size_t i = 0; i < timeline_.frames.size(); ++i) {
            const Timeline::Frame frame = timeline_.frames[i];
            require(writer.write(
                [&](Rect part, void* pixels, std::ptrdiff_t stride) { draw(frame.shows, part, pixels, stride); },
                frame.duration,
                [&](double done) { return !progress || progress((static_cast<double>(i) + done) / count); }));
        }
    }

    void write_gif(const ByteSink& sink, const Progress& progress) const {
        const GifFormat format{size_,
                               palette(),
                               survey_.opaque,
                               {std::from_range, timeline_.frames | std::views::transform(&Timeline::Frame::duration)}};
        const auto source = [&](std::size_t frame, Rect part, void* pixels, std::ptrdiff_t stride) {
            draw(timeline_.frames[frame].shows, part, pixels, stride);
        };
        require(tw::write_gif(sink, format, source, progress));
    }

private:
    void plan_frames(PictureKind kind) {
        // Browsers slow down a GIF whose frames are shorter than 20 ms.
        const Time shortest = std::chrono::milliseconds(kind == PictureKind::gif ? 20 : 10);
        timeline_ = require(
            plan_timeline(scene_.motion(view_), {options_->time, options_->duration, options_->step, shortest}));
        require(check_workload(scene_, view_, size_, timeline_.frames.size()));
        for (const Timeline::Frame& frame : timeline_.frames) {
            if (!survey_.palette && !survey_.opaque) return;
            // Each survey's palette also holds the colours of all those before it.
            const Survey next = scene_.survey({view_.area, frame.shows, view_.is_camera});
            survey_ = {survey_.palette ? next.palette : std::nullopt, survey_.opaque && next.opaque};
        }
    }

    std::vector<Color> palette() const { return survey_.palette ? survey_.palette->colors() : std::vector<Color>{}; }

    void draw(Time time, Rect part, void* pixels, std::ptrdiff_t stride) const {
        thread_local Renderer renderer;
        const View view{view_.area, time, view_.is_camera};
        if (survey_.palette) {
            renderer.draw_scaled(scene_, view, size_, {static_cast<std::uint8_t*>(pixels), part, stride},
                                 *survey_.palette);
            return;
        }
        const Surface surface{static_cast<Pixel*>(pixels), part, stride};
        renderer.draw_scaled(scene_, view, size_, surface);
        if (!survey_.opaque) unpremultiply(surface);
    }

    const PictureOptions* options_;
    Scene scene_;
    View view_;
    Size size_;
    Survey survey_;
    Timeline timeline_;
};

}  // namespace

Result<Exported> export_picture(const Map& map, const PictureOptions& options, Outputs& outputs, const Target& target,
                                const Progress& progress) {
    return attempt([&] {
        const PictureKind kind = picture_kind(target.path, options.animate);
        const PictureJob job(map, options, kind);
        outputs.protect(sources_of(map));
        require(outputs.stream(target, [&](const ByteSink& sink) {
            kind == PictureKind::gif ? job.write_gif(sink, progress)
                                     : job.write_png(sink, kind == PictureKind::apng, progress);
        }));
        return job.summary(target.path);
    });
}

Result<Exported> export_picture(const Map& map, const PictureOptions& options, const std::string& path,
                                const Progress& progress, const SaveOptions& saving) {
    return attempt([&] {
        Outputs outputs(saving.force);
        outputs.protect(saving.inputs);
        Exported done = require(export_picture(map, options, outputs, picture_target(path), progress));
        require(outputs.commit());
        return done;
    });
}

}  // namespace tw
