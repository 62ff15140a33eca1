#include <tilewright/world/revision.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "runs.hpp"

namespace tw {

namespace pairing {

namespace {

constexpr std::size_t none = ~0UZ;
/// For each later child, the index of the earlier one that it is a version of, or `none`.
using Twins = std::vector<std::size_t>;
using Matcher = Twins (*)(const Record& before, const Record& after);

Twins by_origin(const Record& before, const Record& after) {
    std::unordered_map<std::size_t, std::size_t> places;
    Twins twins(after.children().size(), none);
    for (std::size_t i = 0; i < twins.size(); ++i) {
        const std::size_t origin = after.children()[i].origin();
        if (origin == 0) continue;
        if (i < before.children().size() && before.children()[i].origin() == origin) {
            twins[i] = i;
            continue;
        }
        if (places.empty())
            for (std::size_t k = 0; k < before.children().size(); ++k) places.emplace(before.children()[k].origin(), k);
        if (const auto found = places.find(origin); found != places.end()) twins[i] = found->second;
    }
    return twins;
}

double cell_likeness(const Numbers& a, const Numbers& b) {
    const auto count = [](const Numbers& from, const Numbers& to) {
        double cells = 0;
        for (const CellRun& run : all_runs(from, to)) cells += run.length;
        return cells;
    };
    return 1 - std::min(1.0, count(a, b) / std::max({count({}, a), count({}, b), 1.0}));
}

/// From 0 to 1. What holds more, as a room does, is known mostly by what it holds.
double likeness(const Record& a, const Record& b) {
    const Kind& kind = a.kind();
    double same = 0;
    double all = 0;
    const auto weight = [&](const Property& field) {
        if (field.name == kind.key || names_include(kind.view_state, field.name)) return 0;
        return field.name == kind.roles.name || field.name == kind.roles.type ? 3 : 1;
    };
    for (const Property& field : a.fields()) {
        const Property* twin = b.field(field.name);
        all += weight(field);
        if (twin && *twin == field) same += weight(field);
    }
    for (const Property& field : b.fields())
        if (!a.field(field.name)) all += weight(field);
    const double own = all == 0 ? 1 : same / all;

    double inner = 0;
    double parts = 0;
    if (!a.cells().extent().empty() || !b.cells().extent().empty()) {
        inner += cell_likeness(a.cells(), b.cells());
        ++parts;
    }
    for (std::size_t i = 0; i < a.children().size(); ++i) {
        const Record& child = a.children()[i];
        const Record* twin = b.child(child.kind(), child.key());
        if (twin) inner += *twin == child ? 1 : likeness(child, *twin);
    }
    parts += static_cast<double>(std::max(a.children().size(), b.children().size()));
    const double whole = parts == 0 ? own : all == 0 ? inner / parts : (own + inner / parts) / 2;
    // A layer that has kept its name is the same layer, however much of it was painted over.
    const bool is_namesake =
        kind.part != Part::object && !a.text(kind.roles.name).empty() && a[kind.roles.name] == b[kind.roles.name];
    return is_namesake ? (1 + whole) / 2 : whole;
}

class KeyMatcher {
public:
    KeyMatcher(const Record& before, const Record& after)
        : parent_(&before),
          old_(before.children()),
          new_(after.children()),
          is_taken_(old_.size()),
          twins_(new_.size(), none) {}

    Twins run() && {
        match_keys();
        match_equals();
        for (const auto& [kind, group] : leftovers()) match_alike(group);
        // What is no object and has no name to go by, such as a page, goes by its order.
        for (const auto& [kind, group] : leftovers())
            if (kind->part != Part::object && kind->key.empty())
                for (std::size_t i = 0; i < std::min(group.old.size(), group.now.size()); ++i)
                    if (old_[group.old[i]][kind->roles.type] == new_[group.now[i]][kind->roles.type])
                        match(group.old[i], group.now[i]);
        return std::move(twins_);
    }

private:
    struct Group {
        std::vector<std::size_t> old;
        std::vector<std::size_t> now;
    };
    static constexpr double least_likeness = 0.5;

    void match(std::size_t old, std::size_t now) {
        is_taken_[old] = true;
        twins_[now] = old;
    }

    void match_keys() {
        for (std::size_t i = 0; i < new_.size(); ++i) {
            const Record& now = new_[i];
            const auto old = now.is_anonymous() ? std::nullopt : parent_->index_of(now.kind(), now.key());
            if (!old) continue;
            // An id that was freed may have been given to something quite different.
            const std::string_view type = now.kind().roles.type;
            if (old_[*old][type] == now[type] || likeness(old_[*old], now) >= 0.3) match(*old, i);
        }
    }

    /// Two with different ids are different things, however alike. Only a key that is a name may have been changed.
    static bool may_pair(const Record& old, const Record& now) {
        const Kind& kind = old.kind();
        return old.is_anonymous() || now.is_anonymous() || kind.key == kind.roles.name;
    }

    void match_equals() {
        std::size_t start = 0;
        for (; start < std::min(old_.size(), new_.size()); ++start) {
            if (twins_[start] == none && !is_taken_[start] && old_[start] == new_[start]) match(start, start);
            if (twins_[start] != start) break;
        }
        std::multimap<std::size_t, std::size_t> waiting;
        for (std::size_t i = start; i < old_.size(); ++i)
            if (!is_taken_[i]) waiting.emplace(content_hash(old_[i]), i);
        for (std::size_t i = start; i < new_.size() && !waiting.empty(); ++i) {
            if (twins_[i] != none) continue;
            const auto twin = waiting.lower_bound(content_hash(new_[i]));
            if (twin == waiting.end() || old_[twin->second] != new_[i]) continue;
            match(twin->second, i);
            waiting.erase(twin);
        }
    }

    std::map<const Kind*, Group> leftovers() const {
        std::map<const Kind*, Group> groups;
        for (std::size_t i = 0; i < old_.size(); ++i)
            if (!is_taken_[i]) groups[&old_[i].kind()].old.push_back(i);
        for (std::size_t i = 0; i < new_.size(); ++i)
            if (twins_[i] == none) groups[&new_[i].kind()].now.push_back(i);
        return groups;
    }

    /// The most alike go first. Among very many, each is compared only with those near its place in the list.
    void match_alike(const Group& group) {
        struct Candidate {
            double likeness;
            std::size_t old;
            std::size_t now;
        };
        constexpr std::size_t most_comparisons = 1 << 16;
        const std::size_t reach = std::max(4UZ, most_comparisons / std::max(group.now.size(), 1UZ));
        std::vector<Candidate> candidates;
        for (std::size_t i = 0; i < group.now.size(); ++i) {
            const Record& now = new_[group.now[i]];
            const std::size_t middle = i * group.old.size() / group.now.size();
            for (std::size_t k = middle - std::min(middle, reach); k < std::min(group.old.size(), middle + reach);
                 ++k) {
                const Record& old = old_[group.old[k]];
                if (!may_pair(old, now)) continue;
                if (const double alike = likeness(old, now); alike >= least_likeness)
                    candidates.push_back({alike - distance(old, now) * 1e-9, group.old[k], group.now[i]});
            }
        }
        std::stable_sort(candidates.begin(), candidates.end(),
                         [](const Candidate& a, const Candidate& b) { return a.likeness > b.likeness; });
        for (const Candidate& candidate : candidates)
            if (!is_taken_[candidate.old] && twins_[candidate.now] == none) match(candidate.old, candidate.now);
    }

    static double distance(const Record& a, const Record& b) {
        const Kind::Roles& roles = a.kind().roles;
        const double apart =
            std::abs(a.number(roles.x) - b.number(roles.x)) + std::abs(a.number(roles.y) - b.number(roles.y));
        return std::isfinite(apart) ? apart : 0;
    }

    const Record* parent_;
    std::span<const Record> old_;
    std::span<const Record> new_;
    std::vector<char> is_taken_;
    Twins twins_;
};

Twins by_key(const Record& before, const Record& after) { return KeyMatcher(before, after).run(); }

/// All but a longest rising sequence of the earlier places have moved.
void mark_moved(std::span<Revision> children, const Twins& twins) {
    std::vector<std::size_t> ends;
    std::vector<std::size_t> previous(twins.size(), none);
    for (std::size_t i = 0; i < twins.size(); ++i) {
        if (twins[i] == none || !children[i].after->kind().is_ordered) continue;
        children[i].is_moved = true;
        const auto place = std::lower_bound(ends.begin(), ends.end(), i,
                                            [&](std::size_t a, std::size_t b) { return twins[a] < twins[b]; });
        if (place != ends.begin()) previous[i] = place[-1];
        if (place == ends.end())
            ends.push_back(i);
        else
            *place = i;
    }
    for (std::size_t i = ends.empty() ? none : ends.back(); i != none; i = previous[i]) children[i].is_moved = false;
}

Revision revision_of(const Record& before, const Record& after, Matcher matcher) {
    Revision revision{&before, &after, before != after};
    if (!revision.is_changed) return revision;
    const Twins twins = matcher(before, after);
    std::vector<char> is_kept(before.children().size());
    revision.children.reserve(twins.size());
    for (std::size_t i = 0; i < twins.size(); ++i) {
        const Record& now = after.children()[i];
        if (twins[i] == none) {
            revision.children.push_back({.after = &now});
            continue;
        }
        is_kept[twins[i]] = true;
        revision.children.push_back(revision_of(before.children()[twins[i]], now, matcher));
    }
    mark_moved(revision.children, twins);
    for (std::size_t i = 0; i < is_kept.size(); ++i)
        if (!is_kept[i]) revision.children.push_back({.before = &before.children()[i]});
    return revision;
}

}  // namespace

}  // namespace pairing

std::vector<std::string_view> Revision::changed_fields() const {
    std::vector<std::string_view> names;
    if (!is_changed) return names;
    for (const Property& field : after->fields())
        if (const Property* old = before->field(field.name); !old || *old != field) names.emplace_back(field.name);
    for (const Property& field : before->fields())
        if (!after->field(field.name)) names.emplace_back(field.name);
    return names;
}

bool Revision::cells_differ() const { return is_changed && before->cells() != after->cells(); }

bool Revision::is_rearranged() const {
    return std::ranges::any_of(
        children, [](const Revision& child) { return child.is_added() || child.is_removed() || child.is_moved; });
}

bool Revision::matters() const {
    if (!before || !after) return true;
    const Kind& kind = after->kind();
    const auto is_content = [&](std::string_view name) {
        return !names_include(kind.view_state, name) && !names_include(kind.counters, name);
    };
    return std::ranges::any_of(changed_fields(), is_content) || cells_differ() ||
           std::ranges::any_of(children, [](const Revision& child) { return child.is_moved || child.matters(); });
}

Revision pair_by_origin(const Record& as_read, const Record& now) {
    return pairing::revision_of(as_read, now, pairing::by_origin);
}

Revision pair_by_key(const Record& before, const Record& after) {
    return pairing::revision_of(before, after, pairing::by_key);
}

}  // namespace tw
