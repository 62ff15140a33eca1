#include <tilewright/render/scene.hpp>

#include "plan.hpp"

namespace tw {

namespace {

Rect drawn_by_cells(const Step& step, TileCache& cache, Time time) {
    const CellLayer& layer = *step.layer->cells();
    Rect bounds;
    if (layer.piles) {
        for (const PlacedTile& placed : unpiled(layer).tiles)
            bounds = bounds.united(
                Rect::at(floored(placed.pose.position), cache.at(placed.tile, time).picture->stamp.size()));
        return bounds;
    }
    layer.tiles.for_each([&](Cell cell, Tile tile) {
        if (tile.empty()) return;
        const TileStamp& picture = *cache.at(tile, time).picture;
        if (!picture.stamp.stored().empty())
            bounds = bounds.united(Rect::at(layer.grid.box(cell).origin() + picture.offset, picture.stamp.size()));
    });
    return bounds;
}

}  // namespace

Scene::Scene(const Map& map, SceneOptions options) : plan_(std::make_unique<Plan>(map, std::move(options))) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

const Map& Scene::map() const { return plan_->map(); }

void Scene::refresh_objects() { plan_->refresh_objects(); }

void Scene::list(const View& view, DrawList& list, std::span<const Sprite> sprites) const {
    plan_->list(view, 1, Rect::at({}, view.area.size()), sprites, list);
}

Rect Scene::content_bounds(Time time) const {
    Rect bounds;
    for (std::size_t i = 0; i < plan_->steps().size(); ++i) {
        const Step& step = plan_->steps()[i];
        if (step.layer->needs_camera) continue;
        Rect drawn = step.items.bounds;
        if (step.layer->cells()) drawn = drawn_by_cells(step, *plan_->level(1).cache_of_step[i], time);
        if (const auto* image = std::get_if<ImageLayer>(&step.layer->content))
            drawn = enclosing({0, 0, shown_size(*image).x, shown_size(*image).y});
        drawn = drawn.moved(step.shift({.time = time}));

        const bool endless =
            step.appearance.scroll.period != Point{} || std::holds_alternative<ColorLayer>(step.layer->content);
        if (step.layer->clip)
            drawn = endless ? *step.layer->clip : drawn.intersected(*step.layer->clip);
        else if (endless)
            continue;
        bounds = bounds.united(drawn);
    }
    return bounds;
}

Motion Scene::motion(const View& view) const {
    std::set<const Animation*> animations;
    for (TileCache& cache : plan_->level(1).caches)
        cache.for_each_made([&](const TileStamp& tile) {
            if (tile.animation && tile.animation->frames.size() > 1) animations.insert(tile.animation);
        });
    Motion motion{{animations.begin(), animations.end()}, {}};
    for (const Step& step : plan_->steps()) {
        const Scroll& scroll = step.appearance.scroll;
        const bool shown = (view.is_camera || !step.layer->needs_camera) && !step.clip(view).empty();
        if (shown && (scroll.speed != Vec2{} || scroll.ramp)) motion.scrolls.push_back(scroll);
    }
    return motion;
}

Findings Scene::problems() const { return plan_->log().problems(); }

}  // namespace tw
