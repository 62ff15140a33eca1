// What a World holds.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/nav/objects.hpp>

#include "played_map.hpp"

namespace tw {

struct World::State {
    /// By their paths.
    using Maps = std::map<std::string, std::unique_ptr<play::PlayedMap>>;

    State(File first_file, WorldOptions wanted) : first(std::move(first_file)), options(std::move(wanted)) {}

    /// These two throw a Refusal, and then nothing has changed that the game could see.
    play::PlayedMap& open(Maps& among, const File& file) const;
    void enter(play::PlayedMap& map);

    FoundObject object_at(play::Spot spot) const;
    Entity entity_of(const FoundObject& found) const;
    std::vector<Entity> entities_around(RectF area, const std::function<bool(const FoundObject&)>& wanted) const;
    bool change(EntityId id, const std::function<void(Draft&, const Address&, RectF box)>& work);
    bool set(EntityId id, std::string_view field, const Value& value);
    void follow_change(RectF area);

    File first;
    WorldOptions options;
    Maps maps;
    play::PlayedMap* here = nullptr;
    EntityId next_id = play::first_added_id;

    std::optional<Pathfinder> paths;
    std::optional<Collision> walls;
    std::optional<Scene> scene;
    bool has_stale_objects = false;
    std::vector<Sprite> sprites;
};

}  // namespace tw
