#include "places.hpp"

#include <algorithm>

namespace tw::comparing {

namespace {

RectF box_of(const Map& map, const Layer& layer, std::size_t index) {
    const Vec2 offset = appearance_of(map, layer).offset;
    if (const ObjectLayer* objects = layer.objects()) return objects->objects[index].shape.bounds().moved(offset);
    const PlacedTile& tile = std::get<PlacedLayer>(layer.content).tiles[index];
    const auto found = map.find_tile(tile.tile);
    const Size size = found ? found->tileset->art(found->number).value_or(TileArt{}).size : Size{};
    return tile.pose.transform().bounds(RectF::at({}, size)).moved(offset);
}

std::string name_in(const Draft& draft, const std::optional<Address>& address) {
    const Record* record = address ? draft.find(*address) : nullptr;
    if (!record) return {};
    const std::string_view name = record->text(record->kind().roles.name);
    return std::string(!name.empty() ? name : record->is_anonymous() ? record->kind().name : record->key());
}

std::size_t count_missing_art(const Document& document) {
    auto count = static_cast<std::size_t>(std::ranges::count(document.findings(), Severity::error, &Finding::severity));
    for (const TilesetSlot& slot : document.map().tilesets)
        count += std::ranges::count_if(slot.tileset->sheets, &Sheet::is_stand_in);
    return count;
}

}  // namespace

Places::Site Places::site_of(const Address& address) {
    const Binding& binding = source_->binding();
    if (!planes_) {
        planes_.emplace();
        for (const auto& [id, layer] : binding.layers)
            for (const Binding::Plane& plane : layer.planes)
                planes_->emplace(plane.record, std::pair(id, plane.origin));
    }
    const Draft& draft = source_->records();
    const std::optional<Address> room = address.enclosing(Part::room);
    Site site{name_in(draft, address.enclosing(Part::layer)), name_in(draft, room)};
    const std::optional<Address> object = address.enclosing(Part::object);
    if (const auto item = object ? source_->find_item(*object) : std::nullopt) {
        site.layer_id = item->first;
        site.box = box_of(*map_, *map_->layer(item->first), item->second);
    } else if (const auto plane = planes_->find(address); plane != planes_->end()) {
        std::tie(site.layer_id, site.origin) = plane->second;
    }
    if (const Layer* layer = map_->layer(site.layer_id)) site.layer = layer->name;
    if (site.layer.empty() && !object && draft.find(address) && draft.at(address).kind().has_cells)
        site.layer = name_in(draft, address);
    if (const auto shown = std::ranges::find(binding.rooms, room); shown != binding.rooms.end()) {
        const Room& own = map_->rooms[shown - binding.rooms.begin()];
        site.room = own.name;
        if (room == address) site.box = to_rectf(own.area);
    }
    return site;
}

DocumentPtr open_with_art(Loader& loader, const File& file, const File& other) {
    Result<DocumentPtr> own = loader.open(file);
    if (own && count_missing_art(**own) == 0) return std::move(*own);
    Result<DocumentPtr> moved = loader.open(other, require(file.read()));
    const bool is_better = moved && (!own || count_missing_art(**moved) < count_missing_art(**own));
    return require(std::move(is_better ? moved : own));
}

}  // namespace tw::comparing
