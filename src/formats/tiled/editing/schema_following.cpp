// What follows from a change to a Tiled record, and which changes are refused.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "../custom_values.hpp"
#include "../numbering.hpp"
#include "../record_markup.hpp"
#include "../references.hpp"
#include "../tiled_document.hpp"

namespace tw::tiled {

namespace {

[[noreturn]] void refuse_text(const Property& field, std::string_view wanted) {
    refuse("bad-value", {}, fmt::format("{} takes {}, not \"{}\"", field.name, wanted, spelled(field.value)));
}

/// In the spelling that reading gives, so that it reads back the same.
std::string checked_groups(const Property& field, char separator, std::size_t width, double most,
                           std::string_view wanted) {
    const std::optional<std::vector<double>> numbers = parse_groups(spelled(field.value), separator, width);
    const auto fits = [&](double number) { return number >= 0 && number <= most && number == std::floor(number); };
    if (!numbers || !std::ranges::all_of(*numbers, fits)) refuse_text(field, wanted);
    std::string text;
    for (std::size_t i = 0; i < numbers->size(); ++i)
        text.append(i == 0 ? 0 : 1, i % width == 0 ? ' ' : separator).append(xml_value((*numbers)[i]));
    return text;
}

std::size_t count_of(const Record& owner, const Kind& kind) {
    return std::ranges::count_if(owner.children(), [&](const Record& child) { return &child.kind() == &kind; });
}

void collect_object_ids(const Record& record, std::map<std::int64_t, std::int64_t>& ids) {
    if (&record.kind() == &kinds::object && record.number("id") > 0)
        ids.emplace(static_cast<std::int64_t>(record.number("id")), 0);
    for (const Record& child : record.children()) collect_object_ids(child, ids);
}

std::size_t count_objects_with(const Record& record, const Value& id) {
    if (&record.kind() == &kinds::object_layer) return record.child(kinds::object, spelled(id)) ? 1 : 0;
    std::size_t count = 0;
    for (const Record& child : record.children())
        if (is_layer(child.kind())) count += count_objects_with(child, id);
    return count;
}

class Follower {
public:
    Follower(const TiledDocument& document, Draft& draft, Address address)
        : document_(&document), draft_(&draft), address_(std::move(address)), root_(address_.root()) {}

    void set(const Change::SetField& change) {
        const Record record = draft_->at(address_);
        const Kind& kind = record.kind();
        const std::string& name = change.name();
        if (is_custom(name)) {
            if (change.after) set_custom(*change.after);
        } else if (name == "id" && !kind.id_space.empty() && change.after) {
            set_id(kind, change);
        } else if (is_object(kind)) {
            set_on_object(record, change);
        } else if (&kind == &kinds::tileset) {
            set_on_tileset(record, name);
        } else if (&kind == &kinds::tile) {
            set_on_tile(record, name);
        } else if (name == "wangid") {
            const auto colors = static_cast<double>(count_of(draft_->at(address_.parent()), kinds::wang_color));
            const std::string wanted =
                fmt::format("eight numbers from 0 to {} between commas, clockwise from the top", colors);
            const std::string labels = checked_groups(*change.after, ',', 8, colors, wanted);
            if (labels.empty() || labels.contains(' ')) refuse_text(*change.after, wanted);
            draft_->set(address_, name, labels);
        } else if (&kind == &kinds::image_layer && name == "image") {
            measure_picture(record);
        } else if (name == "encoding" || name == "compression") {
            set_encoding(record, name);
        } else if (name == "infinite" && &kind == &kinds::map) {
            set_infinite(record);
        }
    }

    void removed(const Record& record, std::size_t index, const std::set<std::int64_t>& referred) {
        if (&record.kind() == &kinds::tileset) refuse_if_used(record);
        if (&record.kind() == &kinds::point && draft_->at(address_.parent()).children().size() < 2)
            refuse("cannot-hold", {}, "a polygon or a polyline needs at least two points");
        if (&record.kind() == &kinds::tile && record.field("image")) document_->recut(*draft_, address_.parent());
        if (&record.kind() == &kinds::wang_color) relabel(index, std::nullopt);
        std::map<std::int64_t, std::int64_t> ids;
        collect_object_ids(record, ids);
        // Where two objects had one id, a reference may have meant the other.
        std::erase_if(ids, [&](const auto& id) {
            return !referred.contains(id.first) || count_objects_with(draft_->at(root_), id.first) > 0;
        });
        if (!ids.empty()) redirect_references(*draft_, root_, ids);
    }

    /// A Wang colour's number is its place in the list.
    void relabel(std::size_t from, std::optional<std::size_t> to) {
        const int moved = static_cast<int>(from) + 1;
        const int landing = to ? static_cast<int>(*to) + 1 : 0;
        relabel_wang_tiles(*draft_, address_.parent(), [&](int label) {
            if (label == moved) return landing;
            if (label > moved) --label;
            return to && label >= landing ? label + 1 : label;
        });
    }

private:
    void set_custom(const Property& field) {
        const ProjectPtr project = field.type.empty() ? nullptr : document_->project();
        const Property named{field.name.substr(custom_prefix.size()), field.value};
        if (find_class(project, field.type, "property") && !field.value.get<Properties>())
            refuse_text(named, "a group such as {\"member\": 1}");
        if (field.value.is_null()) refuse_text(named, "a value");
        if (project && project->enums.contains(field.type) && field.value.get<std::string>()) {
            const std::vector<std::string>& values = project->enums.at(field.type).values;
            for (const std::string_view word : split(*field.value.get<std::string>(), ','))
                if (project->enums.at(field.type).is_flags && !word.empty() && !std::ranges::contains(values, word))
                    refuse_text(named, "some of " + listed(values, 60));
        }
        const bool is_in_map = &draft_->at(root_).kind() == &kinds::map && !address_.enclosing(Part::tileset);
        if (field.type == "object" && field.value != Value(0) && is_in_map &&
            count_objects_with(draft_->at(root_), field.value) == 0)
            refuse_text(named, "the id of one of the map's objects, or 0");
        draft_->set(address_, normalised(field, project));
    }

    void set_id(const Kind& kind, const Change::SetField& change) {
        const auto id = static_cast<std::int64_t>(change.after->value.number().value_or(0));
        if (&draft_->at(root_).kind() != &kinds::map) return;
        note_id(*draft_, root_, kind, id);
        if (is_layer(kind)) return;
        if (count_objects_with(draft_->at(root_), id) > 1)
            refuse("bad-value", {}, fmt::format("there is already an object {}", id));
        if (const auto* old = change.before ? change.before->value.get<std::int64_t>() : nullptr; old && *old != 0)
            redirect_references(*draft_, root_, {{*old, id}});
    }

    void set_on_object(const Record& record, const Change::SetField& change) {
        const std::string& name = change.name();
        if (name == "template") return set_template(record, change);
        if (name == "gid" && change.after) set_tile(record);
        if (name == "shape") return set_shape(record);

        // Of a template's size and of its text, an instance has either all or nothing.
        const auto group_of = [](std::string_view field) {
            return field == "width" || field == "height" ? 1 : field.starts_with("text") ? 2 : 0;
        };
        if (const std::string_view path = record.text("template"); !path.empty() && group_of(name) != 0)
            for (const Record base = document_->template_object(*draft_, path); const Property& field : base.fields())
                if (!record.field(field.name) && group_of(field.name) == group_of(name)) draft_->set(address_, field);

        const Record now = draft_->at(address_);
        if (name.starts_with("text.") && change.after && !now.field("text")) draft_->set(address_, "text", "");
        if (name == "text" && !change.after)
            for (const Property& field : now.fields())
                if (field.name.starts_with("text.")) draft_->unset(address_, field.name);
    }

    /// Tiled writes the size of a tile object, which is at first that of its tile.
    void set_tile(const Record& object) {
        const Tile tile{static_cast<std::uint32_t>(object.number("gid"))};
        check_gid(tile);
        const std::optional<TileRef> found = document_->latest().map().find_tile(tile);
        const std::optional<TileArt> art = found ? found->tileset->art(found->number) : std::nullopt;
        if (!art || object.field("width") || object.field("height") || object.field("template")) return;
        draft_->set(address_, "width", art->size.width);
        draft_->set(address_, "height", art->size.height);
    }

    void set_shape(const Record& object) {
        if (object.text("shape") == "rectangle")
            refuse("cannot-hold", {}, "an instance cannot turn its template's shape into a rectangle",
                   "Unset its template first.");
        if (object.text("shape") == "text") {
            draft_->unset(address_, "shape");
            if (!object.field("text")) draft_->set(address_, "text", "");
        }
        if (!has_points(object))
            for (const Record& point : object.children()) draft_->remove(address_ / point);
        if (!has_points(object) || !object.children().empty()) return;
        const Vec2 size{std::max(1.0, object.number("width", 16)), std::max(1.0, object.number("height", 16))};
        for (const Vec2 corner : Shape{.size = size}.outline()) draft_->insert(address_, point_record(corner));
    }

    void set_template(const Record& record, const Change::SetField& change) {
        if (change.after) {
            std::ignore = document_->template_object(*draft_, record.text("template"));
            // Tiled lists a template's tileset in the map.
            const Address file = require(draft_->open(*document_->find_named(record.text("template"))));
            const Record* link = draft_->at(file).first(kinds::tileset);
            const auto tileset = link ? draft_->schema(file).linked_file(*draft_, file / *link) : std::nullopt;
            if (tileset && &draft_->at(root_).kind() == &kinds::map)
                document_->add_tileset(*draft_, root_, tileset->path_from(document_->file().parent()), {});
            return;
        }
        document_->list_implied_tilesets(*draft_, root_);
        const auto base = attempt([&] { return document_->template_object(*draft_, spelled(change.before->value)); });
        if (base) draft_->become(address_, detached(record, *base));
    }

    void check_gid(Tile tile) const {
        const auto found = document_->latest().map().find_tile(tile);
        if (&draft_->at(root_).kind() != &kinds::map || (found && found->tileset->has(found->number))) return;
        std::vector<std::string> ranges;
        for (const auto& [first, tileset] : tilesets_of(draft_->at(root_))) {
            const std::optional<std::uint32_t> count = document_->tile_count(*draft_, tileset);
            if (tile.id() >= first && tile.id() - first < count.value_or(Tile::id_mask) &&
                (!count || tileset.origin() == 0))
                return;
            ranges.push_back(fmt::format("{} to {} ({})", first, first + count.value_or(1) - 1, tileset.text("name")));
        }
        refuse("unknown-tile", {}, fmt::format("none of the map's tilesets has tile {}", tile.id()),
               ranges.empty() ? "It has no tilesets." : fmt::format("They have: {}.", listed(ranges, 20)));
    }

    void set_on_tileset(const Record& record, std::string_view name) {
        if (name == "source") {
            if (!document_->tile_count(*draft_, record))
                throw Refusal(missing_file({}, "tileset", record.text("source")));
            address_ = draft_->set(address_, "name", split_path(record.text("source")).stem);
        }
        if (name == "image") measure_picture(record);
        if (names_include("source image tilewidth tileheight margin spacing", name))
            document_->recut(*draft_, address_);
        // Tiled reads a missing one of these as 0 or false, and writes them all.
        const std::string_view holder = name.substr(0, name.find('.') + 1);
        if (holder.empty() || holder == "export.") return;
        for (const Attribute& other : form_of(kinds::tileset).attributes) {
            if (!std::string_view(other.name).starts_with(holder) || record.field(other.name)) continue;
            const Value& usual =
                other.usual.is_null() ? record[std::string("tile") + other.name_in(Syntax::xml)] : other.usual;
            // A collection need not have a tile size.
            if (!usual.is_null()) draft_->set(address_, other.name, usual);
        }
    }

    void set_on_tile(const Record& record, std::string_view name) {
        if (const Property* frames = record.field("animation"); frames && name == "animation") {
            const std::string text = checked_groups(*frames, ':', 2, std::numeric_limits<int>::max(),
                                                    "tiles with their milliseconds, such as 4:100 5:250");
            const std::vector<double> numbers = *parse_groups(text, ':', 2);
            const auto count = document_->tile_count(*draft_, draft_->at(address_.parent()));
            for (std::size_t i = 0; count && i < numbers.size(); i += 2)
                if (numbers[i] >= *count) refuse_text(*frames, fmt::format("the tiles 0 to {}", *count - 1));
            text.empty() ? draft_->unset(address_, name) : draft_->set(address_, name, text);
        }
        if (name != "image") return;
        measure_picture(record);
        document_->recut(*draft_, address_.parent());
    }

    void measure_picture(const Record& record) {
        for (const char* name : {"imagewidth", "imageheight", "image.data", "image.format"})
            draft_->unset(address_, name);
        if (record.text("image").empty()) return;
        const std::optional<File> file = document_->find_named(record.text("image"));
        if (!file) throw Refusal(missing_file({}, "picture", record.text("image")));
        const Size size = require(document_->loader().sheet(*file))->size();
        draft_->set(address_, "imagewidth", size.width);
        draft_->set(address_, "imageheight", size.height);
    }

    void set_encoding(const Record& layer, std::string_view name) {
        if (layer.text("encoding") == "xml" && !document_->source().root().is_xml())
            refuse_text(*layer.field("encoding"), "csv or base64 in JSON");
        if (name == "compression" && layer.field("compression")) draft_->set(address_, "encoding", "base64");
        if (name == "encoding" && layer.text("encoding") != "base64") draft_->unset(address_, "compression");
    }

    void set_infinite(const Record& map) {
        const CellRect bounds{0, 0, floor_to_int(map.number("width")), floor_to_int(map.number("height"))};
        walk(map, root_, [&](const Record& record, const Address& address) {
            if (record.kind().has_cells && !map.flag("infinite") &&
                bounds.united(record.cells().used_bounds()) != bounds)
                refuse("cannot-hold", {},
                       fmt::format("{} has tiles outside the map's {}x{} cells", title_of(record), bounds.width,
                                   bounds.height));
            for (const char* side : {"width", "height"})
                if (record.kind().has_cells)
                    map.flag("infinite") ? draft_->unset(address, side) : draft_->set(address, side, map[side]);
            return address.is_root() || &record.kind() == &kinds::group;
        });
    }

    void refuse_if_used(const Record& tileset) const {
        const std::map<std::uint32_t, Record> others = tilesets_of(draft_->at(root_));
        const auto next = others.lower_bound(first_gid(tileset));
        for_each_gid(draft_->at(root_), [&](std::uint32_t id) {
            if (id >= first_gid(tileset) && (next == others.end() || id < next->first))
                refuse("cannot-hold", {},
                       fmt::format("{} is still in use: the map has its tile {}", title_of(tileset), id),
                       "Erase its tiles and remove its objects first.");
        });
    }

    const TiledDocument* document_;
    Draft* draft_;
    Address address_;
    Address root_;
};

}  // namespace

void TiledDocument::follow(Draft& draft, const Change& change) const {
    Follower follower(*this, draft, change.address_after());
    if (const auto* set = std::get_if<Change::SetField>(&change.what)) follower.set(*set);
    if (const auto* removal = std::get_if<Change::Remove>(&change.what)) {
        follower.removed(removal->record, removal->index, referred_.at_removal(draft, change.address.root()));
        referred_.note_followed(draft);
    }
    if (const auto* move = std::get_if<Change::Reorder>(&change.what);
        move && change.address.steps.back().kind == &kinds::wang_color)
        follower.relabel(move->before, move->after);
}

}  // namespace tw::tiled
