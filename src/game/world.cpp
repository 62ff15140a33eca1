#include <tilewright/game/world.hpp>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/formats/loader.hpp>
#include <tilewright/game/walker.hpp>

#include "world_state.hpp"

namespace tw {

namespace {

/// How the records of a map that belongs to no document name a custom property.
std::string field_for_property(std::string_view name) { return fmt::format("properties/{}", name); }

}  // namespace

play::PlayedMap& World::State::open(Maps& among, const File& file) const {
    const std::string path = file.path_from(first.parent());
    if (const auto known = among.find(path); known != among.end()) return *known->second;
    Map map = require(options.load ? options.load(file) : load_map(file.disk_path().value_or(file.display())));
    return *(among[path] = std::make_unique<play::PlayedMap>(std::move(map), file, path, options.scene));
}

void World::State::enter(play::PlayedMap& map) {
    paths = require(Pathfinder::make(map.map(), options.movement));
    // Or else the second search would work them out, in the middle of play.
    if (!map.map().movement.side_view) paths->regions();
    walls = Collision(paths->share_passage(), map.map().movement.side_view ? Outside::open : Outside::solid);
    map.take_damage();
    here = &map;
    scene.reset();
}

FoundObject World::State::object_at(play::Spot spot) const {
    const RectF box = spot.box(here->map());
    return {&spot.object(here->map()), box, walls->passage().grid().cell_at(box.center())};
}

Entity World::State::entity_of(const FoundObject& found) const {
    return {.id = found.object->id,
            .name = found.object->name,
            .type = found.object->type,
            .box = found.box,
            .cell = found.cell,
            .solid = found.object->solid,
            .visible = found.object->visible,
            .properties = inherited_properties(here->map(), *found.object)};
}

std::vector<Entity> World::State::entities_around(RectF area,
                                                  const std::function<bool(const FoundObject&)>& wanted) const {
    std::vector<Entity> found;
    for (const play::Spot spot : here->index().around(area))
        if (const FoundObject one = object_at(spot); wanted(one)) found.push_back(entity_of(one));
    return found;
}

bool World::State::change(EntityId id, const std::function<void(Draft&, const Address&, RectF)>& work) {
    const auto spot = here->index().find(id);
    if (!spot) return false;
    const RectF box = spot->box(here->map());
    here->change_object(*spot, [&](Draft& draft, const Address& address) { work(draft, address, box); });
    follow_change(box);
    return true;
}

bool World::State::set(EntityId id, std::string_view field, const Value& value) {
    return change(id, [&](Draft& draft, const Address& address, RectF /*box*/) { draft.set(address, field, value); });
}

void World::State::follow_change(RectF area) {
    if (!here->take_damage().everything) return;
    has_stale_objects = true;
    paths->update(here->map(), paths->passage().grid().cells_near(enclosing(area).grown(1)));
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::open(std::string_view path) {
    return File::open(path).and_then([](const File& file) { return open(file, {}); });
}

Result<World> World::open(const File& file, WorldOptions options) {
    return attempt([&] {
        auto state = std::make_unique<State>(file, std::move(options));
        state->enter(state->open(state->maps, file));
        return World(std::move(state));
    });
}

Result<World> World::make(Map map, WorldOptions options) {
    options.load = [shipped = std::move(map)](const File& /*file*/) { return shipped; };
    return open(File::in_memory({{"map", ""}}).child("map"), std::move(options));
}

const Map& World::map() const { return state_->here->map(); }
const std::string& World::map_path() const { return state_->here->path(); }
const Passage& World::passage() const { return walls().passage(); }
const Collision& World::walls() const { return *state_->walls; }
const Pathfinder& World::paths() const { return *state_->paths; }
RectF World::box_of(Cell cell) const { return to_rectf(passage().grid().box(cell)); }

Cell World::start() const {
    return starting_cell(map(), passage(), state_->options.movement.room).value_or(passage().origin());
}

void World::draw(DrawList& list, const Camera& camera, Time time, std::span<const Sprite> sprites) {
    State& state = *state_;
    if (std::exchange(state.has_stale_objects, false) && state.scene) state.scene->refresh_objects();
    if (!state.scene) state.scene.emplace(map(), state.options.scene);
    state.sprites.assign(sprites.begin(), sprites.end());
    for (Sprite& sprite : state.sprites) sprite.pass += map().sorted_pass.value_or(0);
    camera.draw(list, *state.scene, time, state.sprites);
}

std::optional<Entity> World::find(EntityId id) const {
    return state_->here->index().find(id).transform(
        [&](play::Spot spot) { return state_->entity_of(state_->object_at(spot)); });
}

std::optional<Entity> World::find(std::string_view name) const {
    const std::vector<FoundObject> named =
        find_objects(map(), passage().grid(), [&](const Object& object) { return same_name(object.name, name); });
    if (named.empty()) return std::nullopt;
    return state_->entity_of(named.front());
}

std::vector<Entity> World::of_type(std::string_view type) const {
    const auto is_of_type = [&](const Object& object) { return same_name(object.type, type); };
    std::vector<Entity> found;
    for (const FoundObject& one : find_objects(map(), passage().grid(), is_of_type))
        found.push_back(state_->entity_of(one));
    return found;
}

std::vector<Entity> World::at(Vec2 point) const { return within({point.x, point.y, 0, 0}); }

std::vector<Entity> World::within(RectF area) const {
    return state_->entities_around(area, [&](const FoundObject& one) { return touches(one, area); });
}

std::vector<Entity> World::in_cell(Cell cell) const {
    const RectF middle = RectF::at(passage().grid().center(cell), {});
    return state_->entities_around(box_of(cell).grown(1),
                                   [&](const FoundObject& one) { return one.cell == cell || touches(one, middle); });
}

EntityId World::add(const NewEntity& entity) {
    while (state_->here->index().find(state_->next_id)) ++state_->next_id;
    const EntityId id = state_->next_id++;
    Properties fields{{"id", id},
                      {"name", entity.name},
                      {"type", entity.type},
                      {"x", plain_number(entity.box.x)},
                      {"y", plain_number(entity.box.y)},
                      {"width", plain_number(entity.box.width)},
                      {"height", plain_number(entity.box.height)},
                      {"tile", entity.tile.bits},
                      {"visible", true},
                      {"solid", entity.solid}};
    for (const Property& custom : entity.properties) tw::set(fields, field_for_property(custom.name), custom.value);
    state_->here->add_object(std::move(fields));
    state_->follow_change(entity.box);
    return id;
}

bool World::remove(EntityId id) {
    return state_->change(id, [](Draft& draft, const Address& address, RectF /*box*/) { draft.remove(address); });
}

bool World::move(EntityId id, Vec2 corner) {
    return state_->change(id, [&](Draft& draft, const Address& address, RectF box) {
        const Vec2 now{draft.at(address).number("x"), draft.at(address).number("y")};
        draft.set(address, "x", plain_number(corner.x + (now.x - box.x)));
        draft.set(address, "y", plain_number(corner.y + (now.y - box.y)));
    });
}

bool World::set_solid(EntityId id, bool solid) {
    return state_->change(id, [&](Draft& draft, const Address& address, RectF /*box*/) {
        // The property overrules whatever else made it solid: its class, its tile or its layer.
        draft.set(address, field_for_property("solid"), solid);
        draft.set(address, "solid", solid);
    });
}

bool World::set_visible(EntityId id, bool visible) { return state_->set(id, "visible", visible); }

bool World::set_tile(EntityId id, Tile tile) { return state_->set(id, "tile", tile.bits); }

bool World::set_property(EntityId id, std::string_view name, const Value& value) {
    if (name == "solid") return set_solid(id, value_or(&value, false));
    return state_->set(id, field_for_property(name), value);
}

Result<> World::paint(LayerId layer, Cell cell, Ink ink) {
    return state_->here->edit([&](Edit& edit) { return edit.paint(layer, cell, ink); }).transform([&] {
        const Damage damage = state_->here->take_damage();
        if (damage.everything) state_->scene.reset();
        for (const auto& [id, cells] : damage.areas) {
            const Layer& painted = *map().layer(id);
            const Rect area = painted.cells()->grid.canvas(cells).moved(rounded(appearance_of(map(), painted).offset));
            state_->paths->update(map(), passage().grid().cells_near(area));
        }
    });
}

Result<> World::show_layer(LayerId layer, bool visible) {
    LayerSettings settings = map().layer(layer) ? LayerSettings::of(*map().layer(layer)) : LayerSettings{};
    settings.visible = visible;
    return state_->here->edit([&](Edit& edit) { return edit.set_settings(layer, settings); }).transform([&] {
        if (state_->here->take_damage().everything) state_->scene.reset();
    });
}

Result<Cell> World::follow(const Link& link) {
    return attempt([&] {
        const File& present = state_->here->file();
        const std::optional<File> file = link.map.empty() ? present : present.parent().find(link.map);
        if (!file)
            refuse("missing-file", {present.display()}, fmt::format("a link leads to {}, which is missing", link.map));
        const Cell cell = link.cell;
        if (play::PlayedMap& next = state_->open(state_->maps, *file); &next != state_->here) state_->enter(next);
        return passage().origin() + cell;
    });
}

}  // namespace tw
