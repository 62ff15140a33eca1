#include <tilewright/render/workload.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/render/renderer.hpp>

#include "plan.hpp"

namespace tw {

namespace {

/// Work is counted in copied pixels. One that is scaled, turned or mixed in a blend mode takes this many times as long.
constexpr double slow_pixel = 16;
/// Listing one more copy of a layer that repeats.
constexpr double work_of_a_copy = 64;

class Workload {
public:
    Workload(const Scene::Plan& plan, const View& view) : plan_(&plan), view_(&view) {}

    /// An upper bound. Only if `closely` are the cells looked at one by one.
    double total(bool closely) const {
        double work = 0;
        for (std::size_t i = 0; i < plan_->steps().size(); ++i) work += of_step(i, closely);
        return work;
    }

private:
    /// One copy of a layer.
    struct Content {
        double work = 0;
        Size size;
    };

    double of_step(std::size_t index, bool closely) const {
        const Step& step = plan_->steps()[index];
        const Rect clip = step.clip(*view_);
        if (clip.empty() || (step.layer->needs_camera && !view_->is_camera)) return 0;
        const Point period = step.appearance.scroll.period;
        // Any part of a layer that repeats may come into view.
        constexpr int far = 2 * limits::pixel_coordinate;
        Rect seen = clip.moved(-step.shift(*view_));
        if (period.x > 0) seen = {-far, seen.y, 2 * far, seen.height};
        if (period.y > 0) seen = {seen.x, -far, seen.width, 2 * far};

        const Content content = content_of(index, seen, clip.size(), closely);
        const auto copies = [](int repeat, int shown, int length) {
            return repeat > 0
                       ? std::max(1.0, 1.0 * shown / repeat) * (length > shown ? std::clamp(length / repeat, 1, 16) : 1)
                       : 1;
        };
        return copies(period.x, clip.width, content.size.width) * copies(period.y, clip.height, content.size.height) *
               std::max(content.work, step.layer->cells() || !step.items.items.empty() ? work_of_a_copy : 0) *
               (step.layer->blend == BlendMode::normal ? 1 : slow_pixel);
    }

    Content content_of(std::size_t index, Rect seen, Size most, bool closely) const {
        const Step& step = plan_->steps()[index];
        const auto painted = [&](Rect box) {
            const Rect shown = box.intersected(seen);
            return shown.empty() ? 0 : 1.0 * std::min(shown.width, most.width) * std::min(shown.height, most.height);
        };
        if (const CellLayer* cells = step.layer->cells()) {
            const Size size = cells->grid.canvas(cells->tiles.extent()).size();
            if (!closely) {
                const Rect reach = plan_->overhang(index).reach_of(Rect::at({}, cells->grid.cell));
                return {static_cast<double>(cells->tiles.extent().size().area()) * reach.width * reach.height, size};
            }
            double work = 0;
            cells->tiles.for_each([&](Cell cell, Tile tile) {
                if (step.layer->pass + plan_->map().traits_of(tile).pass == step.pass)
                    work += painted(drawn_box(tile, cells->grid.box(cell)));
            });
            return {work, size};
        }
        if (const auto* image = std::get_if<ImageLayer>(&step.layer->content)) {
            const Rect box = enclosing({0, 0, shown_size(*image).x, shown_size(*image).y});
            return {painted(box) * (image->scale == Vec2{1, 1} ? 1 : slow_pixel), box.size()};
        }
        if (std::holds_alternative<ColorLayer>(step.layer->content)) return {painted(seen), {}};
        double work = 0;
        for (const Item& item : step.items.items) {
            const bool is_copy = !item.object && std::abs(item.transform.x_axis.x) == 1 &&
                                 std::abs(item.transform.y_axis.y) == 1 && item.transform.x_axis.y == 0;
            work += painted(item.bounds) * (is_copy ? 1 : slow_pixel);
        }
        return {work, step.items.bounds.size()};
    }

    Rect drawn_box(Tile tile, Rect cell) const {
        const std::optional<TileRef> found = plan_->map().find_tile(tile);
        if (!found || found->tileset->fit != Tileset::Fit::natural) return cell;
        const Size size = placed_size(plan_->map(), tile);
        return Rect::at(Point{cell.x, cell.bottom() - size.height} + found->tileset->offset, size);
    }

    const Scene::Plan* plan_;
    const View* view_;
};

}  // namespace

Result<> check_workload(const Scene& scene, const View& view, Size size, std::size_t frames) {
    if (size.empty() || view.area.empty()) return {};
    const int shrink =
        scales_crisply(scene, view, size)
            ? 1
            : scene.plan().shrink_up_to(std::min(view.area.width / size.width, view.area.height / size.height));
    const auto pixels = static_cast<double>(view.area.size().area());
    const double allowed = limits::overdraw * pixels + static_cast<double>(limits::overdrawn_pixels) * shrink * shrink /
                                                           static_cast<double>(frames);
    const Workload workload(scene.plan(), view);
    if (workload.total(false) <= allowed) return {};
    const double work = workload.total(true);
    if (work <= allowed) return {};
    return fail("too-large", {},
                fmt::format("so much overlaps here that drawing it is like copying the whole picture {:.0f} times; the "
                            "limit at this size is {:.0f}",
                            work / pixels, allowed / pixels),
                "Hide layers with --hide-layer, or draw a part with --region or an overview with --size.");
}

}  // namespace tw
