#include "tileset_reader.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/trait_words.hpp>

#include "object_reader.hpp"
#include "properties.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

/// Before Tiled had animations, The Mana World wrote them as properties, and Tiled still honours those.
std::vector<Animation::Frame> frames_in(const Properties& properties) {
    const auto whole = [&](std::string_view prefix, std::size_t index) -> std::optional<int> {
        const Value* value = find(properties, fmt::format("animation-{}{}", prefix, index));
        if (!value) return std::nullopt;
        return parse_number<int>(value->get<std::string>() ? *value->get<std::string>() : to_json(*value));
    };
    std::vector<Animation::Frame> frames;
    while (!properties.empty() && frames.size() < 1000) {
        const auto tile = whole("frame", frames.size());
        const auto delay = whole("delay", frames.size());
        if (!tile || !delay || *tile < 0 || *delay < 0) break;
        frames.push_back({static_cast<std::uint32_t>(*tile), std::chrono::milliseconds(*delay) * 10});
    }
    return frames;
}

TileDetails read_details(const Element& tile, Damage& damage) {
    TileDetails details{.type = std::string(tile.class_name()),
                        .properties = read_properties(tile),
                        .probability = std::max(0.0, damage.number(tile, "probability", 1))};
    for (const Element& frame : tile.list(lists::frames))
        details.animation.frames.push_back(
            {static_cast<std::uint32_t>(frame.integer("tileid", 0, 0, limits::tile_ids)),
             std::chrono::milliseconds(damage.integer(frame, "duration", 0, 0, std::numeric_limits<int>::max()))});
    if (details.animation.frames.empty()) details.animation.frames = frames_in(details.properties);
    details.animation.ends_late = !details.animation.frames.empty();
    for (const Element& object : tile.child("objectgroup").list(lists::objects))
        details.collision.push_back(read_object(object, {}, damage).object.shape);
    return details;
}

class TilesetReader {
public:
    TilesetReader(const File& holder, const Element& element, Loader& loader)
        : holder_(&holder), element_(element), loader_(&loader), defaults_(holder, loader) {}

    ProjectPtr project() const { return defaults_.project(); }
    const Findings& damage() const { return damage_.findings(); }

    Tileset read() {
        const std::optional<ImageReference> image = find_image(element_);
        const int least = image ? 1 : 0;
        tileset_.tile_size = {element_.integer("tilewidth", 0, least, limits::tile_side),
                              element_.integer("tileheight", 0, least, limits::tile_side)};
        if (image) cut_sheet(*image);
        tileset_.name = element_.text("name");
        const Element offset = element_.child("tileoffset");
        tileset_.offset = {offset.integer("x", 0, -limits::tile_side, limits::tile_side),
                           offset.integer("y", 0, -limits::tile_side, limits::tile_side)};
        tileset_.fill =
            element_.text("fillmode") == "preserve-aspect-fit" ? Tileset::Fit::keep_aspect : Tileset::Fit::stretch;
        if (element_.text("tilerendersize") == "grid") tileset_.fit = tileset_.fill;
        read_isometric_grid(element_.child("grid"));
        tileset_.properties = read_properties(element_, {"class", "objectalignment", "fillmode", "backgroundcolor"});
        defaults_.fill(tileset_.properties, element_.text("class"), "tileset", element_);

        for (const Element& tile : element_.list(lists::tiles)) {
            const std::uint32_t number = tile_number(tile);
            if (!image) add_picture(number, tile);
            TileDetails details = read_details(tile, damage_);
            defaults_.fill(details.properties, details.type, "tile", tile);
            if (tileset_.isometric_grid)
                for (Shape& shape : details.collision) shape = projected(shape, collision_grid(tileset_, number));
            if (details != TileDetails{})
                tileset_.details.insert_or_assign(tileset_.details.end(), number, std::move(details));
        }
        for (const Json tile : element_.json()["tileproperties"])  // JSON before 1.2
            for (const Json property : tile)
                tileset_.details[tile_number(Element(tile))].properties.push_back(
                    {std::string(property.key()), property.to_value()});
        derive_traits();
        tileset_.wang_sets = read_wang_sets(element_);
        return std::move(tileset_);
    }

private:
    void read_isometric_grid(const Element& grid) {
        if (grid.text("orientation") != "isometric") return;
        const Size size{damage_.integer(grid, "width", 0, 0, limits::tile_side),
                        damage_.integer(grid, "height", 0, 0, limits::tile_side)};
        if (!size.empty()) tileset_.isometric_grid = size;
    }

    void cut_sheet(const ImageReference& image) {
        const Size tile = tileset_.tile_size;
        const int margin = element_.integer("margin", 0, 0, limits::tile_side);
        const int spacing = element_.integer("spacing", 0, 0, limits::tile_side);
        const int columns = std::clamp(parse_number<int>(element_.text("columns")).value_or(16), 1, 1024);
        const int rows = ceil_div(
            std::clamp(parse_number<int>(element_.text("tilecount")).value_or(256), 1, 1024 * columns), columns);
        const Size likely{margin + columns * (tile.width + spacing), margin + rows * (tile.height + spacing)};
        tileset_ = Tileset::cut({}, load_sheet(image, *holder_, *loader_, likely), tile, margin, spacing);
        if (tileset_.count() > limits::tile_ids)
            refuse("too-large", element_.place(), fmt::format("this tileset has more than {} tiles", limits::tile_ids));
    }

    void add_picture(std::uint32_t number, const Element& tile) {
        std::optional<ImageReference> image = find_image(tile);
        if (!image) return;
        // With one place, all the pictures that a collection lacks make one message.
        if (!image->name.empty()) image->element = element_;
        const SheetPtr sheet = load_sheet(*image, *holder_, *loader_, tileset_.tile_size);
        const auto [entry, is_new] = sheet_indexes_.emplace(sheet.get(), tileset_.sheets.size());
        if (is_new) tileset_.sheets.push_back(sheet);

        constexpr int most = limits::pixel_coordinate;
        const Rect whole = Rect::at({}, sheet->size());
        Rect part{tile.integer("x", 0, -most, most), tile.integer("y", 0, -most, most),
                  tile.integer("width", 0, 0, most), tile.integer("height", 0, 0, most)};
        if (part.empty()) part = whole;
        if (std::max(part.width, part.height) > limits::tile_side)
            refuse("too-large", tile.place(), fmt::format("a tile may be at most {} pixels a side", limits::tile_side));
        // What lies beyond the picture takes memory when it is drawn, and nothing in a file.
        blank_pixels_ += part.size().area() - part.intersected(whole).size().area();
        if (blank_pixels_ > limits::image_pixels)
            refuse("too-large", tile.place(), "the tiles reach too far beyond their pictures");
        TileArt& art = tileset_.composed[number] = {.size = part.size()};
        if (const Rect shown = part.intersected(whole); !shown.empty())
            art.pieces.push_back({entry->second, shown, shown.origin() - part.origin()});
    }

    void derive_traits() {
        for (const auto& [number, details] : tileset_.details) {
            const Traits traits = read_traits(details.type, details.properties);
            if (traits == Traits{} || !tileset_.has(number)) continue;
            tileset_.traits.resize(number + 1);
            tileset_.traits[number] = traits;
        }
    }

    const File* holder_;
    Element element_;
    Loader* loader_;
    ClassDefaults defaults_;
    Damage damage_;
    Tileset tileset_;
    std::unordered_map<const Sheet*, std::uint32_t> sheet_indexes_;
    std::int64_t blank_pixels_ = 0;
};

}  // namespace

std::uint32_t tile_number(const Element& tile) {
    const auto key = tile.is_xml() ? std::nullopt : parse_number<int>(tile.json().key());
    return tile.integer("id", key.value_or(-1), 0, limits::tile_ids - 1);
}

TilesetSource read_tileset(const SourcePtr& source, const Element& element, Loader& loader) {
    TilesetReader reader(source->file(), element, loader);
    Tileset tileset = reader.read();
    if (element.offset() == source->root().offset()) tileset.file = source->file();
    return {std::make_shared<const Tileset>(std::move(tileset)), source, element, reader.project(), reader.damage()};
}

Result<TilesetSource> load_tileset(const File& file, Loader& loader) {
    return *loader.shared<Result<TilesetSource>>(file.identity(), [&] {
        return attempt([&] {
            const auto source = std::make_shared<const SourceFile>(file, require(file.read()));
            return read_tileset(source, source->root_of("tileset"), loader);
        });
    });
}

}  // namespace tw::tiled
