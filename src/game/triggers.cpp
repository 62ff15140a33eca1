#include <tilewright/game/triggers.hpp>

#include <algorithm>
#include <utility>

namespace tw {

std::vector<Triggers::Event> Triggers::update(const World& world, RectF box) {
    const bool is_same_map = std::exchange(map_path_, world.map_path()) == world.map_path();
    const std::vector<Entity> before = std::exchange(inside_, world.within(box));
    std::vector<Event> events;
    for (const Entity& entity : before)
        if (!is_same_map || !std::ranges::contains(inside_, entity.id, &Entity::id)) events.push_back({entity, false});
    for (const Entity& entity : inside_)
        if (!is_same_map || !std::ranges::contains(before, entity.id, &Entity::id)) events.push_back({entity, true});
    for (const Event& event : events) (event.entered ? entered : left).emit(event.entity);
    return events;
}

}  // namespace tw
