// What follows from an edit, and which edits LDtk could not hold.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "additions.hpp"
#include "consequences.hpp"
#include "document.hpp"

namespace tw::ldtk {

namespace {

void refuse_if_used(const Draft& draft, const Record& record, std::string_view wish,
                    const std::function<bool(const Record&, const Address&)>& uses) {
    std::vector<std::string> users;
    walk(draft.at({}), {}, [&](const Record& other, const Address& address) {
        if (uses(other, address)) users.push_back(where_is(draft, address));
        return true;
    });
    if (!users.empty())
        refuse("cannot-hold", {}, fmt::format("{} cannot {} while it is in use", title_of(record), wish),
               fmt::format("It is used by: {}.", listed(users)));
}

bool names_definition(const Record& user, const Record& record) {
    return std::ranges::any_of(user.fields(), [&](const Property& field) {
        return target_of(field.name) == &record.kind() && field.value == record["uid"];
    });
}

void follow_removal(Draft& draft, const Address& address, const Record& removed) {
    const Kind* kind = &removed.kind();
    const Value& uid = removed["uid"];
    if (kind == &kinds::tileset || kind == &kinds::entity_def || kind == &kinds::enumeration) {
        const Value as_type = CustomField::stored_type(CustomField::Type::choice, uid);
        refuse_if_used(draft, removed, "be removed", [&](const Record& other, const Address& /*at*/) {
            return names_definition(other, removed) || other["type"] == as_type;
        });
    } else if (kind == &kinds::value) {
        refuse_if_used(draft, removed, "be removed", [&](const Record& other, const Address& /*at*/) {
            bool holds = false;
            if (other["layerDefUid"] == draft.at(address.parent())["uid"])
                other.cells().for_each(
                    [&](Cell /*cell*/, std::uint32_t value) { holds = holds || removed["value"] == Value(value); });
            return holds;
        });
    } else if (kind == &kinds::field_def || kind == &kinds::level_field) {
        Names before = names_in(draft.at({}));
        before.emplace((kind == &kinds::field_def ? address.steps.front().key : "") + "/" + removed.key(),
                       removed.text("identifier"));
        rename_uses(draft, before, names_in(draft.at({})));
    } else if (kind == &kinds::layer_def) {
        std::set<std::string, std::less<>> gone;
        for_each_layer(draft.at({}), [&](const Record& layer, const Address& at) {
            if (layer["layerDefUid"] != uid) return;
            gone.merge(entities_within(layer));
            draft.remove(at);
        });
        let_go_of(draft, Record(draft.at({})), gone);
    }
    if (kind != &kinds::rule && !kind->id_space.empty()) follow_uid(draft, *kind, uid, {});
}

void follow_name(Draft& draft, const Address& address, const Value& before) {
    const Record record = draft.at(address);
    const std::string_view name = record.text("identifier");
    if (!record.field("identifier")) return;
    require_identifier(name);
    for (const Record& other : children_of(draft.at(address.parent()), record.kind()))
        if (other.key() != record.key() && same_name(other.text("identifier"), name))
            refuse("bad-value", {},
                   fmt::format("there is already a {} \"{}\"", record.kind().name, other.text("identifier")));
    // LDtk would give it its automatic name again.
    if (record.flag("useAutoIdentifier")) draft.set(address, "useAutoIdentifier", false);
    Draft earlier = draft;
    earlier.set(address, "identifier", before);
    rename_uses(draft, names_in(earlier.at({})), names_in(draft.at({})));
}

void follow_position(Draft& draft, const Address& address, const std::string& name) {
    const Record& world = world_of(draft.at({}), address);
    const int step = whole(world, name == "worldX" ? "worldGridWidth" : "worldGridHeight");
    if (world.text("worldLayout") == "GridVania" && step > 0 && whole(draft.at(address), name) % step != 0)
        refuse("bad-value", {},
               fmt::format("in this GridVania world a level's {} must be a multiple of {}", name, step));
    if (!is_linear(world)) return;
    draft.set(address, name, -1);
    if (name == "worldX")
        draft.note({Severity::note,
                    "linear-layout",
                    {},
                    "this world lays its levels out in a row, so the position is not kept"});
}

void follow_rule(Draft& draft, const Address& address, const std::string& name) {
    if (name == "tileRectsIds") draft.unset(address, "tileIds");
    if (name != "pattern") return;
    const std::size_t count = items_of(draft.at(address)["pattern"]).size();
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(count)));
    if (side * side != count || side % 2 == 0 || side > 9)
        refuse("bad-value", {}, fmt::format("a pattern has 1, 9, 25, 49 or 81 numbers, not {}", count));
    draft.set(address, "size", side);
}

void require_tiles_kept(const Record& project, const Record& layer) {
    const Record* tileset = tileset_of(project, layer);
    const std::int64_t count = tileset ? Size{cutting_of(*tileset).columns, cutting_of(*tileset).rows}.area() : 0;
    layer.cells().for_each([&](Cell /*cell*/, std::uint32_t number) {
        if (const std::int64_t id = std::int64_t{Tile{number}.id()} - whole(layer, first_tile); id >= count)
            refuse("cannot-hold", {},
                   fmt::format("{} uses tile {}, which its tileset would then not have", title_of(layer), id));
    });
}

/// Moves what a layer holds when the level's top left goes to `corner`, in its own pixels.
void shift_layer(Draft& draft, const Record& project, const Address& address, Point corner) {
    const Record layer = draft.at(address);
    const int grid = grid_of(project, layer);
    const Point total = Point{whole(layer, "pxOffsetX"), whole(layer, "pxOffsetY")} - corner;
    const Cell shift{total.x / grid, total.y / grid};
    if (corner != Point{}) {
        draft.set(address, "pxOffsetX", total.x % grid);
        draft.set(address, "pxOffsetY", total.y % grid);
    }
    const CellRect kept = CellRect::at(-shift, cells_of(project, draft.at(address.parent()), draft.at(address)));
    draft.crop(address, kept);
    Properties stacks;
    for (const Property& field : layer.fields()) {
        const std::optional<Cell> cell = stacked_cell(field.name);
        if (cell) draft.unset(address, field.name);
        if (cell && kept.contains(*cell)) stacks.push_back({stack_name(*cell + shift), field.value});
    }
    for (Property& stack : stacks) draft.set(address, std::move(stack));

    const auto moved = [&](const Value& point) -> Value {
        const std::vector<int> at = numbers_in(spelled(point), 2);
        return at.empty() ? point : fmt::format("{},{}", std::int64_t{at[0]} + shift.x, std::int64_t{at[1]} + shift.y);
    };
    for (const Record& entity : layer.children()) {
        draft.set(address / entity, "x", plain_number(entity.number("x") + shift.x * grid));
        draft.set(address / entity, "y", plain_number(entity.number("y") + shift.y * grid));
        for (const CustomField& field : CustomField::all_of(project, entity)) {
            const Value& value = entity[field.name()];
            if (field.type() != CustomField::Type::point || value.is_null()) continue;
            draft.set(address / entity, field.name(),
                      value.get<List>() ? items_of(value) | std::views::transform(moved) | std::ranges::to<List>()
                                        : moved(value));
        }
    }
}

}  // namespace

void LdtkDocument::settle(Draft& draft) const {
    const Edition edition(draft.at({}), file(), loader());
    for (const auto& [uid, layer] : edition.definitions.layers) {
        const auto& as_read = sources_.shown->definitions->layers;
        const bool was_faulty = as_read.contains(uid) && as_read.at(uid).rules && as_read.at(uid).rules->fault;
        if (layer.rules && layer.rules->fault && !was_faulty) refuse("bad-value", {}, layer.rules->fault->message);
    }
    match_layers_to_definitions(draft);
    renumber_tiles(draft, &edition);
    for_each_layer(draft.at({}), [&](const Record& layer, const Address& /*address*/) {
        if (layer.field(first_tile)) require_tiles_kept(draft.at({}), layer);
    });
}

void LdtkDocument::measure_tileset(Draft& draft, const Address& address) const {
    const Record before = draft.at(address);
    const std::string path(before.text("relPath"));
    if (path.empty()) return;
    const std::optional<File> picture = file().parent().find(path);
    if (!picture)
        refuse("missing-art", {}, fmt::format("there is no picture {}", path), "Paths count from the project file.");
    const SheetPtr sheet = require(open_picture(*picture, {whole(before, "pxWid"), whole(before, "pxHei")}, loader()));
    draft.set(address, "pxWid", sheet->size().width);
    draft.set(address, "pxHei", sheet->size().height);
    const Tileset::Cutting cutting = cutting_of(draft.at(address));
    if (cutting.columns != cutting_of(before).columns && cutting_of(before).columns > 0)
        refuse_if_used(draft, before, "take a picture of another width, which would renumber its tiles,",
                       [&](const Record& other, const Address& /*at*/) { return names_definition(other, before); });

    const int side = whole(before, "tileGridSize");
    const Art::Atlas atlas{
        1, std::make_shared<const Tileset>(Tileset{.tile_size = {side, side}, .sheets = {sheet}, .cutting = cutting})};
    std::string opaque;
    for (int id = 0; std::cmp_less(id, atlas.tileset->count()); ++id) opaque += atlas.is_opaque(id) ? '1' : '0';
    // Without its average colours, LDtk works all of this out again.
    draft.set(address, "cachedPixelData", Properties{{"opaqueTiles", opaque}});
}

void LdtkDocument::follow_custom_field(Draft& draft, const Address& address, const std::string& name) const {
    const Record project = project_in(draft);
    const Record owner = draft.at(address);
    for (const CustomField& field : CustomField::all_of(project, owner)) {
        if (field.name() != name || !owner.field(name)) continue;
        const Value value = field.admitted(owner[name]);
        value == Value(List{}) ? draft.unset(address, name) : draft.set(address, name, value);
        if (field.type() != CustomField::Type::reference) return;
        const auto present = entities_within(draft.at({}));
        for (const Value& iid : field.values(owner))
            if (!iid.is_null() && !present.contains(spelled(iid)) &&
                (!is_one_level_ || find_elsewhere(spelled(iid)).is_null()))
                refuse("unknown-object", {}, fmt::format("no entity has the iid \"{}\"", spelled(iid)),
                       "`tilewright object list` shows them.");
    }
}

void LdtkDocument::follow_field(Draft& draft, const Address& address, const Change::SetField& set) const {
    const Record record = draft.at(address);
    const Kind* kind = &record.kind();
    const std::string& name = set.name();
    const Value before = set.before ? set.before->value : Value();
    const Value* blank = find(form_of(*kind).blank, name);
    if (blank && blank->get<List>() && !record[name].get<List>())
        refuse("bad-value", {}, fmt::format("{} takes a list", name));
    if (const auto* color = record[name].get<Color>(); color && color->a != 255)
        refuse("bad-value", {}, "LDtk's colours are opaque");

    if (name.starts_with(custom_prefix)) follow_custom_field(draft, address, name);
    if (kind == &kinds::entity) return require_editable_alone(is_one_level_, project_in(draft), record);
    // Only a merge changes a uid.
    if (name == "uid") return follow_uid(draft, *kind, before, record[name]);
    if (name == "identifier") follow_name(draft, address, before);
    if (kind == &kinds::layer && name == "name") {
        const Address defined = Address{} / *definition(draft.at({}), kinds::layer_def, record["layerDefUid"]);
        draft.set(defined, "identifier", record[name]);
        follow_name(draft, defined, before);
    }
    if (name == "worldX" || name == "worldY") follow_position(draft, address, name);
    if (name == "bgRelPath" && record.field(name) && !record.field("bgPos")) draft.set(address, "bgPos", "Cover");
    if (name == "tileRect" && kind == &kinds::entity_def && record.field(name)) {
        draft.set(address, "tilesetId", member_of(record[name], "tilesetUid"));
        draft.set(address, "renderMode", "Tile");
    }
    if (name == "gridSize")
        refuse_if_used(draft, record, "have another grid", [&](const Record& other, const Address& /*at*/) {
            return other["layerDefUid"] == record["uid"] && other.cells() != Numbers();
        });
    if (kind == &kinds::entity_def && (name == "width" || name == "height"))
        for_each_owner(draft.at({}), {}, [&](const Record& owner, const Address& at) {
            if (owner["defUid"] == record["uid"] && owner[name] == before) draft.set(at, name, record[name]);
        });
    if (kind == &kinds::rule) follow_rule(draft, address, name);
    if (kind == &kinds::tileset && names_include("relPath tileGridSize spacing padding", name))
        measure_tileset(draft, address);
    if (!kind->id_space.empty() || name == "overrideTilesetUid") settle(draft);
}

void LdtkDocument::follow(Draft& draft, const Change& change) const {
    if (const auto* set = std::get_if<Change::SetField>(&change.what))
        return follow_field(draft, change.address_after(), *set);
    const Kind& kind = *change.address.steps.back().kind;
    if (const auto* removal = std::get_if<Change::Remove>(&change.what)) {
        if (&kind == &kinds::entity) require_editable_alone(is_one_level_, project_in(draft), removal->record);
        follow_removal(draft, change.address, removal->record);
        let_go_of(draft, project_in(draft), entities_within(removal->record));
    }
    if (!kind.id_space.empty()) settle(draft);
}

std::optional<Size> LdtkDocument::size_of(const Record& record) const {
    if (&record.kind() != &kinds::level) return std::nullopt;
    const int grid = map().grid.cell.width;
    return Size{ceil_div(whole(record, "pxWid"), grid), ceil_div(whole(record, "pxHei"), grid)};
}

void LdtkDocument::resize(Draft& draft, const Address& address, CellRect keep) const {
    const Record level = draft.at(address);
    if (&level.kind() != &kinds::level) return Schema::resize(draft, address, keep);
    // A merge has a draft of its own, and the project file is merged too.
    if (is_one_level_ && &draft == &records())
        refuse("cannot-resize", {}, "the project file has this level's size too",
               "Edit the project, and name the level with --room.");
    const int grid = map().grid.cell.width;
    if (std::max({std::abs(keep.x), std::abs(keep.y), keep.width, keep.height}) > most_pixels / grid)
        refuse("cannot-resize", {}, fmt::format("a level may have at most {} pixels to a side", most_pixels));
    const Record project = project_in(draft);
    const Size old = *size_of(level);
    const Point corner = Point{keep.x, keep.y} * grid;
    if (keep.width != old.width) draft.set(address, "pxWid", keep.width * grid);
    if (keep.height != old.height) draft.set(address, "pxHei", keep.height * grid);

    // What is kept stays where it is in the world, if the layout lets it.
    const Record& world = world_of(project, address);
    const auto move = [&](const char* name, int by, const char* step) {
        if (by != 0 && !is_linear(world) &&
            (world.text("worldLayout") != "GridVania" || by % std::max(whole(world, step), 1) == 0))
            draft.set(address, name, whole(level, name) + by);
    };
    move("worldX", corner.x, "worldGridWidth");
    move("worldY", corner.y, "worldGridHeight");

    // An entity that stood in the level is lost with its place.
    const auto holds = [](Rect area, const Record& entity) {
        return Rect{0, 0, area.width + 1, area.height + 1}.contains(Point{whole(entity, "x"), whole(entity, "y")});
    };
    std::set<std::string, std::less<>> lost;
    for (const Record& layer : level.children()) {
        shift_layer(draft, project, address / layer, corner);
        for (const Record& entity : layer.children()) {
            const Record* type = definition(project, kinds::entity_def, entity["defUid"]);
            if ((type && type->flag("allowOutOfBounds")) || !holds(area_of(level), entity) ||
                holds(area_of(draft.at(address)), draft.at(address / layer / entity)))
                continue;
            lost.emplace(entity.text("iid"));
            draft.note({Severity::warning,
                        "object-cut-off",
                        {.room = std::string(level.text("identifier"))},
                        fmt::format("{} now lies outside the level, and is removed", title_of(entity))});
            draft.remove(address / layer / entity);
        }
    }
    let_go_of(draft, project, lost);
}

}  // namespace tw::ldtk
