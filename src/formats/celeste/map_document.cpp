#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "../fixed_layout.hpp"
#include "backdrops.hpp"
#include "checks.hpp"
#include "decorations.hpp"
#include "documents.hpp"
#include "figures.hpp"
#include "manifest.hpp"
#include "stand_ins.hpp"
#include "tile_text.hpp"

namespace tw::celeste {

namespace {

/// One of the two depths, as it was read.
struct Plane {
    Depth depth;
    std::vector<TileText> texts;  ///< By room.
    Characters written;
    std::u32string used;
    std::shared_ptr<TerrainLayer> rules;
};

std::int32_t seed_of(std::string_view chapter) {
    std::int32_t sum = 0;
    for (const char32_t c : to_utf32(chapter.substr(0, 4096))) {
        const auto beyond = static_cast<std::int32_t>(c) - 0x10000;
        sum += beyond < 0 ? static_cast<std::int32_t>(c) : 0xd800 + (beyond >> 10) + 0xdc00 + (beyond & 0x3ff);
    }
    return sum;
}

Value describe(const Element& element) {
    Properties fields{{"element", element.name}};
    const bool is_room = element.name == "level";
    for (Property& attribute : attributes_of(element)) fields.push_back(std::move(attribute));
    // Writers order these as they please.
    std::ranges::stable_sort(fields.begin() + 1, fields.end(), {}, &Property::name);
    std::vector<const Element*> kept;
    for (const Element& child : element.children)
        if (!is_room ||
            (child.name != "solids" && child.name != "bg" && child.name != "entities" && child.name != "triggers"))
            kept.push_back(&child);
    if (is_room || element.name == "Map" || element.name == "Style") std::ranges::stable_sort(kept, {}, &Element::name);
    List children;
    for (const Element* child : kept) children.push_back(describe(*child));
    if (!children.empty()) fields.push_back({"children", std::move(children)});
    return fields;
}

class MapDocument final : public CelesteDocument {
public:
    MapDocument(const File& source, std::string_view bytes, Loader& loader)
        : CelesteDocument(source),
          tree_(require(read_map_tree(bytes, source.display()))),
          levels_(read_levels(tree_.root, source.display())),
          layout_(std::make_shared<const Layout>(read_layout(tree_.root, levels_, source.display()))),
          chapter_(find_chapter(source, tree_.root, loader.options())),
          needs_{mod_root(source)} {
        Assets assets(source, loader);
        assets.findings = chapter_.findings;
        assets.used_files = chapter_.sources;
        lay_out_rooms();
        CellBudget budget;
        for (Plane& plane : planes_) read_plane(plane, budget);
        add_layers(assets);
        needs_.manifest = assets.admitted(manifest_in(needs_.mod));
        needs_.has_game = !needs_.missing_decals.empty() && assets.has_game();
        take_over(assets);
        as_read_ = without_objects(map());
    }

    std::string kind() const override { return "Celeste map"; }
    Abilities abilities() const override { return {.save = true}; }
    Value contents() const override { return Properties{{"package", tree_.package}, {"map", describe(tree_.root)}}; }

    Properties facts() const override {
        List rooms;
        for (std::size_t i = 0; i < levels_.size(); ++i) {
            const Level& level = levels_[i];
            const auto solid = [&](const Plane& plane) { return plane.texts[i].count_solid(level.cells.size()); };
            rooms.emplace_back(Properties{{"name", level.name()},
                                          {"x", level.area.x},
                                          {"y", level.area.y},
                                          {"width", level.area.width},
                                          {"height", static_cast<int>(level.element->number("height").value_or(0))},
                                          {"tiles", Properties{{"fg", solid(planes_[1])}, {"bg", solid(planes_[0])}}}});
        }
        List missing_decals;
        for (const MissingDecal& decal : needs_.missing_decals) missing_decals.emplace_back("decals/" + decal.path);
        List terrains;
        for (const Plane& plane : planes_) {
            const Layer& layer = *map().layer(plane.rules->id());
            for (const ValueKind& terrain : layer.cells()->legend)
                if (plane.used.find(terrain.value) != std::u32string::npos)
                    terrains.emplace_back(layer.name + ": " + terrain.name);
        }
        return {{"package", tree_.package},
                {"rule_files", Properties{{"fg", chapter_.paths.foreground},
                                          {"bg", chapter_.paths.background},
                                          {"animations", chapter_.paths.animations}}},
                {"tilesets", std::move(terrains)},
                {"missing_decals", std::move(missing_decals)},
                {"rooms", std::move(rooms)}};
    }

    Findings check() const override {
        Findings found = check_structure(tree_, levels_, *layout_, chapter_, file());
        found.append_range(missing_files_);
        const TerrainLayer& front = *planes_[1].rules;
        found.append_range(check_rooms(tree_.root, levels_, map().layer(front.id())->cells()->values,
                                       front.terrain_set(), file().display()));
        found.append_range(check_needs(tree_.root, needs_, file().display()));
        for (const Plane& plane : planes_)
            std::ranges::move(check_cells(*plane.rules, map(), file().display()), std::back_inserter(found));
        return found;
    }

    Result<std::vector<EncodedFile>> encode() const override {
        return attempt([&] {
            require_same_layout(as_read_, *this);
            for (const Layer& layer : map().layers)
                if (layer.objects() && !is_as_read(layer))
                    refuse("cannot-save", {file().display()}, fmt::format("changes to {} cannot be saved", layer.name));
            MapTree tree = tree_;
            for (const Plane& plane : planes_) write_plane(plane, tree);
            return std::vector<EncodedFile>{{file(), require(write_map_tree(tree))}};
        });
    }

private:
    bool is_as_read(const Layer& layer) const {
        Loader loader;
        Assets assets(file(), loader);
        Map scratch;
        FigureMaker figures(assets, scratch);
        const auto shape = [&](const Element& entity, const std::vector<Vec2>& /*nodes*/, Object& object) {
            if (layer.name == "entities") object.shape = figures.shape_of(entity, object.shape.position);
        };
        std::vector<Object> now = layer.objects()->objects;
        for (Object& object : now) object.figure.clear();
        return now == read_objects(tree_.root, levels_, layer.name, shape).objects;
    }

    ObjectLayer read_entities(const RuleFile& rules, Assets& assets) {
        FigureMaker figures(assets, map());
        const auto dress = [&](const Element& entity, const std::vector<Vec2>& nodes, Object& object) {
            object.shape = figures.shape_of(entity, object.shape.position);
            const bool is_tiled = object.shape.kind != ShapeKind::point && rules.find(tile_type(entity));
            if (!is_tiled) object.figure = figures.figure_of(entity, object.shape, nodes);
        };
        return read_objects(tree_.root, levels_, "entities", dress);
    }

    void lay_out_rooms() {
        Map& world = map();
        world.name = map_name(file());
        world.grid = tile_grid;
        world.screen = screen_size;
        world.movement.side_view = true;
        const Element* style = tree_.root.child("Style");
        world.background = parse_color(style ? style->text("color") : "").value_or(black);
        for (const Level& level : levels_) {
            world.rooms.push_back({std::string(level.name()), level.area, level.cells,
                                   attributes_of(*level.element, {"name", "x", "y", "width", "height"})});
            world.cells = world.cells.united(level.cells);
            world.canvas = world.canvas.united(level.area);
        }
        for (const CellRect filler : layout_->fillers) {
            world.cells = world.cells.united(filler.intersected(layout_->bounds));
            world.canvas = world.canvas.united(tile_grid.canvas(filler.intersected(layout_->bounds)));
        }
    }

    void read_plane(Plane& plane, CellBudget& budget) const {
        const std::string name = file().display();
        for (const Level& level : levels_)
            plane.texts.emplace_back(level.text(tiles_element(plane.depth)), TileText::Kind::room)
                .write_to(plane.written, level.cells.origin(), plane.used, budget,
                          {.file = name, .room = std::string(level.name())});
        // Filler that touches nothing is dirt.
        if (plane.depth == Depth::foreground && !layout_->fillers.empty() &&
            plane.used.find('1') == std::u32string::npos)
            plane.used += '1';
    }

    std::optional<File> named_file(const std::string& path, const std::string& stock_path, Assets& assets) {
        std::optional<File> found = assets.file(path);
        if (!found && path != stock_path)
            missing_files_.push_back({Severity::warning,
                                      "missing-rules",
                                      {file().display()},
                                      fmt::format("the map's metadata names {}, which this mod does not have", path),
                                      "Correct the path, or add --assets with the mod that has it."});
        return found;
    }

    RuleSource rules_for(const Plane& plane, Assets& assets) {
        const auto member = plane.depth == Depth::foreground ? &RulePaths::foreground : &RulePaths::background;
        const std::string& path = chapter_.paths.*member;
        const std::optional<File> found = named_file(path, RulePaths{}.*member, assets);
        if (found) {
            assets.used_files.push_back(*found);
            Result<RuleSource> source = shared_rules(*found, assets.loader());
            const Findings errors = source ? source->rules->errors : Findings{source.error()};
            assets.findings.append_range(errors);
            if (source) return std::move(*source);
        }
        return {std::make_shared<const RuleFile>(stand_in_rules(path, plane.depth, plane.used)), std::nullopt,
                found.has_value()};
    }

    void add_layers(Assets& assets) {
        AnimationBank animations(named_file(chapter_.paths.animations, RulePaths{}.animations, assets), assets, map());
        Decorator decorator(levels_, assets, map());
        DotnetRandom sequence(seed_of(chapter_.name));
        const auto add_objects = [&](const std::string& name, auto content) {
            map().add_layer({.name = name, .content = std::move(content), .role = LayerRole::objects});
        };

        add_backdrops(tree_.root, "Backgrounds", levels_, assets, map());
        for (Plane& plane : planes_) {
            const bool front = plane.depth == Depth::foreground;
            const std::string name = front ? "fg" : "bg";
            TerrainSet terrains(rules_for(plane, assets), plane.depth, plane.used, assets, animations, map());
            PlacedLayer decals;
            plane.rules = std::make_shared<TerrainLayer>(std::move(terrains), layout_, plane.depth,
                                                         decorator.scenery(name + "tiles", decals));
            if (front) add_objects("entities", read_entities(plane.rules->rule_file(), assets));
            plane.rules->add_to(map(), plane.written, &sequence);
            if (front) add_objects("tile entities", decorator.tile_entities(*plane.rules, plane.written));
            decorator.add_decals(name + "decals", decals);
            add_objects(name + " decals", std::move(decals));
        }
        add_objects("triggers", read_objects(tree_.root, levels_, "triggers"));
        add_backdrops(tree_.root, "Foregrounds", levels_, assets, map());
        needs_.missing_decals = decorator.missing_decals();
    }

    /// Where rooms overlap, the last text that has a character for the cell is the one that counts.
    std::optional<std::size_t> last_to_cover(const Plane& plane, Cell cell, std::size_t room_count) const {
        for (std::size_t room = room_count; room-- > 0;)
            if (plane.texts[room].covers(cell - levels_[room].cells.origin())) return room;
        return std::nullopt;
    }

    /// What the room's text should hold, as `TileText::rewritten` asks for it.
    std::uint32_t character_for(const Plane& plane, const Characters& now, std::size_t room, Cell cell) const {
        if (last_to_cover(plane, cell, levels_.size()) > room) return 0;
        const std::uint32_t value = now.at(cell);
        // Air that lies over an earlier room's text erases it, so it has to stay.
        return value == 0 && last_to_cover(plane, cell, room) ? '0' : value;
    }

    void write_plane(const Plane& plane, MapTree& tree) const {
        const Characters& now = map().layer(plane.rules->id())->cells()->values;
        std::map<std::size_t, std::vector<Cell>> changes;
        for (const Cell cell : now.differences(plane.written)) {
            std::optional<std::size_t> room = last_to_cover(plane, cell, levels_.size());
            if (!room) room = layout_->room_at(cell);
            if (!room)
                refuse("cannot-save", {.file = file().display(), .cell = cell}, "a tile lies outside every room");
            changes[*room].push_back(cell - levels_[*room].cells.origin());
        }
        // Lönn leaves out the air at the end of every row; other editors write it.
        const bool is_loenns = std::ranges::none_of(
            planes_, [](const Plane& any) { return std::ranges::any_of(any.texts, &TileText::has_trailing_air); });
        for (const auto& change : changes) {
            const std::size_t room = change.first;
            const CellRect area = levels_[room].cells;
            const TileText& old_text = plane.texts[room];
            const std::string text = old_text.rewritten(
                change.second, [&](Cell cell) { return character_for(plane, now, room, area.origin() + cell); },
                is_loenns || (old_text.is_ragged(area.size()) && !old_text.has_trailing_air()));
            Element& holder = tree.root.ensure_child("levels").children[room].ensure_child(tiles_element(plane.depth));
            // Older editors pack every text, whether or not it shrinks.
            const Attribute* old = holder.find("innerText");
            const bool was_packed = old && old->type == Stored::run_text;
            holder.set("innerText", text);
            if (was_packed && !is_loenns && text.size() < 16384 && to_utf32(text).size() == text.size())
                std::ranges::find(holder.attributes, "innerText", &Attribute::key)->type = Stored::run_text;
        }
    }

    MapTree tree_;
    std::vector<Level> levels_;
    std::shared_ptr<const Layout> layout_;
    Chapter chapter_;
    ModNeeds needs_;
    std::array<Plane, 2> planes_{Plane{Depth::background}, Plane{Depth::foreground}};
    Map as_read_;
    Findings missing_files_;
};

}  // namespace

DocumentPtr open_map(const File& file, std::string_view bytes, Loader& loader) {
    return std::make_unique<MapDocument>(file, bytes, loader);
}

}  // namespace tw::celeste
