#include "world_document.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/world/shapes.hpp>

#include "../relocation.hpp"
#include "checks.hpp"
#include "editing/record_writer.hpp"
#include "file_paths.hpp"
#include "layout.hpp"
#include "numbering.hpp"
#include "record_markup.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

/// `name` in the folder and with the extension of `model`.
std::string sibling_path(std::string_view model, std::string_view name) {
    if (name.empty() || name.find_first_of("/\\:*?\"<>|") != std::string_view::npos || name.starts_with('.'))
        refuse("bad-value", {}, fmt::format("\"{}\" cannot be the name of a map's file", name));
    const PathParts parts = split_path(model);
    return parts.folder + std::string(name) + parts.extension;
}

Record room_record(std::string_view path, Rect area) {
    return Record(kinds::room, {{"name", split_path(path).stem},
                                {"fileName", path},
                                {"x", area.x},
                                {"y", area.y},
                                {"width", area.width},
                                {"height", area.height}});
}

Size pixel_size(const Map& map) { return plain_canvas(map.grid, map.cells).size(); }

}  // namespace

WorldDocument::WorldDocument(SourcePtr source, WorldSource read)
    : TiledDocument(std::move(source), true),
      members_(std::move(read.members)),
      member_indexes_(std::move(read.member_indexes)),
      seats_(std::move(read.seats)) {
    map() = std::move(read.map);
    for (Finding& finding : read.findings) report(std::move(finding));
    for (File& other : read.dependencies) depend_on(std::move(other));
}

Findings WorldDocument::own_check() const {
    Findings found;
    for (const MapSource& member : members_) found.append_range(check_map(member));
    return found;
}

/// Patterns match only in the world's own folder, so a copy elsewhere lists their maps instead.
Result<std::string> WorldDocument::with_paths_changed(const EncodedFile& encoded, const PathChange& change) const {
    const auto& now = static_cast<const WorldDocument&>(latest());
    if (encoded.file != file() || change(file().name()) == file().name())
        return TiledDocument::with_paths_changed(encoded, change);
    return attempt([&] {
        const SourceFile written(encoded.file, encoded.bytes);
        const Record before = records_of(written, nullptr);
        Draft draft = loose_draft(before);
        std::size_t listed = 0;
        for (const Record& child : before.children())
            if (&child.kind() == &kinds::pattern)
                draft.remove(Address{} / child);
            else if (now.member_at(child.text("fileName")))
                ++listed;
        for (const auto& [member, seat] : std::views::zip(now.members_, now.seats_) | std::views::drop(listed))
            draft.insert({},
                         room_record(member.source->file().name(), Rect::at(seat.position, pixel_size(member.map))));
        change_paths(draft, {}, change);
        return write_records(written, pair_by_origin(before, draft.at({})));
    });
}

Address WorldDocument::add(Draft& draft, const Address& parent, const Addition& addition) const {
    if (addition.kind != &kinds::room) return TiledDocument::add(draft, parent, addition);
    if (!addition.name) refuse("bad-value", {}, "a new room needs a name, which is that of its map's file");
    if (draft.at(parent).child(kinds::room, *addition.name))
        refuse("bad-value", {}, fmt::format("there is already a room \"{}\"", *addition.name));
    const Map& model = members_.front().map;
    const std::string path = sibling_path(members_.front().source->file().path_from(file().parent()), *addition.name);
    Size size = pixel_size(model);
    if (const std::optional<File> present = file().parent().find(path)) {
        size = pixel_size(require(loader().open(*present))->map());
    } else if (addition.size) {
        size = {floor_to_int(addition.size->x), floor_to_int(addition.size->y)};
        const Size cell = model.grid.cell;
        if (size.empty() || model.grid.kind != GridKind::square || size.width % cell.width != 0 ||
            size.height % cell.height != 0)
            refuse("bad-value", {},
                   fmt::format("a new map's size must be whole square cells of {}x{} pixels", cell.width, cell.height));
    }
    const Record* pattern = draft.at(parent).first(kinds::pattern);
    return draft.insert(parent, room_record(path, Rect::at({}, size)),
                        pattern ? draft.at(parent).index_of(kinds::pattern, pattern->key()) : std::nullopt);
}

std::vector<Address> WorldDocument::add_copies(Draft& draft, const Address& parent,
                                               std::span<const Record> copies) const {
    std::vector<Address> added;
    for (Record copy : copies) {
        if (&copy.kind() == &kinds::room) {
            const std::string path(copy.text("fileName"));
            if (!copy.field(copied_field)) copy.set(copied_field, path);
            if (!member_at(copy.text(copied_field)))
                refuse("cannot-hold", {}, "only a map that this world had when it was opened can be copied");
            const std::string stem(copy.text("name"));
            for (int number = 2;
                 draft.at(parent).child(kinds::room, copy.text("name")) || file().parent().find(copy.text("fileName"));
                 ++number)
                copy.set("name", fmt::format("{}-{}", stem, number))
                    .set("fileName", sibling_path(path, copy.text("name")));
        }
        added.push_back(draft.insert(parent, copy));
    }
    return added;
}

void WorldDocument::follow(Draft& draft, const Change& change) const {
    const auto* set = std::get_if<Change::SetField>(&change.what);
    const Address address = change.address_after();
    if (!set || &draft.at(address).kind() != &kinds::room) return TiledDocument::follow(draft, change);
    const std::string path(draft.at(address).text("fileName"));
    if (set->name() == "name") rename(draft, address, path);
    if (set->name() != "fileName") return;
    if (!find_named(path)) throw Refusal(missing_file({}, "map", path));
    draft.unset(draft.set(address, "name", split_path(path).stem), copied_field);
}

void WorldDocument::rename(Draft& draft, const Address& room, std::string_view old_path) const {
    const std::string path = sibling_path(old_path, draft.at(room).text("name"));
    const std::optional<File> old = file().parent().find(old_path);
    if (const auto present = file().parent().find(path); present && (!member_at(path) || draft.at(room).origin() == 0))
        refuse("file-in-the-way", {present->display()}, "a file of that name is there already");
    draft.set(room, "fileName", path);
    if (!old) return;
    if (const auto edited = draft.files().find(old->identity());
        edited != draft.files().end() && edited->second.was_changed)
        refuse("cannot-hold", {},
               "a map that was changed from its world must be saved, and the world opened again, before it is renamed");

    // The other maps may name it in their properties.
    for (const MapSource& member : members_) {
        const File& other = member.source->file();
        if (other == *old || !member.source->text().utf8.contains(old->name())) continue;
        change_paths(draft, require(draft.open(other)), [&](std::string_view named) {
            return other.parent().find(named) == old ? split_path(named).folder + split_path(path).name
                                                     : std::string(named);
        });
    }
}

std::optional<Size> WorldDocument::size_of(const Record& record) const {
    const MapSource* member = static_cast<const WorldDocument&>(latest()).member_at(record.text("fileName"));
    if (!member || member->source->root().flag("infinite")) return std::nullopt;
    return member->map.cells.size();
}

void WorldDocument::resize(Draft& draft, const Address& address, CellRect keep) const {
    const std::optional<File> member =
        &draft.at(address).kind() == &kinds::room ? linked_file(draft, address) : std::nullopt;
    if (!member)
        refuse("cannot-resize", {}, "only a map that the world lists, and that has been saved, can be resized");
    const Address root = require(draft.open(*member));
    draft.schema(root).resize(draft, root, keep);
}

std::vector<EncodedFile> WorldDocument::write(const Revision& revision) const {
    using enum EncodedFile::Fate;
    std::vector<EncodedFile> files = TiledDocument::write(revision);
    for (const Revision& room : revision.children) {
        if (!room.after || &room.after->kind() != &kinds::room) continue;
        const std::string_view path = room.after->text("fileName");
        const std::string_view old_path = room.before ? room.before->text("fileName") : room.after->text(copied_field);
        const MapSource* origin = member_at(old_path);
        if (find_named(path) || (room.before && !origin)) continue;
        const PathParts parts = split_path(path);
        const std::optional<File> folder = file().parent().find(parts.folder + '.');
        if (!folder) throw Refusal(missing_file({file().display()}, "folder", parts.folder));
        std::string bytes =
            origin ? origin->source->encode(Splicer(origin->source->text().utf8)) : blank_member(*room.after);
        if (room.before && path != old_path) files.push_back({origin->source->file(), {}, digest_of(bytes), removed});
        files.push_back({folder->child(parts.name), std::move(bytes), {}, created});
    }
    return files;
}

Binding WorldDocument::bind(const Draft& draft, const Map& map) const {
    // The listed maps come first, and those that patterns match have no record.
    Binding binding;
    for (const Record& child : draft.at({}).children())
        if (&child.kind() == &kinds::room && member_at(child.text("fileName")))
            binding.rooms.push_back(Address{} / child);
    binding.rooms.resize(members_.size());
    // A map that lies in the world twice is painted in its first place.
    std::set<std::string> seen;
    for (std::size_t room = 0; room < members_.size(); ++room)
        if (seen.insert(members_[room].source->file().identity()).second) bind_cells(draft, map, room, binding);
    return binding;
}

void WorldDocument::bind_cells(const Draft& draft, const Map& map, std::size_t room, Binding& binding) const {
    const MapSource& member = members_[room];
    const WorldSeat& seat = seats_[room];
    // One that was added or renamed has no file to write to until the world is saved.
    const File file = member.source->file().seen_through(nullptr);
    if (!file.read_start(1)) return;
    const Result<Address> root = draft.open(file);
    if (!root) return;
    std::vector<Address> layers;
    walk(draft.at(*root), *root, [&](const Record& record, const Address& address) {
        if (is_layer(record.kind())) layers.push_back(address);
        return address.is_root() || &record.kind() == &kinds::group;
    });
    if (layers.size() != member.map.layers.size()) return;

    const auto ids = std::make_shared<std::vector<Binding::Ids>>();
    for (const auto& [slot, in_world] : std::views::zip(member.map.tilesets, seat.first_ids))
        ids->push_back({in_world, slot.first_id, slot.tileset->count()});
    for (const auto& [record, layer] : std::views::zip(layers, map.layers | std::views::drop(seat.first_layer)))
        if (layer.cells() && draft.at(record).kind().has_cells)
            binding.layers[layer.id].planes = {{record, writable_area(*layer.cells()), seat.shift, ids}};
}

const MapSource* WorldDocument::member_at(std::string_view path) const {
    const auto found = member_indexes_.find(path);
    return found == member_indexes_.end() ? nullptr : &members_[found->second];
}

/// Like the first map, with its grid, tilesets and top layers, but with nothing in it.
std::string WorldDocument::blank_member(const Record& room) const {
    const MapSource& model = members_.front();
    const Record whole = records_of(*model.source, nullptr);
    const Size cell = model.map.grid.cell;
    const Size size = model.map.grid.kind != GridKind::square ? model.map.cells.size()
                                                              : Size{floor_to_int(room.number("width")) / cell.width,
                                                                     floor_to_int(room.number("height")) / cell.height};
    Record map(kinds::map);
    for (const Property& field : whole.fields())
        if (!is_custom(field.name) && !field.name.starts_with("export.")) map.set(field);
    int id = 0;
    for (const Record& child : whole.children()) {
        if (&child.kind() == &kinds::tileset) map.append(child);
        if (&child.kind() != &kinds::tile_layer && &child.kind() != &kinds::object_layer) continue;
        Record layer(child.kind(), child.fields());
        layer.set("id", ++id).unset("width").unset("height");
        map.append(layer.kind().has_cells ? layer.set("width", size.width).set("height", size.height) : layer);
    }
    map.set("width", size.width).set("height", size.height).set("nextlayerid", id + 1).set("nextobjectid", 1);
    return spell_file(map, model.source->root().syntax());
}

}  // namespace tw::tiled
