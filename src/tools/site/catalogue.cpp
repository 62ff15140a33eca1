#include "catalogue.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/core/unique_names.hpp>

#include "pyramid.hpp"

namespace tw::site {

namespace {

/// A list has an item to a line, so that points read as `12, 8`.
std::string shown_value(const Value& value, const char* between = "\n") {
    if (const std::string* text = value.get<std::string>()) return *text;
    if (const double* number = value.get<double>()) return fmt::format("{:.10g}", *number);
    if (!value.get<List>()) return std::string(trim(to_text(value)));
    std::string shown;
    for (const Value& item : *value.get<List>())
        shown.append(shown.empty() ? "" : between).append(shown_value(item, ", "));
    return shown;
}

/// Pairs of text, since a name such as `__proto__` is no safe key in a script.
List property_rows(const Properties& properties) {
    List rows;
    for (const Property& property : properties)
        if (const std::string shown = shown_value(property.value); !shown.empty())
            rows.emplace_back(List{property.name, shown});
    return rows;
}

List box_of(Rect area, const Map& map) {
    return {area.x - map.canvas.x, area.y - map.canvas.y, area.width, area.height};
}

bool is_among(const std::vector<std::string>& names, const Map& map, const Layer& layer) {
    for (const Layer* at = &layer; at; at = map.layer(at->parent))
        if (std::ranges::any_of(names, [&](const std::string& name) { return same_name(name, at->name); })) return true;
    return false;
}

/// Triggers and spawn points are often in hidden layers, so only the user's own filters leave a layer out.
bool gets_markers(const Map& map, const Layer& layer, const SiteOptions& options) {
    const SceneOptions& scene = options.scene;
    return options.markers && layer.objects() && !is_among(scene.hide_layers, map, layer) &&
           (scene.show_layers.empty() || is_among(scene.show_layers, map, layer));
}

/// A picture with nothing more to say is scenery.
bool has_story(const Object& object) {
    return !object.name.empty() || !object.type.empty() || !object.properties.empty() || !object.links.empty();
}

}  // namespace

Catalogue::Catalogue(const Project& project)
    : project_(&project), sketches_(project.maps.size()), doors_(project.maps.size()) {
    UniqueNames taken;
    for (const Project::Entry& entry : project.maps) {
        by_file_.emplace(entry.file.identity(), ids_.size());
        ids_.push_back(taken.claim(file_word(entry.file.stem())));
    }
}

void Catalogue::add(std::size_t index, const Map& map, const std::string& tiles, const SiteOptions& options) {
    const Project::Entry& entry = project_->maps[index];
    List rooms;
    for (const Room& room : map.rooms)
        rooms.emplace_back(Properties{{"name", room.name}, {"box", box_of(room.area, map)}});

    List markers;
    for (const Layer& layer : map.layers) {
        if (!gets_markers(map, layer, options)) continue;
        const Vec2 offset = appearance_of(map, layer).offset;
        for (const Object& object : layer.objects()->objects) {
            if (!has_story(object)) continue;
            for (const Link& link : object.links) {
                const std::optional<File> file = entry.file.parent().find(link.map);
                if (const auto target = file ? by_file_.find(file->identity()) : by_file_.end();
                    target != by_file_.end())
                    doors_[index].push_back({markers.size(), target->second, link.cell});
            }
            markers.emplace_back(Properties{{"name", object.name},
                                            {"type", object.type},
                                            {"room", object.room ? map.rooms.at(*object.room).name : ""},
                                            {"box", box_of(enclosing(object.shape.bounds().moved(offset)), map)},
                                            {"properties", property_rows(object.properties)}});
        }
    }

    const bool shows_background = omits_background(map) && options.scene.backdrops && !map.background_needs_camera;
    sketches_[index] = {to_json(Properties{{"id", ids_[index]},
                                           {"title", entry.title},
                                           {"depth", entry.depth},
                                           {"tiles", tiles},
                                           {"width", map.canvas.width},
                                           {"height", map.canvas.height},
                                           {"deepest", deepest_level(map.canvas.size())},
                                           {"background", shows_background ? to_hex(map.background) : ""},
                                           {"rooms", std::move(rooms)},
                                           {"markers", std::move(markers)}}),
                        map.grid};
    sketches_[index].grid.origin -= map.canvas.origin();
}

std::string Catalogue::script(const std::string& title) const {
    std::string maps;
    List doors;
    for (std::size_t i = 0; i < sketches_.size(); ++i) {
        if (sketches_[i].json.empty()) continue;
        maps.append(sketches_[i].json).append(",\n");
        for (const auto& [marker, map, cell] : doors_[i]) {
            if (sketches_[map].json.empty()) continue;
            const Point at = rounded(sketches_[map].grid.center(cell));
            doors.emplace_back(
                Properties{{"from", ids_[i]}, {"marker", marker}, {"to", ids_[map]}, {"x", at.x}, {"y", at.y}});
        }
    }
    return fmt::format("const site = {{\n\"title\": {},\n\"maps\": [\n{}],\n\"doors\": {}\n}};\n", to_json(title), maps,
                       to_json(doors));
}

}  // namespace tw::site
