#include "checks.hpp"

#include <map>
#include <set>

#include <fmt/ranges.h>

#include "../wang_check.hpp"
#include "cell_data.hpp"
#include "object_reader.hpp"
#include "properties.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

std::string wang_id(const WangSet::Labels& labels, std::uint8_t /*first_named*/) {
    return fmt::format("\"{}\"", fmt::join(labels, ","));
}

constexpr WangWording wang_wording{"Wang set", "the wangid", wang_id, "A wangid runs clockwise from the top edge."};

/// Checks what can stand in any of Tiled's files.
class Checker {
public:
    explicit Checker(const SourceFile& source) : source_(&source) {}

    Findings take() { return std::move(found_); }
    void add(Finding finding) { found_.push_back(std::move(finding)); }
    void add(Severity severity, std::string code, Place place, std::string message, std::string remedy = {}) {
        add({severity, std::move(code), std::move(place), std::move(message), std::move(remedy)});
    }

    bool is_pointed_at(std::int64_t object) const { return pointed_at_.contains(object); }
    /// Null where references to objects cannot be judged, as in a tileset.
    void know_objects(const std::map<std::int64_t, Place>* objects) { objects_ = objects; }

    void check_properties(const Element& owner) {
        if (owner.json()["properties"].is_object()) return;
        std::set<std::string_view> names;
        for (const Element& property : owner.list(lists::properties)) {
            if (!names.insert(property.text("name")).second)
                add(Severity::warning, "duplicate-property", property.place(),
                    fmt::format("the property \"{}\" is set twice, and Tiled keeps only the last",
                                property.text("name")));
            check_value(property, property.text("name"));
        }
    }

    /// A path that only a system that ignores letter case can follow.
    void check_spelling(const Element& element, std::string_view name) {
        const std::optional<File> file = source_->file().parent().find(name);
        if (name.empty() || !file) return;
        std::string written(name);
        std::ranges::replace(written, '\\', '/');
        const std::string real = file->path_from(source_->file().parent());
        if (real != written && same_name(real, written))
            add(Severity::warning, "letter-case", element.place(),
                fmt::format(R"("{}" is spelled "{}" on the disk, so Tiled on Linux will not find it)", name, real));
    }

    void check_image(const Element& owner) {
        if (const auto image = find_image(owner)) check_spelling(image->element, image->name);
    }

private:
    void check_value(const Element& element, std::string_view name) {
        const std::string_view type = element.text("type");
        if (type == "list") {
            for (const Element& item : element.list(lists::items)) check_value(item, name);
            return;
        }
        if (type == "class" && element.is_xml()) check_properties(element);
        if (type.empty() || type == "string" || type == "class") return;
        const Value value = read_property(element).value;
        const auto* text = value.get<std::string>();
        const auto* id = value.get<std::int64_t>();
        if (type == "object" && id) pointed_at_.insert(*id);
        if (type == "object" && id && *id != 0 && objects_ && !objects_->contains(*id))
            add(Severity::error, "dangling-object", element.place(),
                fmt::format("the property \"{}\" points at object {}, which does not exist", name, *id));
        if ((type == "int" || type == "object") && value.get<double>())
            add(Severity::warning, "bad-property", element.place(),
                fmt::format(R"(the property "{}" is of type {} but holds {})", name, type, to_json(value)));
        if (!text || text->empty()) return;
        if (type != "file")
            add(Severity::warning, "bad-property", element.place(),
                fmt::format(R"(the property "{}" is of type {} but holds "{}")", name, type, *text));
        else if (!text->contains("://") && !text->starts_with("ext:") && !text->starts_with(":/") &&
                 !source_->file().parent().find(*text))
            add(Severity::warning, "missing-file", element.place(),
                fmt::format(R"(the property "{}" names the file "{}", which is missing)", name, *text));
    }

    const SourceFile* source_;
    const std::map<std::int64_t, Place>* objects_ = nullptr;
    std::set<std::int64_t> pointed_at_;
    Findings found_;
};

/// False if it is cut from a picture that is missing, which has been reported already.
bool tiles_are_known(const Tileset& tileset) {
    return tileset.cutting.columns == 0 || !tileset.sheets.front()->is_stand_in();
}

/// Why the tile cannot be drawn.
std::optional<std::string> gid_fault(Tile tile, const std::optional<TileRef>& found) {
    if (tile.empty()) return std::nullopt;
    if (!found) return fmt::format("gid {} belongs to no tileset", tile.id());
    const Tileset& tileset = *found->tileset;
    if (tileset.has(found->number) || !tiles_are_known(tileset)) return std::nullopt;
    return fmt::format("gid {} is tile {} of \"{}\", which {}", tile.id(), found->number, tileset.name,
                       tileset.composed.empty() ? "has only " + counted(tileset.count(), "tile") : "has no such tile");
}

class MapChecker {
public:
    explicit MapChecker(const MapSource& read) : read_(&read), root_(read.source->root()), checker_(*read.source) {}

    Findings run() {
        check_slots();
        check_ids();
        checker_.know_objects(&object_ids_);
        checker_.check_properties(root_);
        for (std::size_t i = 0; i < read_->layers.size(); ++i) {
            const Layer& layer = read_->map.layers[i];
            const Element& element = read_->layers[i];
            checker_.check_properties(element);
            if (layer.cells()) check_cells(element, layer);
            if (layer.objects()) check_objects(element, *layer.objects());
            if (layer.role == LayerRole::backdrop) checker_.check_image(element);
        }
        report_shared_ids();
        return checker_.take();
    }

private:
    struct SharedId {
        std::string_view what;
        std::int64_t id = 0;
        Place place;
        int first_line = 0;
    };

    void check_slots() {
        const std::vector<TilesetSlot>& slots = read_->map.tilesets;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const auto& [reference, definition] = read_->slots[i];
            if (definition.source)
                for (Finding& finding : check_tileset(definition)) checker_.add(std::move(finding));
            else
                unread_.insert(definition.tileset.get());
            checker_.check_spelling(reference, reference.text("source"));
            // One that had no tiles when the map was saved takes up no ids.
            const bool has_tiles = slots[i].tileset->count() > 0 && tiles_are_known(*slots[i].tileset);
            if (has_tiles && i + 1 < slots.size() && slots[i + 1].first_id == slots[i].first_id)
                checker_.add(Severity::error, "duplicate-id", read_->slots[i + 1].reference.place(),
                             fmt::format(R"(the tilesets "{}" and "{}" both have the firstgid {})",
                                         slots[i].tileset->name, slots[i + 1].tileset->name, slots[i].first_id));
        }
    }

    void check_ids() {
        std::map<std::int64_t, Place> layer_ids;
        for (const Element& layer : read_->layers) {
            note_id(layer, "layer", layer_ids);
            if (layer.layer_kind() == LayerKind::objects)
                for (const Element& object : layer.list(lists::objects)) note_id(object, "object", object_ids_);
        }
        check_next_id("nextlayerid", layer_ids);
        check_next_id("nextobjectid", object_ids_);
    }

    void note_id(const Element& element, std::string_view what, std::map<std::int64_t, Place>& ids) {
        const std::int64_t id = parse_number<std::int64_t>(element.text("id")).value_or(0);
        if (id == 0) return;
        if (const auto [first, is_new] = ids.emplace(id, element.place()); !is_new)
            shared_ids_.push_back({what, id, element.place(), first->second.line});
    }

    /// Tiled works with such ids, so they are errors only where a reference cannot tell the two apart.
    void report_shared_ids() {
        constexpr std::size_t most_warnings = 3;
        const auto is_error = [&](const SharedId& shared) {
            return shared.what == "object" && checker_.is_pointed_at(shared.id);
        };
        const std::size_t warnings = shared_ids_.size() - std::ranges::count_if(shared_ids_, is_error);
        std::size_t warned = 0;
        for (const SharedId& shared : shared_ids_) {
            const bool error = is_error(shared);
            warned += error ? 0 : 1;
            if (!error && warned > most_warnings) continue;
            std::string message = fmt::format("this {0} has the id {1}, like the {0} on line {2}", shared.what,
                                              shared.id, shared.first_line);
            if (error) message += ", and a property points at that id";
            if (!error && warned == most_warnings && warnings > warned)
                message += fmt::format(" (and {} more like it)", warnings - warned);
            checker_.add(error ? Severity::error : Severity::warning, "duplicate-id", shared.place, std::move(message),
                         "A merge often causes this. Give one of them an id that is not in use.");
        }
    }

    void check_next_id(const char* name, const std::map<std::int64_t, Place>& ids) {
        const std::int64_t next = parse_number<std::int64_t>(root_.text(name)).value_or(0);
        if (next > 0 && !ids.empty() && next <= ids.rbegin()->first)
            checker_.add(Severity::warning, "stale-next-id", root_.place(),
                         fmt::format("{} is {}, but id {} is in use, so Tiled will give out an id twice", name, next,
                                     ids.rbegin()->first),
                         "Set it above the highest id.");
    }

    std::optional<std::string> fault_of(Tile tile) const {
        const std::optional<TileRef> found = read_->map.find_tile(tile);
        return found && unread_.contains(found->tileset) ? std::nullopt : gid_fault(tile, found);
    }

    void check_cells(const Element& element, const Layer& layer) {
        struct Fault {
            Cell first;
            std::size_t count = 0;
        };
        std::map<std::uint32_t, Fault> faults;
        sound_.resize(read_->map.id_count());
        layer.cells()->tiles.for_each([&](Cell cell, Tile tile) {
            if (tile.id() < sound_.size() && sound_[tile.id()]) return;
            if (faults.contains(tile.id()) || fault_of(tile))
                ++faults.try_emplace(tile.id(), Fault{cell}).first->second.count;
            else if (tile.id() < sound_.size())
                sound_[tile.id()] = true;
        });
        constexpr std::size_t most_listed = 10;
        std::size_t listed = 0;
        for (const auto& [id, fault] : faults) {
            std::string message = fmt::format("in layer \"{}\", {}", layer.name, *fault_of({id}));
            if (fault.count > 1) message += fmt::format(" ({} have it)", counted(fault.count, "cell"));
            ++listed;
            if (listed == most_listed && faults.size() > listed)
                message += fmt::format("; the layer has {} more bad gids", faults.size() - listed);
            checker_.add(Severity::error, "bad-gid", place_of(element, fault.first), std::move(message));
            if (listed == most_listed) break;
        }
    }

    Place place_of(const Element& layer, Cell cell) const {
        const LayerData data = find_layer_data(root_, layer);
        Place place = layer.place();
        for (const auto& [element, area] : data.blocks) {
            if (!area.contains(cell)) continue;
            const std::size_t index = static_cast<std::size_t>(cell.y - area.y) * area.width + (cell.x - area.x);
            const std::string& text = read_->source->text().utf8;
            place = element.place();
            if (data.format.encoding == CellEncoding::elements) place = element.list(lists::tiles)[index].place();
            if (data.format.encoding != CellEncoding::csv) continue;
            if (const std::vector<TextSpan> numbers = number_spans(text, {element, area}); index < numbers.size())
                place = read_->source->place_at(numbers[index].begin);
        }
        place.cell = cell;
        return place;
    }

    void check_objects(const Element& layer, const ObjectLayer& content) {
        const std::vector<Element> elements = layer.list(lists::objects);
        for (std::size_t i = 0; i < elements.size(); ++i) {
            const Object& object = content.objects[i];
            checker_.check_properties(elements[i]);
            if (templates_.insert(elements[i].text("template")).second)
                checker_.check_spelling(elements[i], elements[i].text("template"));
            if (const auto fault = fault_of(object.picture ? object.picture->tile : Tile{}))
                checker_.add(Severity::error, "bad-gid", elements[i].place(),
                             fmt::format("in object {}, {}", object.id, *fault));
        }
    }

    const MapSource* read_;
    Element root_;
    Checker checker_;
    std::map<std::int64_t, Place> object_ids_;
    std::vector<bool> sound_;  ///< By tile id: those already found to be without fault.
    std::vector<SharedId> shared_ids_;
    std::set<const Tileset*> unread_;
    std::set<std::string_view> templates_;
};

/// Tiled counts columns in the real picture, so another width renumbers every row but the first.
void check_sheet_width(Checker& checker, const TilesetSource& read) {
    const Tileset& tileset = *read.tileset;
    const std::optional<ImageReference> image = find_image(read.element);
    if (!image || image->size.empty() || tileset.sheets.front()->is_stand_in()) return;
    const std::int64_t step = tileset.tile_size.width + tileset.cutting.spacing;
    const std::int64_t columns =
        (std::int64_t{image->size.width} - tileset.cutting.margin + tileset.cutting.spacing) / step;
    if (columns != tileset.cutting.columns)
        checker.add(
            Severity::warning, "resized-sheet", image->element.place(),
            fmt::format("\"{}\" is {} pixels wide but was {} when this was saved, so its tiles have other numbers now",
                        image->name, tileset.sheets.front()->size().width, image->size.width),
            "Open the map in Tiled, which offers to adjust the tiles.");
}

}  // namespace

Findings check_map(const MapSource& read) { return MapChecker(read).run(); }

Findings check_template(const SourcePtr& source, const Tileset* tileset) {
    Checker checker(*source);
    const Element reference = source->root().child("tileset");
    const Element object = source->root().child("object");
    std::vector<SourcePtr> chain{source};
    if (const Result<> followed = follow_templates(chain, {}); !followed) checker.add(followed.error());
    Damage damage;
    read_object(object, {}, damage);
    for (const Finding& finding : damage.findings()) checker.add(finding);
    checker.check_spelling(reference, reference.text("source"));
    checker.check_properties(object);
    const Tile tile{object.gid("gid")};
    const std::uint32_t first_id = parse_number<std::uint32_t>(reference.text("firstgid")).value_or(1);
    std::optional<TileRef> found;
    if (tileset && tile.id() >= first_id) found = {tileset, tile.id() - first_id};
    if (const auto fault = gid_fault(tile, found); fault && (tileset || !reference))
        checker.add(Severity::error, "bad-gid", object.place(), *fault);
    return checker.take();
}

Findings check_tileset(const TilesetSource& read) {
    const Tileset& tileset = *read.tileset;
    Checker checker(*read.source);
    for (const Finding& finding : read.damage) checker.add(finding);
    checker.check_properties(read.element);
    checker.check_image(read.element);
    check_sheet_width(checker, read);
    const bool tiles_known = tiles_are_known(tileset);

    std::set<std::uint32_t> numbers;
    for (const Element& tile : read.element.list(lists::tiles)) {
        const std::uint32_t number = tile_number(tile);
        if (!numbers.insert(number).second)
            checker.add(Severity::warning, "duplicate-id", tile.place(),
                        fmt::format("tile {} is described twice", number));
        checker.check_properties(tile);
        checker.check_image(tile);
        for (const Element& frame : tile.list(lists::frames))
            if (const int shown = frame.integer("tileid"); tiles_known && !tileset.has(shown))
                checker.add(Severity::error, "dangling-tile", frame.place(),
                            fmt::format("the animation of tile {} shows tile {}, which does not exist", number, shown));
    }
    const std::vector<Element> sets = read.element.list(lists::wang_sets);
    for (std::size_t i = 0; i < tileset.wang_sets.size(); ++i) {
        const WangSet& set = tileset.wang_sets[i];
        const Place place = (i < sets.size() ? sets[i] : read.element).place();
        const auto absent =
            std::ranges::find_if(set.tiles, [&](const auto& entry) { return !tileset.has(entry.first); });
        if (tiles_known && absent != set.tiles.end())
            checker.add(
                Severity::error, "dangling-tile", place,
                fmt::format("the Wang set \"{}\" lists tile {}, which does not exist", set.name, absent->first));
        if (std::optional<Finding> gaps = check_wang_set(set, place, wang_wording)) checker.add(std::move(*gaps));
    }
    return checker.take();
}

}  // namespace tw::tiled
