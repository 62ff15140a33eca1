#include "lister.hpp"

#include <algorithm>
#include <limits>

#include "caption.hpp"

namespace tw {

namespace {

/// A small picture that repeats edge to edge is stored several times over, so that a view needs few copies of it.
Point copies_in_stamp(const ImageLayer& image, Point period) {
    constexpr int least = 128;
    const Size size = image.source ? image.source->size() : image.sheet->size();
    const auto copies = [](int length, int repeat, double scale) {
        return length > 0 && length == repeat && scale == 1 ? ceil_div(least, length) : 1;
    };
    return {copies(size.width, period.x, image.scale.x), copies(size.height, period.y, image.scale.y)};
}

Stamp stamp_of(const Image& image, Color tint, int shrink) {
    return shrink == 1 ? Stamp(image, tint) : Stamp(shrunk(image, {}, shrink).first, tint);
}

Stamp image_stamp(const ImageLayer& layer, Point copies, Color tint, int shrink) {
    const Image& sheet = layer.sheet->image();
    if (!layer.source && copies == Point{1, 1}) return stamp_of(sheet, tint, shrink);
    const Rect source = layer.source.value_or(sheet.bounds());
    const Rect real = source.intersected(sheet.bounds());
    // Whatever lies beyond the sheet is clear and needs no memory.
    Image image({(copies.x - 1) * source.width + std::max(real.right() - source.x, 0),
                 (copies.y - 1) * source.height + std::max(real.bottom() - source.y, 0)});
    for (int y = 0; y < copies.y; ++y)
        for (int x = 0; x < copies.x; ++x) image.paste(sheet, source, {x * source.width, y * source.height});
    return stamp_of(image, tint, shrink);
}

}  // namespace

void Scene::Plan::list(const View& view, int shrink, Rect part, std::span<const Sprite> sprites, DrawList& list) const {
    list.reset(part, background(view));
    Lister(*this, view, shrink, list).list_all(sprites);
}

Lister::Lister(const Scene::Plan& plan, const View& view, int shrink, DrawList& list)
    : plan_(&plan),
      view_(&view),
      shrink_(shrink),
      level_(&plan.level(shrink)),
      list_(&list),
      scratch_(&thread_scratch()),
      view_corner_(shrunk_down(view.area.origin())) {}

Lister::Scratch& Lister::thread_scratch() {
    thread_local Scratch scratch;
    return scratch;
}

void Lister::list_all(std::span<const Sprite> sprites) {
    constexpr int none = std::numeric_limits<int>::max();
    const std::vector<Step>& steps = plan_->steps();
    std::size_t next = 0;
    for (int done = std::numeric_limits<int>::min();;) {
        int pass = next < steps.size() ? steps[next].pass : none;
        for (const Sprite& sprite : sprites)
            if (sprite.pass > done) pass = std::min(pass, sprite.pass);
        if (pass == none) break;

        const std::size_t end = std::ranges::upper_bound(steps, pass, {}, &Step::pass) - steps.begin();
        const auto list_up_to = [&](std::size_t stop, bool sorting) {
            sorting_ = sorting;
            while (next < stop) next += list_steps(next, stop);
        };
        const bool all_sorted = plan_->map().sorted_pass == pass;
        std::size_t first = next;
        while (!all_sorted && first < end && !steps[first].sorted) ++first;
        std::size_t last = first;
        while (last < end && (all_sorted || steps[last].sorted)) ++last;
        standing_ = all_sorted ? std::pair(first, first) : std::pair(first, last);

        scratch_->held.clear();
        list_up_to(first, false);
        list_up_to(last, all_sorted || first < last);
        list_sprites(sprites, pass);
        release_held();
        list_up_to(end, false);
        done = pass;
    }
    list_->set_state(list_->area());
}

void Lister::list_sprites(std::span<const Sprite> sprites, int pass) {
    for (const Sprite& sprite : sprites) {
        if (sprite.pass != pass || !sprite.stamp) continue;
        blend_ = sprite.blend;
        list_->set_state(list_->area(), blend_);
        Affine transform = sprite.pose.transform();
        transform.shift -= to_vec2(view_corner_);
        put(*sprite.stamp, transform, sprite.tint, plan_->options().smoothing, sprite.pose.position.y - view_corner_.y);
    }
}

bool Lister::begin_step(const Step& step) {
    if (step.layer->needs_camera && !view_->is_camera) return false;
    const Rect clip = step.layer->clip ? shrunk_out(*step.layer->clip).moved(-view_corner_) : list_->area();
    if (!clip.overlaps(list_->area())) return false;
    blend_ = step.layer->blend;
    list_->set_state(clip, blend_);
    return true;
}

Point Lister::origin_of(const Step& step) const { return shrunk_down(step.shift(*view_)) - view_corner_; }

/// To a camera, a map that wraps repeats.
Point Lister::period_of(const Step& step) const {
    const Map& map = plan_->map();
    Point period = step.appearance.scroll.period;
    if (view_->is_camera && map.movement.wraps_x && period.x == 0) period.x = map.canvas.width;
    if (view_->is_camera && map.movement.wraps_y && period.y == 0) period.y = map.canvas.height;
    return period;
}

/// `content` is what one copy draws, in the layer's own unshrunk pixels.
template <class Draw>
void Lister::for_each_repeat(Point period, Point origin, Rect content, Draw draw) {
    if (content.empty()) return;
    const Rect box = shrunk_out(content).moved(origin);
    const Rect clip = list_->clip();
    period = {period.x / shrink_, period.y / shrink_};
    const auto copies = [](int step, int start, int length, int from, int to) -> std::pair<int, int> {
        if (step <= 0) return {0, start < to && start + length > from ? 1 : 0};
        // Copies that overlap more deeply than this are hidden in practice, and would take for ever.
        constexpr std::int64_t deepest = 16;
        length = static_cast<int>(std::min<std::int64_t>(length, deepest * step));
        return {floor_div(from - start - length, step) + 1, ceil_div(to - start, step)};
    };
    const auto [top, bottom] = copies(period.y, box.y, box.height, clip.y, clip.bottom());
    const auto [left, right] = copies(period.x, box.x, box.width, clip.x, clip.right());
    for (int y = top; y < bottom; ++y)
        for (int x = left; x < right; ++x) draw(origin + Point{x * period.x, y * period.y});
}

/// Lists the first step, together with those after it that lie on the same cells, and says how many that was.
std::size_t Lister::list_steps(std::size_t first, std::size_t end) {
    const std::vector<Step>& steps = plan_->steps();
    const Step& step = steps[first];
    if (!begin_step(step)) return 1;
    const Point period = period_of(step);
    std::size_t count = 1;

    if (const CellLayer* cells = step.layer->cells(); cells && cells->piles) {
        list_piles(first, origin_of(step));
    } else if (cells) {
        const bool stacked = stacks_on(step, step);
        while (stacked && first + count < end && stacks_on(step, steps[first + count])) ++count;
        CellRect extent;
        for (std::size_t i = first; i < first + count; ++i)
            extent = extent.united(steps[i].layer->cells()->tiles.extent());
        if (period != Point{} && !cells->endless) extent = extent.intersected(cells->bounds);
        if (extent.empty()) return count;
        for_each_repeat(
            period, origin_of(step),
            plan_->overhang(first).reach_of(
                cells->grid.canvas(extent).grown(std::max(std::abs(cells->grid.skew.x), std::abs(cells->grid.skew.y)))),
            [&](Point origin) { stacked ? list_stack(first, count, origin, extent) : list_cells(first, origin); });
    } else if (const auto* image = std::get_if<ImageLayer>(&step.layer->content)) {
        list_image(step, *image);
    } else if (const auto* color = std::get_if<ColorLayer>(&step.layer->content)) {
        list_->add_fill(list_->clip(), color->color * step.appearance.tint);
    } else {
        for_each_repeat(period, origin_of(step), step.items.bounds, [&](Point origin) { list_items(first, origin); });
    }
    return count;
}

/// The clip in the unshrunk pixels of a layer whose own top left lies at `origin`.
Rect Lister::in_layer(Point origin) const {
    const Rect clip = list_->clip().moved(-origin);
    return {clip.x * shrink_, clip.y * shrink_, clip.width * shrink_, clip.height * shrink_};
}

void Lister::list_items(std::size_t index, Point origin) {
    const Step& step = plan_->steps()[index];
    TileCache& cache = *level_->cache_of_step[index];
    // Shrinking rounds positions, which can move an item by a pixel.
    const Rect seen = in_layer(origin).grown(shrink_ == 1 ? 0 : 2 * shrink_);
    const std::span<const Item> items = step.items.items;
    for (std::size_t start = 0; start < items.size(); start += ItemList::block_size) {
        if (!step.items.block_bounds[start / ItemList::block_size].overlaps(seen)) continue;
        for (const Item& item : items.subspan(start, std::min(ItemList::block_size, items.size() - start))) {
            if (!item.bounds.overlaps(seen)) continue;
            if (item.object && !item.object->caption) {
                list_outline(step, item, origin);
                continue;
            }
            const auto caption = [&] {
                return stamp_of(draw_caption(*item.object, plan_->log()), step.appearance.tint, shrink_);
            };
            const Stamp& stamp = item.object ? level_->pictures.at(item.object).get(caption)
                                             : cache.at(item.tile, view_->time).picture->stamp;
            Affine transform = item.transform;
            transform.shift = transform.shift * (1.0 / shrink_) + to_vec2(origin);
            put(stamp, transform, item.tint, plan_->options().smoothing,
                1.0 * item.bounds.bottom() / shrink_ + origin.y);
        }
    }
}

void Lister::list_outline(const Step& step, const Item& item, Point origin) {
    const Shape& shape = item.object->shape;
    std::vector<Vec2>& points = scratch_->points;
    points = shape.outline();
    const bool is_point = shape.kind == ShapeKind::point || (shape.points.empty() && shape.size == Vec2{});
    if (is_point) {
        constexpr double radius = 4;
        points = Shape{ShapeKind::ellipse, shape.position - Vec2{radius, radius}, {2 * radius, 2 * radius}}.outline();
    }
    for (Vec2& point : points) point = point * (1.0 / shrink_) + to_vec2(origin);

    const bool closed = is_point || shape.kind != ShapeKind::polyline;
    const Color color = step.layer->objects()->color.value_or(Color::rgb(0xe8e8f0)) * step.appearance.tint;
    if (closed) list_->add_polygon(points, faded(color, is_point ? 0.8 : 0.2));
    list_->add_line(points, closed, shrink_ == 1 ? 4 : 3, faded(black, color.a / 512.0));
    list_->add_line(points, closed, 2, color);
}

void Lister::list_image(const Step& step, const ImageLayer& image) {
    const Point period = step.appearance.scroll.period;
    const Point copies = copies_in_stamp(image, period);
    const Vec2 size = shown_size(image);
    const auto make = [&] {
        Stamp stamp = image_stamp(image, copies, step.appearance.tint, shrink_);
        plan_->log().note(image.sheet);
        return stamp;
    };
    const Vec2 mirror{image.scale.x < 0 ? size.x / shrink_ : 0, image.scale.y < 0 ? size.y / shrink_ : 0};
    for_each_repeat({period.x * copies.x, period.y * copies.y}, origin_of(step),
                    enclosing({0, 0, size.x * copies.x, size.y * copies.y}), [&](Point origin) {
                        put(level_->pictures.at(step.layer).get(make),
                            {{image.scale.x, 0}, {0, image.scale.y}, to_vec2(origin) + mirror}, white,
                            image.smooth && plan_->options().smoothing, origin.y + size.y / shrink_);
                    });
}

void Lister::put(const Stamp& stamp, const Affine& transform, Color tint, bool smooth, double depth) {
    if (!sorting_)
        list_->add(stamp, transform, tint, smooth);
    else if (enclosing(transform.bounds(to_rectf(stamp.stored()))).overlaps(list_->clip()))
        scratch_->held.push_back(
            {depth, scratch_->held.size(), &stamp, transform, tint, smooth, list_->clip(), blend_});
}

void Lister::release_held() {
    std::ranges::sort(scratch_->held, {}, [](const Held& held) { return std::pair(held.depth, held.sequence); });
    for (const Held& held : scratch_->held) {
        list_->set_state(held.clip, held.blend);
        list_->add(*held.stamp, held.transform, held.tint, held.smooth);
    }
}

}  // namespace tw
