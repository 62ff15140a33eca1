#include <tilewright/render/renderer.hpp>

#include <algorithm>

#include <tilewright/core/parallel.hpp>

#include "kernels.hpp"
#include "plan.hpp"
#include "resampler.hpp"

namespace tw {

namespace {

/// A strip of this size stays in the second-level cache while its layers are drawn over each other.
constexpr std::int64_t strip_bytes = 256 << 10;
constexpr std::size_t most_columns_kept = 32;

/// That of the lowest layer of cells in the view, which is the fullest as a rule, where that layer now lies.
Grid ground_grid(const Scene::Plan& plan, const View& view) {
    for (const Step& step : plan.steps()) {
        if (!step.layer->cells() || step.clip(view).empty()) continue;
        Grid grid = step.layer->cells()->grid;
        grid.origin += step.shift(view);
        return grid;
    }
    return plan.map().grid;
}

/// Calls `draw` with strips of `area` that end where the grid's rows do, so that few tiles are cut in two.
template <class Draw>
void for_each_strip(const Grid& grid, const View& view, Rect area, std::size_t pixel_bytes, Draw draw) {
    const int row = std::min(grid.kind == GridKind::square ? grid.cell.height : 2 * grid.cell.height, 256);
    const int height = row * static_cast<int>(std::max<std::int64_t>(
                                 1, strip_bytes / static_cast<std::int64_t>(pixel_bytes * row * area.width)));
    for (int top = area.y - floor_mod(area.y + view.area.y - grid.origin.y, row); top < area.bottom(); top += height)
        draw(Rect{area.x, top, area.width, height}.intersected(area));
}

Pixel background_of(const DrawList& list) { return premultiplied(list.background()); }
std::uint8_t background_of(const DrawList& list, const Palette& palette) {
    return palette.index_of(background_of(list));
}

}  // namespace

struct Renderer::Memory {
    DrawList list;
    std::vector<AxisSamples> acrosses;  ///< One for each column of blocks, since the next strip has the same.
    AxisSamples down;
    std::vector<Pixel> source;
    std::vector<Pixel> row;

    template <class P, class... Extra>
    void draw(const Scene& scene, const View& view, BasicSurface<P> target, std::span<const Sprite> sprites,
              const Extra&... extra) {
        if (target.area.empty()) return;
        for_each_strip(ground_grid(scene.plan(), view), view, target.area, sizeof(P), [&](Rect strip) {
            scene.plan().list(view, 1, strip, sprites, list);
            compose(list, target, extra...);
        });
    }

    template <class P, class... Extra>
    void draw_scaled(const Scene& scene, const View& view, Size size, BasicSurface<P> target, bool crisp,
                     const Extra&... extra) {
        if (size == view.area.size()) {
            draw(scene, view, target, {}, extra...);
            return;
        }
        if (size.empty() || view.area.empty()) return;
        const int shrink =
            crisp ? 1
                  : scene.plan().shrink_up_to(std::min(view.area.width / size.width, view.area.height / size.height));
        const AxisSamples::Mapping columns{floor_mod(view.area.x, shrink), view.area.width, shrink, size.width, crisp};
        const AxisSamples::Mapping rows{floor_mod(view.area.y, shrink), view.area.height, shrink, size.height, crisp};
        const Size block{columns.outputs_for(1024), rows.outputs_for(128)};

        for (int x = target.area.x; x < target.area.right(); x += block.width) {
            const std::size_t column = (x - target.area.x) / block.width % most_columns_kept;
            acrosses.resize(std::max(acrosses.size(), column + 1));
            AxisSamples& across = acrosses[column];
            across.set(columns, x, std::min(block.width, target.area.right() - x));
            for (int y = target.area.y; y < target.area.bottom(); y += block.height) {
                const Rect part = Rect::at({x, y}, block).intersected(target.area);
                down.set(rows, y, part.height);
                draw_block(scene, view, shrink, across, target.part(part), extra...);
            }
        }
    }

    template <class P, class... Extra>
    void draw_block(const Scene& scene, const View& view, int shrink, const AxisSamples& across, BasicSurface<P> target,
                    const Extra&... extra) {
        const Rect needed =
            Rect::from_edges(across.source_begin(), down.source_begin(), across.source_end(), down.source_end());
        scene.plan().list(view, shrink, needed, {}, list);
        if (list.batches().empty()) {
            kernels::fill(target, background_of(list, extra...));
            return;
        }
        source.resize(std::max<std::size_t>(source.size(), needed.size().area() + kernels::stretch_slack));
        const BasicSurface<P> whole{reinterpret_cast<P*>(source.data()), needed, needed.width};
        compose(list, whole, extra...);
        resample(whole, across, down, target, row);
    }
};

Renderer::Renderer() : memory_(std::make_unique<Memory>()) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Scene& scene, const View& view, Surface target, std::span<const Sprite> sprites) {
    memory_->draw(scene, view, target, sprites);
}

void Renderer::draw_scaled(const Scene& scene, const View& view, Size size, Surface target) {
    memory_->draw_scaled(scene, view, size, target, scales_crisply(scene, view, size));
}

void Renderer::draw_scaled(const Scene& scene, const View& view, Size size, IndexSurface target,
                           const Palette& palette) {
    memory_->draw_scaled(scene, view, size, target, true, palette);
}

bool scales_crisply(const Scene& scene, const View& view, Size size) {
    return !scene.plan().options().smoothing || view.area.empty() ||
           (size.width % view.area.width == 0 && size.height % view.area.height == 0);
}

Image render_image(const Scene& scene, const View& view, std::optional<Size> size) {
    Image image(size.value_or(view.area.size()));
    const Surface whole{reinterpret_cast<Pixel*>(image.pixels().data()), image.bounds(), image.width()};
    constexpr int band = 192;
    parallel_for(ceil_div(image.height(), band), [&](std::size_t index) {
        thread_local Renderer renderer;
        const Surface part =
            whole.part(Rect{0, static_cast<int>(index) * band, image.width(), band}.intersected(whole.area));
        renderer.draw_scaled(scene, view, image.size(), part);
        unpremultiply(part);
    });
    return image;
}

Image render_image(const Map& map, SceneOptions options) {
    const Rect area = options.room ? map.rooms.at(*options.room).area : map.canvas;
    return render_image(Scene(map, std::move(options)), {.area = area});
}

}  // namespace tw
