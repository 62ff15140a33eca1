#include <tilewright/tools/diff.hpp>

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include <tilewright/world/list_changes.hpp>

#include <tilewright/core/parallel.hpp>
#include <tilewright/tools/dump.hpp>
#include <tilewright/world/history.hpp>

#include "cell_changes.hpp"
#include "places.hpp"

namespace tw {

namespace comparing {

namespace {

using Changes = std::vector<SettingChange>;

void compare_values(const std::string& path, const Value& before, const Value& after, Changes& changes);

void compare_groups(const std::string& path, const Properties& before, const Properties& after, Changes& changes) {
    for (const Property& field : before) {
        const Value* twin = find(after, field.name);
        compare_values(path + "/" + field.name, field.value, twin ? *twin : Value(), changes);
    }
    for (const Property& field : after)
        if (!find(before, field.name)) compare_values(path + "/" + field.name, {}, field.value, changes);
}

void compare_lists(const std::string& path, const List& before, const List& after, Changes& changes) {
    const auto way_to = [&](std::size_t index) { return fmt::format("{}/{}", path, index + 1); };
    for (const auto& [old, now] : hunks_between(before, after)) {
        if (old.size() == now.size()) {
            for (std::size_t i = 0; i < old.size(); ++i)
                compare_values(way_to(now.begin + i), before[old.begin + i], after[now.begin + i], changes);
            continue;
        }
        for (std::size_t i = old.begin; i < old.end; ++i) changes.push_back({way_to(i), before[i], Value()});
        for (std::size_t i = now.begin; i < now.end; ++i) changes.push_back({way_to(i), Value(), after[i]});
    }
}

bool is_short_and_flat(const List& list) {
    return list.size() <= 8 &&
           std::ranges::none_of(list, [](const Value& item) { return item.get<List>() || item.get<Properties>(); });
}

List lines_of(const Value& value) {
    List lines;
    if (const auto* text = value.get<std::string>()) lines.append_range(split(*text, '\n'));
    return lines;
}

void compare_values(const std::string& path, const Value& before, const Value& after, Changes& changes) {
    if (before == after) return;
    const List* old_list = before.get<List>();
    const List* new_list = after.get<List>();
    if (before.get<Properties>() && after.get<Properties>())
        compare_groups(path, *before.get<Properties>(), *after.get<Properties>(), changes);
    else if (old_list && new_list && !(is_short_and_flat(*old_list) && is_short_and_flat(*new_list)))
        compare_lists(path, *old_list, *new_list, changes);
    else if (const List lines = lines_of(before); lines.size() > 3 && after.get<std::string>())
        compare_lists(path, lines, lines_of(after), changes);
    else
        changes.push_back({path, before, after});
}

/// `prefix` ends with its own separator.
void compare_fields(const std::string& prefix, const Revision& revision, Changes& changes) {
    const Kind& kind = revision.after->kind();
    for (const std::string_view name : revision.changed_fields()) {
        if (names_include(kind.view_state, name) || names_include(kind.counters, name)) continue;
        const Property* old = revision.before->field(name);
        const Property* now = revision.after->field(name);
        const std::string path = prefix + std::string(name);
        const std::size_t known = changes.size();
        compare_values(path, old ? old->value : Value(), now ? now->value : Value(), changes);
        if (old && now && old->type != now->type) changes.push_back({path + " (type)", old->type, now->type});
        if (changes.size() == known) changes.push_back({path, old ? old->value : Value(), now ? now->value : Value()});
    }
}

std::size_t place_among(const Record& parent, const Record* child) { return child - parent.children().data() + 1; }

class Comparer {
public:
    Comparer(const Source& before, const Map& old_map, const Source& after, const Map& new_map)
        : schema_(&after),
          drafts_{{{after, before.snapshot().at({})}, {after, after.snapshot().at({})}}},
          old_places_(before, old_map),
          new_places_(after, new_map) {}

    Difference run() && {
        schema_->align(drafts_);
        const Record first = drafts_[0].at({});
        Revision revision = pair_by_key(first, drafts_[1].at({}));
        share_sizes(revision, {}, {});
        if (!first.shares_with(drafts_[0].at({}))) revision = pair_by_key(drafts_[0].at({}), drafts_[1].at({}));
        compare(revision, {}, {});
        return std::move(result_);
    }

private:
    std::string prefix_of(const Address& address) const {
        return address.is_root() ? "" : where_is(drafts_[1], address) + ": ";
    }

    /// A resize is told as such, and not as a change to everything that it moved.
    void share_sizes(const Revision& revision, const Address& old, const Address& now) {
        if (const std::optional<CellRect> kept = kept_area(*schema_, revision)) {
            const Size size = *schema_->size_of(*revision.before);
            Draft resized = drafts_[0];
            if (!attempt([&] { schema_->resize(resized, old, *kept); })) return;
            drafts_[0] = std::move(resized);
            const std::string from = kept->origin() == Cell{} ? "" : fmt::format(" from {},{}", kept->x, kept->y);
            result_.settings.push_back({prefix_of(now) + "size", fmt::format("{}x{}", size.width, size.height),
                                        fmt::format("{}x{}{}", kept->width, kept->height, from)});
        }
        for (const Revision& child : revision.children)
            if (child.before && child.after && child.is_changed && child.after->kind().part != Part::object)
                share_sizes(child, old / *child.before, now / *child.after);
    }

    void compare(const Revision& revision, const Address& old, const Address& now) {
        if (!revision.changed_fields().empty()) compare_fields(prefix_of(now), revision, result_.settings);
        if (revision.cells_differ()) add_cells(*revision.before, *revision.after, now);
        for (const Revision& child : revision.children) {
            const Record& record = *(child.after ? child.after : child.before);
            if (!child.is_moved && !child.matters()) continue;
            if (record.kind().part == Part::object) {
                add_object(revision, child, old, now);
            } else if (child.is_added()) {
                result_.settings.push_back({where_is(drafts_[1], now / record), {}, outline_of(record)});
            } else if (child.is_removed()) {
                result_.settings.push_back({where_is(drafts_[0], old / record), outline_of(record), {}});
            } else {
                if (child.is_moved)
                    result_.settings.push_back({prefix_of(now / record) + "place",
                                                place_among(*revision.before, child.before),
                                                place_among(*revision.after, child.after)});
                compare(child, old / *child.before, now / record);
            }
        }
    }

    void add_cells(const Record& before, const Record& after, const Address& address) {
        Places::Site site = new_places_.site_of(address);
        result_.cells.add({std::move(site.layer), std::move(site.room), site.layer_id, site.origin, before.cells(),
                           after.cells(), [&](std::uint32_t number) { return schema_->spell(after, number); }});
    }

    /// All that differs within an object counts as its own: an event's pages, an entity's nodes.
    static void compare_within(const std::string& prefix, const Revision& revision, Changes& changes) {
        compare_fields(prefix, revision, changes);
        std::map<const Kind*, int> counts;
        for (const Revision& child : revision.children) {
            const Record& record = *(child.after ? child.after : child.before);
            const int number = ++counts[&record.kind()];
            if (!child.is_moved && !child.matters()) continue;
            std::string path = prefix + title_of(record);
            if (record.is_anonymous() && !record.kind().is_single && child.after) path += fmt::format(" {}", number);
            if (!child.before || !child.after) {
                changes.push_back(
                    {path, child.before ? outline_of(record) : Value(), child.after ? outline_of(record) : Value()});
                continue;
            }
            if (child.is_moved)
                changes.push_back({path + "/place", place_among(*revision.before, child.before),
                                   place_among(*revision.after, child.after)});
            compare_within(path + "/", child, changes);
        }
    }

    void add_object(const Revision& holder, const Revision& revision, const Address& old, const Address& now) {
        ObjectChange change;
        const auto add_version = [&](const Record* record, Places& places, const Address& parent, Value& outline) {
            if (!record) return;
            Places::Site site = places.site_of(parent / *record);
            change.layer = std::move(site.layer);
            change.room = std::move(site.room);
            change.name = title_of(*record);
            outline = outline_of(*record);
            if (site.box) change.places.push_back(*site.box);
        };
        add_version(revision.before, old_places_, old, change.before);
        add_version(revision.after, new_places_, now, change.after);
        if (revision.is_moved)
            change.changes.push_back(
                {"place", place_among(*holder.before, revision.before), place_among(*holder.after, revision.after)});
        if (revision.before && revision.after) compare_within({}, revision, change.changes);
        result_.objects.push_back(std::move(change));
    }

    const Schema* schema_;
    std::array<Draft, 2> drafts_;
    Places old_places_;
    Places new_places_;
    Difference result_;
};

}  // namespace

}  // namespace comparing

Difference compare(const Document& before, const Document& after) {
    const std::array<const Document*, 2> documents{&before, &after};
    std::array<const Kind*, 2> kinds{};
    parallel_for(&before == &after ? 1 : 2, [&](std::size_t i) { kinds[i] = &documents[i]->records().at({}).kind(); });
    if (&before == &after) return {};
    if (kinds[0] == kinds[1]) return comparing::Comparer(before, before.map(), after, after.map()).run();

    // A copy of a map has the plain records that every map has.
    Map old_map = before.map();
    Map new_map = after.map();
    const History old_history(old_map);
    const History new_history(new_map);
    Difference difference = comparing::Comparer(old_history.source(), old_map, new_history.source(), new_map).run();
    difference.settings.insert(difference.settings.begin(), {"kind", before.kind(), after.kind()});
    return difference;
}

Result<Difference> compare_files(const File& before, const File& after, const LoadOptions& options) {
    // A file that cannot be read without its surroundings borrows the other's.
    const auto open = [&](const File& file, const File& other) {
        Result<DocumentPtr> own = open_apart(file, options);
        if (own || file.is_folder() || file.extension() != other.extension()) return require(std::move(own));
        Result<DocumentPtr> moved = Loader(options).open(other, require(file.read()));
        return require(std::move(moved ? moved : own));
    };
    return attempt([&] {
        std::array<Result<DocumentPtr>, 2> opened;
        parallel_for(2, [&](std::size_t i) {
            opened[i] = attempt([&] { return i == 0 ? open(before, after) : open(after, before); });
        });
        const DocumentPtr earlier = require(std::move(opened[0]));
        return compare(*earlier, *require(std::move(opened[1])));
    });
}

}  // namespace tw
