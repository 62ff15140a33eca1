// Carrying the outcome of a run into the map's records.
#include "automapping.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include <tilewright/world/history.hpp>

#include "../../relocation.hpp"
#include "../built_in.hpp"
#include "../custom_values.hpp"
#include "../file_paths.hpp"
#include "../kinds.hpp"
#include "../layout.hpp"
#include "../numbering.hpp"
#include "rule_list.hpp"
#include "run.hpp"

namespace tw::tiled {

namespace automap {

namespace {

/// Where a cell begins among the positions that objects store.
Vec2 stored_corner(const Grid& grid, Cell cell) {
    if (grid.is_staggered()) return to_vec2(grid.box(cell).origin());
    return {1.0 * cell.x * (grid.kind == GridKind::isometric ? grid.cell.height : grid.cell.width),
            1.0 * cell.y * grid.cell.height};
}

/// What tells a placed object from others: not its id, nor the ids that it points at.
Record likeness_of(Record object) {
    object.unset("id");
    for (const Property& field : Properties(object.fields()))
        if (is_custom(field.name))
            object.set(with_values_changed(field, "object", [](const Value& /*id*/) { return Value(0); }));
    return object;
}

/// Its layers' pointers into the map are used only until the first change.
class Carrier {
public:
    Carrier(Edit& edit, File file, const Job& job, const Outcome& outcome)
        : edit_(&edit), file_(std::move(file)), job_(&job), outcome_(&outcome) {}

    void carry() {
        survey();
        if (!used_lacking_.empty() || !new_layers_.empty())
            require(edit_->change([&](Draft& draft) { add_tilesets_and_layers(draft); }));
        for (const WorkLayer& layer : outcome_->layers) write_cells(layer);
        require(edit_->change([&](Draft& draft) {
            copy_properties(draft);
            place_objects(draft);
        }));
    }

private:
    struct NewObject {
        Address layer;
        Record record;
    };

    const RuleMap& rules_of(const Delivery& delivery) const { return *job_->rule_maps[delivery.rule_map]; }

    /// Null for one of the map's own tiles.
    const Numbering::Lacking* lacking_of(Tile tile) const {
        const auto after = std::ranges::upper_bound(outcome_->lacking, tile.id(), {}, &Numbering::Lacking::first_id);
        return after != outcome_->lacking.begin() && after[-1].tileset().has(tile.id() - after[-1].first_id)
                   ? &after[-1]
                   : nullptr;
    }

    Tile tile_of(const Delivery& delivery, std::size_t index) const {
        const Object& object = rules_of(delivery).map.layers[delivery.part->layer].objects()->objects[index];
        if (!object.picture) return {};
        // On a hexagonal grid the picture has lost its turns, which the record still has.
        return outcome_->numberings[delivery.rule_map].to_map({object.picture->tile.id()});
    }

    /// Finds the tilesets and layers that the map needs.
    void survey() {
        const auto use = [&](Tile tile) {
            if (const Numbering::Lacking* lacking = lacking_of(tile)) used_lacking_.try_emplace(lacking);
        };
        std::set<const WorkLayer*> filled;
        for (const Placement& placement : outcome_->placements) {
            for (const Delivery& delivery : placement.deliveries) {
                filled.insert(delivery.to);
                for (const std::size_t index : delivery.part->objects) use(tile_of(delivery, index));
            }
        }
        for (const WorkLayer& layer : outcome_->layers) {
            layer.for_each_written([&](Cell /*corner*/, const WorkLayer::Chunk& chunk) {
                if (!std::ranges::all_of(chunk, &Tile::empty)) filled.insert(&layer);
                if (!outcome_->lacking.empty()) std::ranges::for_each(chunk, use);
            });
            if (!layer.original() && filled.contains(&layer)) new_layers_.push_back(layer.target());
        }
        for (const auto& [layer, index] : outcome_->deleted_objects)
            deleted_.push_back(edit_->source().binding().layers.at(layer).items[index]);
    }

    Record moved_here(const Record& record, const RuleMap& rules) const {
        return with_paths_changed(record, path_change(rules.file, file_.disk_path().value_or(file_.name()))).as_new();
    }

    Record tileset_record(const Numbering::Lacking& lacking) const {
        const Tileset& tileset = lacking.tileset();
        if (!tileset.file)
            return moved_here(
                tilesets_of(*lacking.rules->records).at(lacking.rules->map.tilesets[lacking.slot].first_id),
                *lacking.rules);
        return Record(kinds::tileset, {{"source", is_built_in(tileset) ? std::string(built_in_path)
                                                                       : tileset.file->path_from(file_.parent())}});
    }

    void add_tilesets_and_layers(Draft& draft) {
        for (auto& [lacking, first_id] : used_lacking_) {
            const Record tileset = tileset_record(*lacking);
            first_id = first_gid(draft.at(require(edit_->add_copies({}, {&tileset, 1})).front()));
        }
        for (const auto& [name, holds_objects] : new_layers_)
            require(edit_->add({}, {holds_objects ? &kinds::object_layer : &kinds::tile_layer,
                                    holds_objects ? "objects" : "tiles", name}));
    }

    Tile renumbered(Tile tile) const {
        const Numbering::Lacking* lacking = used_lacking_.empty() ? nullptr : lacking_of(tile);
        return lacking ? Tile{tile.bits - lacking->first_id + used_lacking_.at(lacking)} : tile;
    }

    /// As the map is now. Null if it got nothing, and so was not added.
    const Layer* layer_for(const WorkLayer& layer) const { return WorkLayer(edit_->map(), layer.target()).original(); }

    void write_cells(const WorkLayer& written) {
        const Layer* layer = layer_for(written);
        if (!layer) return;
        written.for_each_written([&](Cell corner, const WorkLayer::Chunk& chunk) {
            const WorkLayer::Chunk* stored = layer->cells()->tiles.chunk_at(corner);
            const WorkLayer::Chunk before = stored ? *stored : WorkLayer::Chunk{};
            for (int i = 0; i < std::ssize(chunk); ++i)
                if (chunk[i] != before[i])
                    edit_->set_tile(layer->id, corner + Cell{i % WorkLayer::side, i / WorkLayer::side},
                                    renumbered(chunk[i]));
        });
    }

    const std::optional<Address>& address_of(const WorkLayer& layer) {
        const auto [entry, is_new] = addresses_.try_emplace(&layer);
        if (const Layer* shown = is_new ? layer_for(layer) : nullptr)
            entry->second = edit_->source().binding().layers.at(shown->id).record;
        return entry->second;
    }

    /// The rule map's layer, with paths that lead from the map.
    const Record& record_of(const Delivery& delivery) {
        const RuleMap& rules = rules_of(delivery);
        const auto [entry, is_new] = layer_records_.try_emplace(&rules);
        if (is_new) {
            walk(moved_here(*rules.records, rules), {},
                 [&, &layers = entry->second](const Record& record, const Address& address) {
                     if (is_layer(record.kind())) layers.push_back(record);
                     return address.is_root() || &record.kind() == &kinds::group;
                 });
        }
        return entry->second[delivery.part->layer];
    }

    void copy_properties(Draft& draft) {
        // Only the last value counts, so that running the rules again changes nothing.
        std::map<std::pair<const WorkLayer*, std::string>, Property> last;
        for (const Delivery& delivery : outcome_->properties) {
            if (rules_of(delivery).map.layers[delivery.part->layer].properties.empty()) continue;
            for (const Property& field : record_of(delivery).fields())
                if (is_custom(field.name) && !same_name(field.name, custom_field("Probability")))
                    last[{delivery.to, field.name}] = field;
        }
        for (const auto& [key, field] : last)
            if (const std::optional<Address>& layer = address_of(*key.first)) draft.set(*layer, field);
    }

    std::vector<NewObject> objects_of(const Placement& placement) {
        const Grid& grid = edit_->map().grid;
        const Vec2 shift = stored_corner(grid, placement.to) - stored_corner(grid, placement.from);
        std::vector<NewObject> objects;
        for (const Delivery& delivery : placement.deliveries) {
            for (const std::size_t index : delivery.part->objects) {
                Record record = record_of(delivery).children()[index];
                record.set("x", plain_number(record.number("x") + shift.x))
                    .set("y", plain_number(record.number("y") + shift.y));
                if (const Tile own{static_cast<std::uint32_t>(record.number("gid"))}; !own.empty())
                    record.set("gid", own.flips() | renumbered(tile_of(delivery, index)).bits);
                objects.push_back({*address_of(*delivery.to), std::move(record)});
            }
        }
        return objects;
    }

    /// What a match would place and the map has already stays as it is, so that a second run changes nothing.
    void drop_present(const Draft& draft, std::vector<std::vector<NewObject>>& groups) {
        const auto position = [](const Record& object) { return Vec2{object.number("x"), object.number("y")}; };
        std::unordered_map<Address, std::map<Vec2, std::vector<Record>>> present;
        const Affine projection = object_projection(edit_->map().grid);
        RectF hull;
        for (const std::vector<NewObject>& group : groups) {
            for (const NewObject& object : group) {
                present[object.layer][position(object.record)];
                const Vec2 seen = projection(position(object.record));
                hull = hull.united({seen.x, seen.y, 1, 1});
            }
        }
        for (const auto& [written, layer] : addresses_) {
            if (!layer || !present.contains(*layer)) continue;
            std::map<Vec2, std::vector<Record>>& by_position = present[*layer];
            const std::vector<Object>& shown = layer_for(*written)->objects()->objects;
            const std::span<const Record> records = draft.at(*layer).children();
            for (std::size_t i = 0; i < shown.size(); ++i)
                if (may_reach(shown[i], hull) && by_position.contains(position(records[i])))
                    by_position[position(records[i])].push_back(records[i]);
        }

        std::unordered_set<Address> kept;
        std::erase_if(groups, [&](const std::vector<NewObject>& group) {
            std::unordered_set<Address> twins;
            for (const auto& [layer, record] : group) {
                const std::vector<Record>& there = present[layer][position(record)];
                const auto twin =
                    std::ranges::find_if(there, [&, &owner = layer, &wanted = record](const Record& other) {
                        return !kept.contains(owner / other) && !twins.contains(owner / other) &&
                               likeness_of(other) == likeness_of(wanted);
                    });
                if (twin == there.end()) return false;
                twins.insert(layer / *twin);
            }
            kept.merge(twins);
            return true;
        });
        std::erase_if(deleted_, [&](const Address& object) { return kept.contains(object); });
    }

    void remove_deleted(Draft& draft) const {
        std::map<std::int64_t, std::int64_t> ids;
        for (const Address& address : deleted_ | std::views::reverse) {
            // Several rule maps may have deleted it.
            const Record* object = draft.find(address);
            if (!object) continue;
            if (object->number("id") > 0) ids[static_cast<std::int64_t>(object->number("id"))] = 0;
            draft.remove(address);
        }
        if (!ids.empty()) redirect_references(draft, {}, ids);
    }

    void place_objects(Draft& draft) {
        std::vector<std::vector<NewObject>> groups;
        groups.reserve(outcome_->placements.size());
        for (const Placement& placement : outcome_->placements) groups.push_back(objects_of(placement));
        drop_present(draft, groups);
        remove_deleted(draft);
        if (groups.empty()) return;

        IdCounter counter(draft, {}, kinds::object);
        for (std::vector<NewObject>& group : groups) {
            std::map<double, std::int64_t> ids;
            for (NewObject& object : group) {
                const std::int64_t id = counter.take();
                if (object.record.number("id") > 0) ids[object.record.number("id")] = id;
                object.record.set("id", id);
            }
            for (auto& [layer, record] : group) {
                // An id of the rule map means nothing here, unless that object came along.
                for (const Property& field : Properties(record.fields()))
                    if (is_custom(field.name))
                        record.set(with_values_changed(
                            field, "object", [&](const Value& id) { return Value(ids[id.number().value_or(0)]); }));
                draft.insert(layer, record, draft.at(layer).children().size());
            }
        }
    }

    Edit* edit_;
    File file_;
    const Job* job_;
    const Outcome* outcome_;
    std::map<const Numbering::Lacking*, std::uint32_t> used_lacking_;  ///< With the first id that each is given.
    std::vector<Target> new_layers_;
    std::vector<Address> deleted_;
    std::map<const WorkLayer*, std::optional<Address>> addresses_;
    std::map<const RuleMap*, std::vector<Record>> layer_records_;
};

/// What is odd about a rule map, by itself and for this map.
Findings findings_for(const RuleMap& rules, const Map& map) {
    Findings findings = rules.findings;
    for (const std::string& name : rules.inputs) {
        const auto near = std::ranges::find_if(
            map.layers, [&](const Layer& layer) { return same_name(trim(layer.name), trim(name)); });
        if (near != map.layers.end() && near->name != name && !WorkLayer(map, {name}).original())
            findings.push_back(
                {Severity::warning,
                 "bad-rule-map",
                 {rules.file.display()},
                 fmt::format(R"(the rules read layer "{}", but the map spells it "{}", so they see it as empty)", name,
                             near->name)});
    }
    return findings;
}

}  // namespace

}  // namespace automap

bool run_automapping(Edit& edit, const RuleRun& settings, const File& file, Loader& loader) {
    const std::optional<File> rules = settings.rules ? settings.rules : automap::find_rules(file, loader);
    if (!rules) return false;
    automap::Job job{automap::load_rules(*rules, file, loader), settings.seed, settings.region};
    if (job.rule_maps.empty()) return false;
    if (const Layer* painted = settings.painted ? edit.map().layer(*settings.painted) : nullptr)
        job.painted = painted->name;

    // This also makes the map ready for edits, which must be before the outcome borrows from it.
    require(edit.change([&](Draft& draft) {
        if (job.painted) return;
        for (const automap::RuleMapPtr& rule_map : job.rule_maps)
            for (Finding& finding : automap::findings_for(*rule_map, edit.map())) draft.note(std::move(finding));
    }));
    const automap::Outcome outcome = run(edit.map(), job);
    automap::Carrier(edit, file, job, outcome).carry();
    return true;
}

}  // namespace tw::tiled
