#include "consequences.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "additions.hpp"

namespace tw::ldtk {

namespace {

/// A group such as a tile's rectangle names its tileset too.
Value with_tileset_followed(const Value& value, const Value& before, const Value& after) {
    Value changed = value;
    if (const auto* list = value.get<List>())
        changed = *list |
                  std::views::transform([&](const Value& item) { return with_tileset_followed(item, before, after); }) |
                  std::ranges::to<List>();
    if (const auto* group = value.get<Properties>()) {
        Properties members = *group;
        for (Property& member : members)
            member.value = member.name == "tilesetUid" && member.value == before
                               ? after
                               : with_tileset_followed(member.value, before, after);
        changed = std::move(members);
    }
    return changed;
}

}  // namespace

void for_each_owner(const Record& record, const Address& address, const Visit& visit) {
    walk(Record(record), address, [&](const Record& inner, const Address& at) {
        if (&inner.kind() == &kinds::level || &inner.kind() == &kinds::entity) visit(inner, at);
        return inner.kind().id_space.empty();
    });
}

void for_each_layer(const Record& root, const Visit& visit) {
    walk(Record(root), {}, [&](const Record& inner, const Address& at) {
        if (&inner.kind() == &kinds::layer) visit(inner, at);
        return &inner.kind() != &kinds::layer && inner.kind().id_space.empty();
    });
}

std::set<std::string, std::less<>> entities_within(const Record& record) {
    std::set<std::string, std::less<>> iids;
    for_each_owner(record, {}, [&](const Record& owner, const Address& /*address*/) {
        if (&owner.kind() == &kinds::entity) iids.emplace(owner.text("iid"));
    });
    return iids;
}

void let_go_of(Draft& draft, const Record& project, const std::set<std::string, std::less<>>& iids) {
    // By the uid of the entity's definition; those of levels go by `null`.
    std::multimap<std::string, std::string> referring;
    const auto note = [&](const Record& owner, const Value& uid) {
        for (const CustomField& field : CustomField::all_of(project, owner))
            if (field.type() == CustomField::Type::reference) referring.emplace(to_json(uid), field.name());
    };
    note(Record(kinds::level), {});
    for (const Record& type : children_of(project, kinds::entity_def)) note(type, type["uid"]);
    if (referring.empty() || iids.empty()) return;

    const auto is_gone = [&](const Value& iid) {
        return iid.get<std::string>() && iids.contains(*iid.get<std::string>());
    };
    for_each_owner(draft.at({}), {}, [&](const Record& owner, const Address& address) {
        for (auto [entry, end] = referring.equal_range(to_json(owner["defUid"])); entry != end; ++entry) {
            const Value& value = owner[entry->second];
            List kept(std::from_range, items_of(value));
            if (!is_gone(value) && std::erase_if(kept, is_gone) == 0) continue;
            kept.empty() ? draft.unset(address, entry->second) : draft.set(address, entry->second, kept);
        }
    });
}

void follow_uid(Draft& draft, const Kind& kind, const Value& before, const Value& after) {
    using enum CustomField::Type;
    const bool is_enum = &kind == &kinds::enumeration || &kind == &kinds::external_enum;
    std::vector<std::pair<Address, Property>> changes;
    walk(draft.at({}), {}, [&](const Record& record, const Address& address) {
        for (const auto& [name, value, type] : record.fields()) {
            Value changed = &kind == &kinds::tileset ? with_tileset_followed(value, before, after) : value;
            if (target_of(name) == (is_enum ? &kinds::enumeration : &kind) && value == before) changed = after;
            if (is_enum && name == "type" && value == Value(CustomField::stored_type(choice, before)))
                changed = CustomField::stored_type(choice, after);
            if (&kind == &kinds::group && name == "optionalRules") {
                List chosen(std::from_range, items_of(value));
                std::ranges::replace(chosen, before, after);
                std::erase(chosen, Value());
                changed = std::move(chosen);
            }
            if (changed != value) changes.push_back({address, {name, std::move(changed)}});
        }
        return true;
    });
    // Inner ones first, since a layer's key may change.
    for (const auto& [address, field] : changes | std::views::reverse)
        field.value.is_null() ? draft.unset(address, field.name) : draft.set(address, field);
}

Names names_in(const Record& project) {
    Names names;
    walk(project, {}, [&](const Record& record, const Address& address) {
        if (record.kind().id_space.empty()) return address.is_root();
        // A field goes by its owner's uid too, since owners may have fields of one name.
        const std::string owner = &record.kind() == &kinds::field_def     ? address.steps.front().key + "/"
                                  : &record.kind() == &kinds::level_field ? "/"
                                                                          : "";
        names.emplace(owner + record.key(), record.text("identifier"));
        return &record.kind() == &kinds::entity_def;
    });
    return names;
}

void rename_uses(Draft& draft, const Names& before, const Names& after) {
    if (before == after) return;
    const auto take_name = [&](const Address& address, std::string_view field, const Value& uid) {
        if (const auto name = after.find(spelled(uid)); name != after.end()) draft.set(address, field, name->second);
    };
    for_each_layer(draft.at({}), [&](const Record& layer, const Address& address) {
        take_name(address, "name", layer["layerDefUid"]);
    });
    for_each_owner(draft.at({}), {}, [&](const Record& owner, const Address& address) {
        const bool is_entity = &owner.kind() == &kinds::entity;
        if (is_entity) take_name(address, "type", owner["defUid"]);
        const std::string prefix = (is_entity ? spelled(owner["defUid"]) : "") + "/";
        Properties moved;
        for (auto old = before.lower_bound(prefix); old != before.end() && old->first.starts_with(prefix); ++old) {
            const auto now = after.find(old->first);
            const Property* field = owner.field(std::string(custom_prefix).append(old->second));
            if (!field || (now != after.end() && now->second == old->second)) continue;
            draft.unset(address, field->name);
            if (now != after.end()) moved.push_back({std::string(custom_prefix).append(now->second), field->value});
        }
        for (Property& field : moved) draft.set(address, std::move(field));
    });
}

void match_layers_to_definitions(Draft& draft) {
    const Record project = draft.at({});
    for (const Address& level : levels_in(project)) {
        // Its own file is missing.
        if (draft.at(level).children().empty() && draft.at(level).field("externalRelPath") &&
            std::ranges::distance(children_of(project, kinds::layer_def)) > 1)
            continue;
        std::size_t place = 0;
        for (const Record& defined : children_of(project, kinds::layer_def)) {
            const std::optional<std::size_t> index = draft.at(level).index_of(kinds::layer, defined.key());
            if (!index)
                draft.insert(level, blank_layer(draft.at(level), defined), place);
            else if (*index != place)
                draft.reorder(level / draft.at(level).children()[*index], place);
            ++place;
        }
    }
}

void renumber_tiles(Draft& draft, const Edition* edition) {
    const Record project = draft.at({});
    for_each_layer(project, [&](const Record& layer, const Address& address) {
        if (!layer.field(first_tile)) return;
        const Record* tileset = edition ? tileset_of(project, layer) : nullptr;
        const Art::Atlas* atlas = tileset ? edition->art.atlas(whole(*tileset, "uid")) : nullptr;
        const int first = atlas ? std::max(static_cast<int>(atlas->first_id), 1) : 1;
        if (first == whole(layer, first_tile)) return;
        draft.set_cells(address, renumbered(layer.cells(), first - whole(layer, first_tile)));
        draft.set(address, first_tile, first);
    });
}

void require_editable_alone(bool is_alone, const Record& project, const Record& entity) {
    const Record* type = definition(project, kinds::entity_def, entity["defUid"]);
    if (is_alone && type && type->flag("exportToToc"))
        refuse("cannot-hold", {},
               fmt::format("the project file lists every {}, so one cannot be edited in its level's file alone",
                           type->text("identifier")),
               "Edit the project, and name the level with --room.");
}

}  // namespace tw::ldtk
