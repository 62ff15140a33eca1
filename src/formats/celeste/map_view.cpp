#include "map_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "backdrops.hpp"
#include "objects.hpp"
#include "room_cells.hpp"
#include "stand_ins.hpp"

namespace tw::celeste {

namespace {

enum BandIndex : std::uint8_t { behind_background, behind_entities, behind_solids, before_solids };

constexpr double usual_depth(const Kind& decal) { return &decal == &kinds::fg_decal ? -10500 : 9000; }

/// The game has its background tiles at depth 10000, most entities near 0, and its solids at -10000.
BandIndex band_at(double depth) {
    return depth > 10000    ? behind_background
           : depth > 0      ? behind_entities
           : depth > -10000 ? behind_solids
                            : before_solids;
}

std::string_view group_of(const Kind& kind) {
    return &kind == &kinds::fg_decal ? "fgdecals" : &kind == &kinds::bg_decal ? "bgdecals" : layer_showing(kind);
}

std::int32_t seed_of(std::string_view chapter) {
    std::int32_t sum = 0;
    for (const char32_t c : to_utf32(chapter.substr(0, 4096))) {
        const auto beyond = static_cast<std::int32_t>(c) - 0x10000;
        sum += beyond < 0 ? static_cast<std::int32_t>(c) : 0xd800 + (beyond >> 10) + 0xdc00 + (beyond & 0x3ff);
    }
    return sum;
}

/// Those of one kind lie together.
std::span<const Record> records_in(const Record& parent, const Kind& kind) {
    const std::span<const Record> before_end = parent.children().first(place_for(parent, kind));
    return {std::ranges::partition_point(before_end, [&](const Record& any) { return &any.kind() != &kind; }),
            before_end.end()};
}

/// Moves the layers from `first` on to just behind another. They keep their ids.
void move_behind(Map& map, std::size_t first, LayerId other) {
    std::rotate(std::ranges::find(map.layers, other, &Layer::id),
                map.layers.begin() + static_cast<std::ptrdiff_t>(first), map.layers.end());
}

}  // namespace

MapView::MapView(const File& file, const Element& root, const Loader& loader, Map& map)
    : file_(file),
      root_(&root),
      loader_(loader),
      levels_(read_levels(root, file.display())),
      layout_(std::make_shared<const Layout>(read_layout(root, levels_, file.display()))),
      chapter_(find_chapter(file, root, loader.options())),
      assets_(file, loader_),
      decorator_(levels_, assets_, map),
      figures_(assets_, map) {
    assets_.findings = chapter_.findings;
    assets_.used_files = chapter_.sources;
    lay_out_rooms(map);
    CellBudget budget;
    for (Plane& plane : planes_) read_plane(plane, budget);
    add_layers(map);
}

void MapView::lay_out_rooms(Map& map) const {
    map.name = map_name(file_);
    map.grid = tile_grid;
    map.screen = screen_size;
    map.movement.side_view = true;
    const Element* style = root_->child("Style");
    map.background = parse_color(style ? style->text("color") : "").value_or(black);
    for (const Level& level : levels_) {
        map.rooms.push_back({std::string(level.name()), level.area, level.cells,
                             attributes_of(*level.element, {"name", "x", "y", "width", "height"})});
        map.cells = map.cells.united(level.cells);
        map.canvas = map.canvas.united(level.area);
    }
    for (const CellRect filler : layout_->fillers) {
        map.cells = map.cells.united(filler.intersected(layout_->bounds));
        map.canvas = map.canvas.united(tile_grid.canvas(filler.intersected(layout_->bounds)));
    }
}

void MapView::read_plane(Plane& plane, CellBudget& budget) const {
    const std::string name = file_.display();
    for (const Level& level : levels_)
        TileText(level.text(tiles_element(plane.depth)), TileText::Kind::room)
            .write_to(plane.written, level.cells.origin(), plane.used, budget,
                      {.file = name, .room = std::string(level.name())});
    // Filler that touches nothing is dirt.
    if (plane.depth == Depth::foreground && !layout_->fillers.empty() && !plane.used.contains('1')) plane.used += '1';
}

std::optional<File> MapView::named_file(std::string RulePaths::* member) {
    const std::string& path = chapter_.paths.*member;
    std::optional<File> found = assets_.file(path);
    if (!found && path != RulePaths{}.*member)
        missing_files_.push_back({Severity::warning,
                                  "missing-rules",
                                  {file_.display()},
                                  fmt::format("the map's metadata names {}, which this mod does not have", path),
                                  "Correct the path, or add --assets with the mod that has it."});
    return found;
}

RuleSource MapView::rules_for(const Plane& plane) {
    const auto member = plane.depth == Depth::foreground ? &RulePaths::foreground : &RulePaths::background;
    const std::optional<File> found = named_file(member);
    if (found) {
        assets_.used_files.push_back(*found);
        Result<RuleSource> source = shared_rules(*found, loader_);
        assets_.findings.append_range(source ? source->rules->errors : Findings{source.error()});
        if (source) return std::move(*source);
    }
    return {std::make_shared<const RuleFile>(stand_in_rules(chapter_.paths.*member, plane.depth, plane.used)),
            std::nullopt, found.has_value()};
}

void MapView::sort_decals() {
    std::vector<std::pair<ShownDecal, DecalOrigin>> decals;
    for (const Kind* kind : {&kinds::bg_decal, &kinds::fg_decal})
        for (std::size_t room = 0; room < levels_.size(); ++room) {
            std::size_t index = 0;
            for (const Element& decal : levels_[room].items(group_of(*kind))) {
                ShownDecal shown = decorator_.decal(decal, levels_[room]);
                if (shown.depth) rooms_with_depths_.insert(room);
                shown.depth = shown.depth.value_or(usual_depth(*kind));
                decals.emplace_back(shown, DecalOrigin{room, kind, index++});
            }
        }
    std::ranges::stable_sort(decals, std::greater{}, [](const auto& decal) { return *decal.first.depth; });
    for (Band& band : bands_) band.origins.resize(band.content.tiles.size());
    for (const auto& [shown, origin] : decals) {
        Band& band = bands_[band_at(*shown.depth)];
        band.content.tiles.push_back(shown.placed);
        band.origins.push_back(origin);
    }
}

ObjectLayer MapView::objects_of(const Kind& kind) {
    ObjectLayer layer;
    std::size_t count = 0;
    for (const Level& level : levels_) count += level.items(group_of(kind)).size();
    layer.objects.reserve(count);
    for (const std::size_t room : object_order(*root_, levels_))
        for (const Element& element : levels_[room].items(group_of(kind)))
            layer.objects.push_back(&kind == &kinds::entity ? entity_object(element, levels_[room], room,
                                                                            foreground().rule_file(), figures_)
                                                            : trigger_object(element, levels_[room], room));
    return layer;
}

/// Layers that come and go with edits are added last, so that the others keep their ids.
void MapView::add_layers(Map& map) {
    AnimationBank animations(named_file(&RulePaths::animations), assets_, map);
    for (Plane& plane : planes_) {
        const bool front = plane.depth == Depth::foreground;
        TerrainSet terrains(rules_for(plane), plane.depth, plane.used, assets_, animations, map);
        plane.rules = std::make_shared<TerrainLayer>(
            std::move(terrains), layout_, plane.depth,
            decorator_.scenery(front ? "fgtiles" : "bgtiles", bands_[front ? before_solids : behind_entities].content));
    }
    sort_decals();

    const auto add = [&](std::string_view name, auto content) {
        return map.add_layer({.name = std::string(name), .content = std::move(content), .role = LayerRole::objects}).id;
    };
    const auto add_band = [&](BandIndex band, std::string_view name) {
        bands_[band].layer = add(name, std::move(bands_[band].content));
    };
    const auto add_objects = [&](const Kind& kind, ObjectLayer objects) {
        object_layers_[&kind] = add(layer_showing(kind), std::move(objects));
    };
    DotnetRandom sequence(seed_of(chapter_.name));
    planes_[0].rules->add_to(map, planes_[0].written, &sequence);
    add_band(behind_entities, layer_showing(kinds::bg_decal));
    add_objects(kinds::entity, objects_of(kinds::entity));
    planes_[1].rules->add_to(map, planes_[1].written, &sequence);
    add("tile entities", decorator_.tile_entities(foreground(), planes_[1].written));
    add_band(before_solids, layer_showing(kinds::fg_decal));
    add_objects(kinds::trigger, objects_of(kinds::trigger));
    ObjectLayer fillers;
    for (const CellRect cells : layout_->fillers) fillers.objects.push_back(filler_object(cells));
    add_objects(kinds::filler, std::move(fillers));

    for (const BandIndex band : {behind_background, behind_solids}) {
        if (bands_[band].origins.empty()) continue;
        add_band(band, band == behind_solids ? "middle decals" : "far decals");
        move_behind(map, map.layers.size() - 1, planes_[band == behind_solids ? 1 : 0].rules->id());
    }
    const std::size_t first = map.layers.size();
    add_backdrops(*root_, "Backgrounds", levels_, assets_, map);
    move_behind(map, first, map.layers.front().id);
    add_backdrops(*root_, "Foregrounds", levels_, assets_, map);
}

Binding MapView::bind(const Record& root) const {
    Binding binding;
    const std::span<const Record> rooms = records_in(root, kinds::room);
    for (const Record& room : rooms) binding.rooms.push_back(Address{} / room);
    for (const Plane& plane : planes_)
        binding.layers[plane.rules->id()].planes = bind_planes(root, levels_, plane.depth);

    const std::vector<std::size_t> order = object_order(*root_, levels_);
    for (const Kind* kind : {&kinds::entity, &kinds::trigger}) {
        std::vector<Address>& items = binding.layers[object_layers_.at(kind)].items;
        for (const std::size_t room : order)
            for (const Record& object : records_in(rooms[room], *kind)) {
                items.push_back(binding.rooms[room] / object);
                if (object.field("tiletype") || object.field("tileType")) tiled_entities_.insert(items.back().hash());
            }
    }
    std::vector<Address>& fillers = binding.layers[object_layers_.at(&kinds::filler)].items;
    for (const Record& filler : records_in(root, kinds::filler)) fillers.push_back(Address{} / filler);

    for (const Band& band : bands_) {
        if (band.layer == 0) continue;
        std::vector<Address>& items = binding.layers[band.layer].items;
        for (const DecalOrigin& origin : band.origins)
            items.push_back(origin.kind ? binding.rooms[origin.room] /
                                              records_in(rooms[origin.room], *origin.kind)[origin.index]
                                        : Address{});
    }
    return binding;
}

std::optional<Look> MapView::look_of(const Record& root, const Address& address, const Record& record, Map& map) {
    const Kind& kind = record.kind();
    if (&kind == &kinds::filler) return std::nullopt;
    const std::size_t room = *root.index_of(kinds::room, address.steps.front().key);
    const Element element = element_of(record);
    if (&kind == &kinds::trigger) return Look{trigger_object(element, levels_[room], room), object_layers_.at(&kind)};
    if (&kind == &kinds::entity) {
        if (tile_type(element) != 0 || tiled_entities_.contains(address.hash())) return std::nullopt;
        figures_.start_on(map);
        return Look{entity_object(element, levels_[room], room, foreground().rule_file(), figures_),
                    object_layers_.at(&kind)};
    }
    decorator_.start_on(map);
    const ShownDecal shown = decorator_.decal(element, levels_[room]);
    if (shown.depth || rooms_with_depths_.contains(room)) return std::nullopt;
    return Look{shown.placed, bands_[band_at(usual_depth(kind))].layer};
}

}  // namespace tw::celeste
