#include "values.hpp"

#include <algorithm>
#include <map>

#include "sequences.hpp"

namespace tw::merging {

namespace {

Value merge_value(const std::string& path, const Value& base, const Value& ours, const Value& theirs,
                  const Settle& settle);

Properties merge_groups(const std::string& path, const Properties& base, const Properties& ours,
                        const Properties& theirs, const Settle& settle) {
    std::map<std::string_view, std::array<const Property*, 3>> versions;
    std::vector<std::string_view> names;
    for (const auto& [index, group] : {std::pair(1, &ours), {2, &theirs}, {0, &base}}) {
        for (const Property& member : *group) {
            const auto [entry, is_new] = versions.try_emplace(member.name);
            if (is_new) names.emplace_back(member.name);
            entry->second[index] = &member;
        }
    }
    Properties merged;
    for (const std::string_view name : names) {
        const auto [old, mine, other] = versions[name];
        if (auto member = merge_field(path + "/" + std::string(name), old, mine, other, settle))
            merged.push_back(*std::move(member));
    }
    return merged;
}

/// The first member of a group in a list says what it is, as a command's code does. Two different things do not mix.
bool is_same_thing(const Value& a, const Value& b) {
    const auto* first = a.get<Properties>();
    const auto* second = b.get<Properties>();
    return !first || !second || first->empty() || second->empty() || first->front() == second->front();
}

/// Whether some of a side's items are still that group, changed or not. A group of one member goes by that one's name.
bool is_among(const Value& item, const List& side, Range range) {
    const auto* group = item.get<Properties>();
    if (!group || group->empty()) return true;
    return std::ranges::any_of(std::span(side).subspan(range.begin, range.size()), [&](const Value& other) {
        const auto* twin = other.get<Properties>();
        if (!twin || twin->empty()) return false;
        return group->size() == 1 ? group->front().name == twin->front().name : group->front() == twin->front();
    });
}

/// Commands lean on their neighbours: a line of a message is nothing without the one before it. So what one side
/// inserts right beside a group that the other took away becomes one stretch with that.
std::vector<Stretch> with_orphans_joined(const std::vector<Stretch>& stretches, const List& base, const List& ours,
                                         const List& theirs) {
    const auto is_orphan = [&](const Stretch& inserted, const Stretch& beside, std::size_t neighbour) {
        if (inserted.base.size() > 0 || beside.base.size() == 0) return false;
        return (inserted.theirs.size() > 0 && !is_among(base[neighbour], ours, beside.ours)) ||
               (inserted.ours.size() > 0 && !is_among(base[neighbour], theirs, beside.theirs));
    };
    std::vector<Stretch> joined;
    for (const Stretch& next : stretches) {
        if (next.base.size() + next.ours.size() + next.theirs.size() == 0) continue;
        Stretch* last = joined.empty() ? nullptr : &joined.back();
        if (last && (is_orphan(next, *last, last->base.end - 1) || is_orphan(*last, next, next.base.begin)))
            *last = {{last->base.begin, next.base.end},
                     {last->ours.begin, next.ours.end},
                     {last->theirs.begin, next.theirs.end}};
        else
            joined.push_back(next);
    }
    return joined;
}

/// `show` turns some items into what a clash reports.
List merge_lists(const std::string& path, const List& base, const List& ours, const List& theirs, const Settle& settle,
                 Value (*show)(List)) {
    Numbering numbered;
    const auto part = [](const List& list, Range range) {
        return List(list.begin() + static_cast<std::ptrdiff_t>(range.begin),
                    list.begin() + static_cast<std::ptrdiff_t>(range.end));
    };
    List merged;
    for (const Stretch& stretch :
         with_orphans_joined(stretches_of(numbered(base), numbered(ours), numbered(theirs)), base, ours, theirs)) {
        const List old = part(base, stretch.base);
        const List mine = part(ours, stretch.ours);
        const List other = part(theirs, stretch.theirs);
        const auto way_to = [&](std::size_t index) {
            return path + "/" + std::to_string(stretch.base.begin + index + 1);
        };
        if (other == old || other == mine || mine == old) {
            merged.append_range(mine == old ? other : mine);
        } else if (mine.size() == old.size() && other.size() == old.size() &&
                   std::ranges::equal(old, mine, is_same_thing) && std::ranges::equal(old, other, is_same_thing)) {
            for (std::size_t i = 0; i < old.size(); ++i)
                merged.push_back(merge_value(way_to(i), old[i], mine[i], other[i], settle));
        } else {
            merged.append_range(settle(way_to(0), show(old), show(mine), show(other)) == Side::ours ? mine : other);
        }
    }
    return merged;
}

/// Each with its line end.
List lines_of(std::string_view text) {
    List lines;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
        lines.emplace_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return lines;
}

Value joined(List lines) {  // NOLINT(performance-unnecessary-value-param): it stands in for one that keeps its list
    std::string text;
    for (const Value& line : lines) text += *line.get<std::string>();
    return text;
}

/// A table, such as a tileset's flags, is merged place by place: its equal numbers would line up anywhere.
bool is_table(const List& base, const List& ours, const List& theirs) {
    const auto is_numbers = [&](const List& list) {
        return list.size() == base.size() &&
               std::ranges::all_of(list, [](const Value& item) { return item.number().has_value(); });
    };
    return is_numbers(base) && is_numbers(ours) && is_numbers(theirs);
}

Value merge_value(const std::string& path, const Value& base, const Value& ours, const Value& theirs,
                  const Settle& settle) {
    if (theirs == base || theirs == ours) return ours;
    if (ours == base) return theirs;
    if (base.get<Properties>() && ours.get<Properties>() && theirs.get<Properties>())
        return merge_groups(path, *base.get<Properties>(), *ours.get<Properties>(), *theirs.get<Properties>(), settle);
    if (const List* old = base.get<List>(); old && ours.get<List>() && theirs.get<List>()) {
        List mine = *ours.get<List>();
        const List& other = *theirs.get<List>();
        if (!is_table(*old, mine, other))
            return merge_lists(path, *old, mine, other, settle, [](List items) { return Value(std::move(items)); });
        for (std::size_t i = 0; i < mine.size(); ++i)
            if (other[i] != (*old)[i])
                mine[i] = merge_value(path + "/" + std::to_string(i + 1), (*old)[i], mine[i], other[i], settle);
        return mine;
    }
    const auto* old = base.get<std::string>();
    if (old && ours.get<std::string>() && theirs.get<std::string>() &&
        std::string_view(*old).substr(0, old->size() - 1).contains('\n')) {
        // With an end on the last line too, a line added after it does not count as a change to it.
        const auto lines = [](const Value& text) { return lines_of(*text.get<std::string>() + '\n'); };
        std::string text =
            *joined(merge_lists(path, lines(base), lines(ours), lines(theirs), settle, joined)).get<std::string>();
        if (!text.empty()) text.pop_back();
        return text;
    }
    return settle(path, base, ours, theirs) == Side::ours ? ours : theirs;
}

}  // namespace

std::optional<Property> merge_field(const std::string& path, const Property* base, const Property* ours,
                                    const Property* theirs, const Settle& settle) {
    const auto same = [](const Property* a, const Property* b) { return a && b ? *a == *b : a == b; };
    const auto copy = [](const Property* field) { return field ? std::optional(*field) : std::nullopt; };
    if (same(theirs, base) || same(theirs, ours)) return copy(ours);
    if (same(ours, base)) return copy(theirs);
    if (ours && theirs && ours->type == theirs->type) {
        if (base)
            return Property{ours->name, merge_value(path, base->value, ours->value, theirs->value, settle), ours->type};
        if (ours->value.get<Properties>() && theirs->value.get<Properties>())
            return Property{ours->name, merge_value(path, Properties{}, ours->value, theirs->value, settle),
                            ours->type};
    }
    const auto value = [](const Property* field) { return field ? field->value : Value(); };
    return copy(settle(path, value(base), value(ours), value(theirs)) == Side::ours ? ours : theirs);
}

}  // namespace tw::merging
