#include <tilewright/formats/celeste/rule_editing.hpp>

#include <algorithm>
#include <functional>
#include <ranges>
#include <tuple>

#include <fmt/format.h>

#include <tilewright/world/schema.hpp>

#include "rule_syntax.hpp"
#include "xml_records.hpp"

namespace tw::celeste {

namespace {

std::string revised(std::string bytes, const std::string& name, const std::function<void(Draft&)>& work) {
    const Schema unchecked;
    const Record as_read = read_xml_records(bytes, name);
    Draft draft(unchecked, as_read);
    work(draft);
    return write_xml_records(std::move(bytes), name, pair_by_origin(as_read, draft.at({})));
}

Address address_of(const Draft& draft, const TilesetRules& tileset) {
    std::vector<Address> all;
    walk(draft.at({}), {}, [&](const Record& record, const Address& address) {
        if (&record.kind() == &kinds::tileset) all.push_back(address);
        return true;
    });
    if (tileset.element >= all.size()) refuse("bad-edit", {}, "a Tileset cannot be the file's root element");
    return all[tileset.element];
}

/// As `TilesetRules::sets` counts them.
bool counts_as_set(const Record& child) { return &child.kind() != &kinds::comment && &child.kind() != &kinds::define; }

std::vector<Address> sets_in(const Draft& draft, const Address& tileset) {
    std::vector<Address> sets;
    for (const Record& child : draft.at(tileset).children())
        if (counts_as_set(child)) sets.push_back(tileset / child);
    return sets;
}

void append_to(Draft& draft, const Address& parent, const Record& child) {
    draft.insert(parent, child, draft.at(parent).children().size());
}

Record set_record(const std::string& mask, const std::vector<Cell>& tiles) {
    return Record(kinds::set, {{"mask", mask}, {"tiles", tiles_text(tiles)}});
}

void apply_set_change(Draft& draft, const Address& tileset, const SetChange& change) {
    if (!change.set) {
        if (!change.mask || !change.tiles) refuse("bad-edit", {}, "a new set needs both a mask and tiles");
        append_to(draft, tileset, set_record(*change.mask, *change.tiles));
        return;
    }
    const std::vector<Address> sets = sets_in(draft, tileset);
    if (*change.set >= sets.size()) refuse("bad-edit", {}, "the tileset has no such set");
    const Address& set = sets[*change.set];
    if (change.tiles && change.tiles->empty()) {
        draft.remove(set);
        return;
    }
    if (change.tiles) draft.set(set, "tiles", tiles_text(*change.tiles));
    if (change.mask) draft.set(set, "mask", *change.mask);
}

/// The game sorts a copy's own rules before it adds the others, and how ties fall depends on that.
void sort_own_rules(Draft& draft, const Address& tileset, const TilesetRules& rules) {
    const std::vector<Address> sets = sets_in(draft, tileset);
    const auto sorted = rules.pools | std::views::take(rules.terrain.rules.size()) |
                        std::views::transform(&TilePool::set) | std::ranges::to<std::vector>();
    std::vector<std::size_t> places = sorted;
    std::ranges::sort(places);
    std::vector<Address> wanted = sets;
    for (const auto [place, set] : std::views::zip(places, sorted)) wanted[place] = sets[set];
    const Record before = draft.at(tileset);
    std::size_t index = 0;
    for (auto next = wanted.begin(); const Record& child : before.children())
        draft.reorder(counts_as_set(child) ? *next++ : tileset / child, index++);
}

/// A rule file that is changed in several steps, each of which looks at the one before.
class Unsharer {
public:
    Unsharer(std::string bytes, std::string name) : name_(std::move(name)) { adopt(std::move(bytes)); }

    const RuleFile& file() const { return file_; }
    const std::string& bytes() const { return bytes_; }

    void part_from_all(char32_t id) {
        // The first plain copy inherits the rules, so that they are written once more and not once for each.
        std::optional<char32_t> heir;
        std::vector<char32_t> passed_on;
        for (std::size_t i = file_.find(id)->self; i < file_.tilesets.size(); ++i) {
            const TilesetRules copier = file_.tilesets[i];
            if (copier.copy != id) continue;
            if (heir) {
                passed_on.push_back(copier.id);
                continue;
            }
            if (is_bare(copier) && copier.ignore_exceptions.empty() && copier.debris == file_.find(id)->debris)
                heir = copier.id;
            part_from_all(copier.id);
        }
        revise([&](Draft& draft) {
            for (const char32_t copier : passed_on)
                draft.set(address_of(draft, *file_.find(copier)), "copy", to_utf8(*heir));
        });
        if (const auto source = file_.find(id)->copy; source && file_.find(*source)) write_out(id, *source);
    }

private:
    void adopt(std::string bytes) {
        bytes_ = std::move(bytes);
        file_ = require(parse_rule_file(bytes_, name_));
    }

    void revise(const std::function<void(Draft&)>& work) { adopt(revised(bytes_, name_, work)); }

    bool is_bare(const TilesetRules& tileset) const {
        const Schema unchecked;
        const Draft draft(unchecked, read_xml_records(bytes_, name_));
        return std::ranges::all_of(draft.at(address_of(draft, tileset)).children(),
                                   [](const Record& child) { return &child.kind() == &kinds::comment; });
    }

    void write_out(char32_t id, char32_t source_id) {
        revise([&](Draft& draft) { draft.unset(address_of(draft, *file_.find(id)), "copy"); });
        revise([&](Draft& draft) {
            const TilesetRules& rules = *file_.find(id);
            const Address own = address_of(draft, rules);
            const Record source = draft.at(address_of(draft, *file_.find(source_id)));
            for (const char* side : {"scanWidth", "scanHeight"})
                if (source.text(side, "3") != draft.at(own).text(side, "3"))
                    draft.set(own, side, source.text(side, "3"));
            if (!source.text("debris").empty()) draft.set(own, "debris", source["debris"]);
            if (const std::string& more = file_.find(source_id)->ignore_exceptions; !more.empty())
                draft.set(own, "ignoreExceptions",
                          rules.ignore_exceptions.empty() ? more : rules.ignore_exceptions + "," + more);
            sort_own_rules(draft, own, rules);
            for (const Record& child : source.children())
                if (&child.kind() != &kinds::comment) append_to(draft, own, child);
        });
    }

    std::string name_;
    std::string bytes_;
    RuleFile file_;
};

bool tile_alike(const TilesetRules& a, const TilesetRules& b) {
    const auto meaning = [](const TilePool& pool) { return std::tie(pool.mask, pool.tiles, pool.sprites); };
    return a.terrain.scan == b.terrain.scan && a.debris == b.debris &&
           std::ranges::equal(a.pools, b.pools, {}, meaning, meaning);
}

}  // namespace

Result<std::string> unshare(std::string bytes, const std::string& name, char32_t tileset) {
    return attempt([&] {
        Unsharer unsharer(std::move(bytes), name);
        const RuleFile before = unsharer.file();
        if (!before.find(tileset)) refuse("bad-edit", {name}, fmt::format("there is no tileset {}", quoted(tileset)));
        unsharer.part_from_all(tileset);
        for (const auto& [old, now] : std::views::zip(before.tilesets, unsharer.file().tilesets))
            if (!tile_alike(old, now))
                refuse(
                    "bad-edit", {name, old.line},
                    fmt::format("{} would tile differently with its copied rules written out", quoted(old.id)),
                    "Change the rule for all that share it, or give both tilesets the same scan, defines and fills.");
        return unsharer.bytes();
    });
}

Result<std::string> append_tilesets(std::string bytes, const std::string& name, std::span<const NewTileset> tilesets) {
    return attempt([&] {
        return revised(std::move(bytes), name, [&](Draft& draft) {
            for (const NewTileset& tileset : tilesets) {
                Record record(kinds::tileset, {{"id", to_utf8(tileset.id)}});
                if (tileset.copy) record.set("copy", to_utf8(*tileset.copy));
                record.set("path", tileset.path);
                if (tileset.sound) record.set("sound", *tileset.sound);
                for (const auto& [mask, tiles] : tileset.sets) record.append(set_record(mask, tiles));
                append_to(draft, {}, record);
            }
        });
    });
}

Result<std::string> append_copy(std::string bytes, const std::string& name, char32_t like, std::string_view path) {
    return attempt([&] {
        const RuleFile file = require(parse_rule_file(bytes, name));
        const TilesetRules* model = file.find(like);
        if (!model) refuse("bad-edit", {name}, fmt::format("there is no tileset {}", quoted(like)));
        // Capitals are the least likely to be the game's own.
        char32_t id = 'A';
        while (file.alphabet.contains(id) || id == 'G') id = id == 'Z' ? U'一' : id + 1;
        // What a copy copies is not passed on.
        const NewTileset copy{id, std::string(path), model->copy.value_or(like)};
        return require(append_tilesets(std::move(bytes), name, {&copy, 1}));
    });
}

Result<std::string> change_set(std::string bytes, const std::string& name, const SetChange& change) {
    return attempt([&] {
        const RuleFile before = require(parse_rule_file(bytes, name));
        const TilesetRules* tileset = before.find(change.tileset);
        if (!tileset) refuse("bad-edit", {name}, fmt::format("there is no tileset {}", quoted(change.tileset)));
        std::string changed = revised(std::move(bytes), name, [&](Draft& draft) {
            apply_set_change(draft, address_of(draft, *tileset), change);
        });
        refuse_added_errors(before.errors, require(parse_rule_file(changed, name)).errors);
        return changed;
    });
}

}  // namespace tw::celeste
