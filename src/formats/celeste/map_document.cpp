#include <fmt/format.h>

#include "checks.hpp"
#include "manifest.hpp"
#include "map_schema.hpp"
#include "map_view.hpp"
#include "room_cells.hpp"

namespace tw::celeste {

namespace {

class MapDocument final : public MapSchema {
public:
    MapDocument(const File& source, std::string_view bytes, const Loader& opener)
        : MapSchema(source),
          tree_(require(read_map_tree(bytes, source.display()))),
          view_(source, tree_.root, opener, map()) {
        manifest_ = view_.assets().admitted(manifest_in(view_.assets().mod()));
        has_game_ = !view_.missing_decals().empty() && view_.assets().has_game();
        take_over(view_.assets());
    }

    std::string kind() const override { return "Celeste map"; }

    Properties own_facts() const override {
        List rooms;
        for (const Level& level : view_.levels()) {
            const auto solid = [&](Depth depth) {
                return TileText(level.text(tiles_element(depth)), TileText::Kind::room).count_solid(level.cells.size());
            };
            rooms.emplace_back(
                Properties{{"name", level.name()},
                           {"x", level.area.x},
                           {"y", level.area.y},
                           {"width", level.area.width},
                           {"height", static_cast<int>(level.element->number("height").value_or(0))},
                           {"tiles", Properties{{"fg", solid(Depth::foreground)}, {"bg", solid(Depth::background)}}}});
        }
        List missing_decals;
        for (const MissingDecal& decal : view_.missing_decals()) missing_decals.emplace_back("decals/" + decal.path);
        List terrains;
        for (const MapView::Plane& plane : view_.planes())
            for (const ValueKind& terrain : plane.rules->terrain_set().legend())
                if (plane.used.contains(terrain.value))
                    terrains.emplace_back(
                        fmt::format("{}: {}", plane.depth == Depth::foreground ? "fg" : "bg", terrain.name));
        const RulePaths& paths = view_.chapter().paths;
        return {{"package", tree_.package},
                {"rule_files",
                 Properties{{"fg", paths.foreground}, {"bg", paths.background}, {"animations", paths.animations}}},
                {"tilesets", std::move(terrains)},
                {"missing_decals", std::move(missing_decals)},
                {"rooms", std::move(rooms)}};
    }

    Findings own_check() const override {
        const std::string name = file().display();
        const TerrainLayer& front = view_.foreground();
        Findings found = check_structure(tree_, view_.levels(), view_.layout(), view_.chapter(), file());
        found.append_range(view_.missing_files());
        found.append_range(check_rooms(tree_.root, view_.levels(), map().layer(front.id())->cells()->values,
                                       front.terrain_set(), name));
        found.append_range(
            check_needs(tree_.root, {view_.assets().mod(), manifest_, has_game_, view_.missing_decals()}, name));
        for (const MapView::Plane& plane : view_.planes()) found.append_range(check_cells(*plane.rules, map(), name));
        return found;
    }

private:
    Record read_records() const override { return record_of(tree_.root, kinds::map).set(package_field, tree_.package); }

    std::vector<EncodedFile> write(const Revision& revision) const override {
        MapTree tree = tree_;
        tree.package = revision.after->text(package_field);
        write_record(tree.root, revision);
        write_cells(tree.root, revision, view_.levels());
        return {{file(), require(write_map_tree(tree))}};
    }

    Binding bind(const Draft& draft, const Map& /*map*/) const override { return view_.bind(draft.at({})); }

    std::optional<Look> look_of(const Draft& draft, const Address& address, const Record& record,
                                Map& shown) const override {
        return view_.look_of(draft.at({}), address, record, shown);
    }

    Affine placement(const Draft& draft, const Address& address, const Map& shown) const override {
        if (&draft.at(address).kind() == &kinds::filler) return {{tile_side, 0}, {0, tile_side}};
        return MapSchema::placement(draft, address, shown);
    }

    char32_t usual_tile_type(char32_t wanted) const override {
        const TerrainSet& terrains = static_cast<const MapDocument&>(latest()).view_.foreground().terrain_set();
        return terrains.rules().find(wanted) || terrains.palette().empty() ? wanted
                                                                           : char32_t{terrains.palette().front().id};
    }

    MapTree tree_;
    mutable MapView view_;  ///< It remembers the art that edits ask for.
    std::optional<File> manifest_;
    bool has_game_ = false;
};

}  // namespace

DocumentPtr open_map(const File& file, std::string_view bytes, Loader& loader) {
    return std::make_unique<MapDocument>(file, bytes, loader);
}

}  // namespace tw::celeste
