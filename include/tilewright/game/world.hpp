// The maps of a game while it runs. One change reaches drawing, collision, paths and the saved game.
//
//     tw::World world = tw::require(tw::World::open("maps/town.tmx"));
//     if (const auto gate = world.find("gate")) world.set_solid(gate->id, false);
//     world.draw(list, camera, clock.now(), sprites);
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/game/camera.hpp>
#include <tilewright/nav/collision.hpp>
#include <tilewright/nav/pathfinder.hpp>
#include <tilewright/world/properties.hpp>

namespace tw {

struct Ink;

/// The object's own id, unless it has none or shares it with an earlier one of its map. It lasts through saving.
using EntityId = std::int64_t;

/// An object as it was when it was asked for. It is a copy, so it is safe to keep while the world changes.
struct Entity {
    EntityId id = 0;
    std::string name;
    std::string type;
    RectF box;  ///< In the map's pixels.
    Cell cell;  ///< The one that holds the middle of the box.
    bool solid = false;
    bool visible = true;
    Properties properties;  ///< Its own, then all that it inherits.

    /// The middle of its box's bottom edge, where a sprite for it stands.
    Vec2 feet() const { return {box.center().x, box.bottom()}; }
    template <class T>
    auto get(std::string_view property_name, const T& fallback) const {
        return property(properties, property_name, fallback);
    }
};

struct NewEntity {
    std::string name;
    std::string type;
    RectF box;  ///< `World::box_of` gives that of a cell.
    Tile tile;  ///< Its picture, if any.
    bool solid = false;
    Properties properties;
};

struct WorldOptions {
    PassageOptions movement;
    SceneOptions scene;
    /// Reads each map, where `load_map` with its defaults will not do.
    std::function<Result<Map>(const File&)> load;
};

/// Never writes to a map's own file. A map that was left is as it was left when it is entered again.
class World {
public:
    [[nodiscard]] static Result<World> open(std::string_view path);
    [[nodiscard]] static Result<World> open(const File& file, WorldOptions options);
    /// For a map that was built in code.
    [[nodiscard]] static Result<World> make(Map map, WorldOptions options = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// The present map, and its path from the folder of the first. The references last until `load`.
    const Map& map() const;
    const std::string& map_path() const;
    /// These three references last as long as the world, and are always those of the present map.
    const Passage& passage() const;
    const Collision& walls() const;
    const Pathfinder& paths() const;
    /// The player's spawn point, or else an open cell near the middle, or else the top left.
    Cell start() const;
    RectF box_of(Cell cell) const;

    /// Sprites of pass 0 stand among whatever the map sorts by y; other passes count from there.
    void draw(DrawList& list, const Camera& camera, Time time, std::span<const Sprite> sprites = {});

    // Names and classes match in any letter case. Lists go from the back layer to the front.
    std::optional<Entity> find(EntityId id) const;
    std::optional<Entity> find(std::string_view name) const;
    std::vector<Entity> of_type(std::string_view type) const;
    std::vector<Entity> at(Vec2 point) const;
    std::vector<Entity> in_cell(Cell cell) const;
    std::vector<Entity> within(RectF area) const;

    EntityId add(const NewEntity& entity);
    // These give false if the present map has no such object.
    bool remove(EntityId id);
    /// Puts the top left of its box there.
    bool move(EntityId id, Vec2 corner);
    bool set_solid(EntityId id, bool solid);
    bool set_visible(EntityId id, bool visible);
    bool set_tile(EntityId id, Tile tile);
    bool set_property(EntityId id, std::string_view name, const Value& value);

    /// Inks are in world/history.hpp.
    [[nodiscard]] Result<> paint(LayerId layer, Cell cell, Ink ink);
    [[nodiscard]] Result<> show_layer(LayerId layer, bool visible);

    /// Goes to the link's map, and gives the cell to stand in. On failure the world stays where it is.
    [[nodiscard]] Result<Cell> follow(const Link& link);

    /// Writes how each map differs from its file, which one is present, and the game's own values. It replaces only
    /// another saved game.
    [[nodiscard]] Result<> save(const std::string& path, const Properties& values = {}) const;
    /// Makes every map what it was then, and gives those values. On failure nothing changes.
    [[nodiscard]] Result<Properties> load(std::string_view path);

private:
    struct State;
    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace tw
