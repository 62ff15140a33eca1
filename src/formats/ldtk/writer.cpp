#include "writer.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "records.hpp"

namespace tw::ldtk {

namespace {

/// The children of one kind, in their new order and then the removed ones, even where nothing has changed.
std::vector<Revision> fates_within(const Revision& revision, const Kind& kind) {
    std::vector<Revision> fates;
    if (!revision.is_changed) {
        for (const auto& [before, after] : std::views::zip(revision.before->children(), revision.after->children()))
            if (&before.kind() == &kind) fates.push_back({&before, &after, false});
    }
    for (const Revision& child : revision.children)
        if (&(child.after ? child.after : child.before)->kind() == &kind) fates.push_back(child);
    return fates;
}

bool differs_in_definitions(const Revision& project) {
    return std::ranges::any_of(project.children, [](const Revision& child) {
        return form_of((child.after ? child.after : child.before)->kind()).is_in_defs() &&
               (child.is_changed || child.is_moved);
    });
}

Value take_member(Properties& members, std::string_view name) {
    const auto found = std::ranges::find(members, name, &Property::name);
    if (found == members.end()) return {};
    Value value = std::move(found->value);
    members.erase(found);
    return value;
}

Members::Surroundings surroundings_of(const File& project_file, Loader& loader, EntityFinder find_elsewhere = {}) {
    const auto picture_size = [folder = project_file.parent(),
                               &loader](const std::string& path) -> std::optional<Size> {
        const std::optional<File> file = folder.find(path);
        const Result<SheetPtr> sheet = file ? open_picture(*file, {}, loader) : nullptr;
        return sheet && *sheet ? std::optional((*sheet)->size()) : std::nullopt;
    };
    if (!find_elsewhere) find_elsewhere = [](const std::string& /*iid*/) { return Value(); };
    return {picture_size, std::move(find_elsewhere)};
}

/// Spells out records that the source lacks.
struct Speller {
    const Members* members;
    const Definitions* definitions;
    const Art* art;

    Properties whole(const Record& record, const Site& site, const JsonLayout& layout,
                     const CellWriter* cells = nullptr) const {
        const Kind& kind = record.kind();
        const Site inner = site.within(record);
        Properties all = &kind == &kinds::project || !kind.id_space.empty() ? members->of_definition(record)
                                                                            : members->of(record, site);
        if (!kind.id_space.empty()) return all;
        std::optional<CellWriter> own_cells;
        if (&kind == &kinds::level) {
            set(all, "__neighbours", members->neighbours(record, *site.world));
            cells = &own_cells.emplace(*members, inner, *definitions, *art);
        }
        if (&kind == &kinds::layer) cells->fill(record, layout, all);
        for (const Form* form : forms_within(kind)) {
            if (form->is_in_defs()) continue;
            List children;
            for (const Record& child : children_of(record, *form->kind))
                children.emplace_back(whole(child, inner, layout, cells));
            set(all, form->list, std::move(children));
        }
        return all;
    }
};

class Writer {
public:
    Writer(const Record& before, const Record& after, const Sources& sources, Members::Surroundings surroundings)
        : sources_(&sources),
          surroundings_(std::move(surroundings)),
          old_(before, &surroundings_),
          now_(after, &surroundings_),
          speller_{&now_, sources.shown->definitions.get(), &sources.shown->art} {}

    WrittenProject write_project(const Revision& revision, Loader& loader) && {
        if (differs_in_definitions(revision) ||
            revision.before->text("jsonVersion") != revision.after->text("jsonVersion")) {
            edition_.emplace(*revision.after, sources_->project_file, loader);
            speller_ = {&now_, &edition_->definitions, &edition_->art};
        }
        for (const Address& address : levels_in(*revision.before)) {
            const Record* level = world_of(*revision.before, address).child(kinds::level, address.steps.back().key);
            level_indexes_.emplace(level, level_indexes_.size());
        }
        JsonPatcher patcher(*sources_->project);
        const Json root = sources_->project->root();
        if (revision.is_changed) {
            write_contents(revision, root["toc"], patcher);
            write(revision, {root, &patcher, {}, {}, edition_.has_value()});
        }
        written_.bytes = patcher.bytes();
        return std::move(written_);
    }

    std::string write_alone(const Revision& revision) {
        JsonPatcher patcher(*sources_->level_texts.front());
        level_indexes_.emplace(revision.before, 0);
        if (revision.is_changed)
            write_level(revision,
                        {sources_->level_texts.front()->root(), &patcher, {&old_.project()}, {&now_.project()}, false},
                        true);
        return patcher.bytes();
    }

private:
    /// Where a record is written.
    struct Spot {
        Json source;
        JsonPatcher* patcher;
        Site old_site;
        Site new_site;
        bool has_new_context;  ///< Something outside it has changed that it may derive from.
        const CellWriter* cells = nullptr;
    };

    void write_contents(const Revision& revision, Json table, JsonPatcher& patcher) const {
        if (!table) return;
        const Value& taken = (*revision.after)["toc"];
        if (taken != (*revision.before)["toc"] && !taken.is_null())
            return patcher.patch(table, (*revision.before)["toc"], taken);
        patcher.patch(table, old_.table_of_contents(), now_.table_of_contents());
    }

    const ShownLayer& shown_layer(const Record& level, const Record& layer) const {
        return sources_->shown->levels[level_indexes_.at(&level)].layers.rbegin()[&layer - level.children().data()];
    }

    void write(const Revision& revision, const Spot& spot) {
        if (&revision.after->kind() == &kinds::layer) {
            const Record& level = *spot.old_site.level;
            spot.cells->update(*revision.after,
                               {&level, revision.before, &shown_layer(level, *revision.before), &sources_->shown->art},
                               *spot.patcher);
        }
        if (!revision.is_changed && !spot.has_new_context) return;
        write_children(revision, spot);
        write_members(spot, old_.of(*revision.before, spot.old_site), now_.of(*revision.after, spot.new_site));
    }

    void write_children(const Revision& revision, const Spot& spot) {
        Spot inner = spot;
        inner.old_site = spot.old_site.within(*revision.before);
        inner.new_site = spot.new_site.within(*revision.after);
        const auto is_context = [&](std::string_view name) {
            return !names_include(revision.after->kind().counters, name);
        };
        inner.has_new_context = spot.has_new_context || std::ranges::any_of(revision.changed_fields(), is_context);
        for (const Form* form : forms_within(revision.after->kind())) {
            inner.source = list_in(spot.source, *form);
            write_list(fates_within(revision, *form->kind), *form, *revision.before, inner);
        }
    }

    /// `spot.source` is the array.
    void write_list(const std::vector<Revision>& fates, const Form& form, const Record& old_parent, const Spot& spot) {
        std::unordered_map<const Record*, Json> sources;
        for (auto item = spot.source.begin(); const Record& child : children_of(old_parent, *form.kind)) {
            sources.emplace(&child, *item);
            ++item;
        }
        const std::vector<Rect> stirred = form.kind == &kinds::level ? stirred_areas(fates) : std::vector<Rect>();
        bool is_rearranged = false;
        const Record* last = nullptr;
        for (const Revision& fate : fates) {
            is_rearranged = is_rearranged || !fate.before || !fate.after || (last && fate.before < last);
            last = fate.before;
            if (fate.is_removed()) note_removed(*fate.before);
            if (!fate.before || !fate.after) continue;
            Spot own = spot;
            own.source = sources.at(fate.before);
            if (form.kind != &kinds::level) {
                write(fate, own);
                continue;
            }
            const Rect around = area_of(*fate.after).grown(1);
            const bool has_new_neighbours =
                spot.has_new_context || std::ranges::any_of(stirred, [&](Rect area) { return area.overlaps(around); });
            if (fate.is_changed || has_new_neighbours) write_level(fate, own, false);
        }
        if (!is_rearranged) return;
        if (spot.source.is_missing() || (form.kind == &kinds::layer && !spot.source))
            refuse("cannot-save", spot.source.place(),
                   fmt::format("{} has no list of \"{}\" to add to", title_of(old_parent), form.list),
                   "Open the project in LDtk and save it once.");
        std::vector<std::string> items;
        for (const Revision& fate : fates)
            if (fate.after)
                items.push_back(fate.before ? spot.patcher->splicer().take(sources.at(fate.before).span())
                                            : spell_new(*fate.after, spot));
        spot.patcher->set_lines(spot.source, items);
    }

    /// Where levels have come, gone or changed places.
    static std::vector<Rect> stirred_areas(const std::vector<Revision>& levels) {
        std::vector<Rect> areas;
        for (const Revision& level : levels) {
            if (level.before && level.after && !level.is_moved && area_of(*level.before) == area_of(*level.after) &&
                (*level.before)["worldDepth"] == (*level.after)["worldDepth"])
                continue;
            for (const Record* version : {level.before, level.after})
                if (version) areas.push_back(area_of(*version));
        }
        return areas;
    }

    void note_removed(const Record& record) {
        if (&record.kind() == &kinds::level) written_.removed_levels.push_back(level_indexes_.at(&record));
        if (&record.kind() == &kinds::world)
            for (const Record& level : record.children()) note_removed(level);
    }

    std::string spell_new(const Record& record, const Spot& spot) {
        const JsonLayout& layout = spot.patcher->layout();
        Properties members = speller_.whole(record, spot.new_site, layout, spot.cells);
        if (&record.kind() == &kinds::level) move_out(members, layout);
        if (&record.kind() == &kinds::world) {
            List levels;
            for (const Value& level : items_of(*find(members, "levels"))) {
                Properties header = *level.get<Properties>();
                move_out(header, layout);
                levels.emplace_back(std::move(header));
            }
            set(members, "levels", std::move(levels));
        }
        return spot.patcher->spell_item(spot.source, members);
    }

    /// Puts a new level into its own file, if it names one, and leaves its header.
    void move_out(Properties& level, const JsonLayout& layout) {
        const Value path = *find(level, "externalRelPath");
        if (path.is_null()) return;
        Properties whole_file = level;
        whole_file.insert(whole_file.begin(), form_of(kinds::project).blank.front());
        set(whole_file, "externalRelPath", {});
        written_.new_levels[spelled(path)] = layout.spell(whole_file);
        set(level, "layerInstances", {});
    }

    void write_level(const Revision& revision, const Spot& spot, bool is_alone) {
        Properties before = old_.of(*revision.before, spot.old_site);
        Properties after = now_.of(*revision.after, spot.new_site);
        if (!is_alone) {
            set(before, "__neighbours", old_.neighbours(*revision.before, *spot.old_site.world));
            set(after, "__neighbours", now_.neighbours(*revision.after, *spot.new_site.world));
        }
        const std::size_t index = level_indexes_.at(revision.before);
        const JsonPtr& own_text = sources_->level_texts[index];
        std::optional<JsonPatcher> own_patcher;
        Spot body = spot;
        if (own_text && !is_alone) {
            body.source = own_text->root();
            body.patcher = &own_patcher.emplace(*own_text);
        }
        if (revision.is_changed || spot.has_new_context) {
            CellWriter cells(now_, spot.new_site.within(*revision.after), *speller_.definitions, *speller_.art);
            for (const Revision& layer : fates_within(revision, kinds::layer))
                if (layer.before && layer.after &&
                    cells_of(old_.project(), *revision.before, *layer.before) ==
                        cells_of(now_.project(), *revision.after, *layer.after))
                    cells.keep_size(*layer.after, shown_layer(*revision.before, *layer.before).instance.size);
            body.cells = &cells;
            write_children(revision, body);
        }
        write_members(spot, before, after);
        if (!own_patcher) return;
        set(after, "externalRelPath", *find(before, "externalRelPath"));
        write_members(body, std::move(before), std::move(after));
        written_.changed_levels[index] = own_patcher->bytes();
    }

    static void write_members(const Spot& spot, Properties before, Properties after) {
        const Value old_fields = take_member(before, "fieldInstances");
        const Value new_fields = take_member(after, "fieldInstances");
        if (const Json fields = spot.source["fieldInstances"]; !fields.is_missing())
            write_fields(fields, items_of(old_fields), items_of(new_fields), *spot.patcher);
        else if (old_fields != new_fields)
            set(after, "fieldInstances", new_fields);
        // What an earlier version did not derive is not begun now.
        const auto is_unused = [&](const Property& member) {
            return member.name.starts_with("__") && find(before, member.name) && spot.source[member.name].is_missing();
        };
        std::erase_if(after, is_unused);
        std::erase_if(before, [&](const Property& member) {
            return !find(after, member.name) && spot.source[member.name].is_missing();
        });
        spot.patcher->patch_members(spot.source, before, after);
    }

    /// The source may lack instances, have them in another order, or have some that nothing defines.
    static void write_fields(Json source, std::span<const Value> before, std::span<const Value> after,
                             JsonPatcher& patcher) {
        if (std::ranges::equal(before, after)) return;
        const auto uid_of = [](const Value& instance) { return member_of(instance, "defUid"); };
        std::vector<Json> kept;
        for (const Value& instance : after) {
            Json& own = kept.emplace_back();
            for (const Json item : source)
                if (item["defUid"].to_value() == uid_of(instance)) own = item;
            const auto old = std::ranges::find(before, uid_of(instance), uid_of);
            if (own) patcher.patch(own, old == before.end() ? Value() : *old, instance);
        }
        if (std::ranges::equal(before, after, {}, uid_of, uid_of) && std::ranges::none_of(kept, &Json::is_missing))
            return;
        std::vector<std::string> items;
        for (const auto& [own, instance] : std::views::zip(kept, after))
            items.push_back(own ? patcher.splicer().take(own.span()) : patcher.spell_item(source, instance));
        patcher.set_lines(source, items);
    }

    const Sources* sources_;
    Members::Surroundings surroundings_;
    Members old_;
    Members now_;
    std::optional<Edition> edition_;  ///< Only if the definitions have changed.
    Speller speller_;
    std::unordered_map<const Record*, std::size_t> level_indexes_;
    WrittenProject written_;
};

}  // namespace

WrittenProject write_project(const Revision& revision, const Sources& sources, Loader& loader) {
    return Writer(*revision.before, *revision.after, sources, surroundings_of(sources.project_file, loader))
        .write_project(revision, loader);
}

std::string write_level(const Revision& revision, const Record& project, const Sources& sources, Loader& loader,
                        EntityFinder find_elsewhere) {
    const Record before = Record(project).append(*revision.before);
    const Record after = Record(project).append(*revision.after);
    return Writer(before, after, sources, surroundings_of(sources.project_file, loader, std::move(find_elsewhere)))
        .write_alone(revision);
}

std::string spell_project(const Record& project, const File& file, Loader& loader) {
    const Members::Surroundings surroundings = surroundings_of(file, loader);
    const Members members(project, &surroundings);
    const Edition edition(project, file, loader);
    const JsonLayout layout;
    Properties all = Speller{&members, &edition.definitions, &edition.art}.whole(project, {}, layout);
    set(all, "toc", members.table_of_contents());
    return layout.spell(all);
}

}  // namespace tw::ldtk
