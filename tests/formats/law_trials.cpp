#include "law_trials.hpp"

#include <map>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>
#include <tilewright/world/merge.hpp>

namespace tw::test {

namespace laws {

namespace {

void insist(bool holds, std::string complaint) {
    if (!holds) refuse("broken-law", {}, std::move(complaint));
}

/// The first thing that differs; empty if nothing does.
std::string first_difference(const Revision& revision) {
    if (!revision.matters()) return {};
    if (!revision.before || !revision.after)
        return fmt::format("{} is {}", title_of(*(revision.before ? revision.before : revision.after)),
                           revision.before ? "gone" : "new");
    const Kind& kind = revision.after->kind();
    const std::string title = title_of(*revision.after) + ": ";
    for (const std::string_view name : revision.changed_fields())
        if (!names_include(kind.view_state, name) && !names_include(kind.counters, name))
            return fmt::format("{}{} is {:.300}, not {:.300}", title, name, to_json((*revision.after)[name]),
                               to_json((*revision.before)[name]));
    if (revision.cells_differ()) return title + "the cells differ";
    for (const Revision& child : revision.children)
        if (const std::string inner = child.is_moved ? title_of(*child.after) + " has moved" : first_difference(child);
            !inner.empty())
            return title + inner;
    return title + "something differs";
}

void insist_same(const Record& expected, const Record& got) {
    const std::string difference = first_difference(pair_by_key(expected, got));
    insist(difference.empty(), difference);
}

/// Without the numbers of tiles and layers, which depend on the order in which they were made.
std::vector<std::string> shown_in(const Map& map) {
    std::vector<std::string> lines;
    lines.reserve(map.rooms.size());
    for (const Room& room : map.rooms)
        lines.push_back(fmt::format("room {} {},{} {}x{} {}", room.name, room.area.x, room.area.y, room.area.width,
                                    room.area.height, to_json(room.properties)));
    for (const Layer& layer : map.layers) {
        lines.push_back(fmt::format("layer {} {} {} {} {}", layer.name, layer.visible, layer.locked, layer.opacity,
                                    to_json(layer.properties)));
        if (is_paintable(layer)) {
            std::uint64_t sum = 0;
            const auto add = [&](Cell cell, auto /*number*/) {
                sum += (cell.x * 7919ULL + cell.y + 1) * layer.cells()->authored_at(cell);
            };
            layer.cells()->authored == Authored::values ? layer.cells()->values.for_each(add)
                                                        : layer.cells()->tiles.for_each(add);
            lines.push_back(fmt::format("cells {}", sum));
        }
        if (const auto* placed = std::get_if<PlacedLayer>(&layer.content))
            for (const PlacedTile& tile : placed->tiles)
                lines.push_back(fmt::format("tile at {},{}", tile.pose.position.x, tile.pose.position.y));
        if (!layer.objects()) continue;
        for (const Object& object : layer.objects()->objects) {
            Properties properties = object.properties;
            std::stable_sort(properties.begin(), properties.end(),
                             [](const Property& a, const Property& b) { return a.name < b.name; });
            lines.push_back(fmt::format("object {} {} {} {},{} {}x{} {} {} {} {}", object.id, object.name, object.type,
                                        object.shape.position.x, object.shape.position.y, object.shape.size.x,
                                        object.shape.size.y, object.shape.rotation, object.picture.has_value(),
                                        object.links.size(), to_json(properties)));
        }
    }
    return lines;
}

using Files = std::vector<EncodedFile>;

/// The first file, as if all had been saved.
DocumentPtr reopened(const Files& files, const Trials& trials, std::size_t index = 0) {
    auto overlay = std::make_shared<File::Overlay>();
    for (const EncodedFile& file : files) {
        std::optional<std::string>& bytes = (*overlay)[file.file.identity()];
        if (file.fate != EncodedFile::Fate::removed) bytes = file.bytes;
    }
    return require(Loader(trials.load).open(files[index].file.seen_through(overlay)));
}

void insist_read_back(const Document& document, const Trials& trials) {
    const Files files = require(document.encode());
    const DocumentPtr again = reopened(files, trials);
    insist_same(document.records().at({}), again->records().at({}));
    const std::vector<std::string> shown = shown_in(document.map());
    const std::vector<std::string> read = shown_in(std::as_const(*again).map());
    for (std::size_t i = 0; i < std::min(shown.size(), read.size()); ++i)
        if (shown[i] != read[i])
            insist(false, fmt::format("the map shows {}, but the file gives {}", shown[i], read[i]));
    insist(shown.size() == read.size(), "the map shows more or less than the file gives");
    for (std::size_t i = 1; i < files.size(); ++i)
        if (const Record* other = document.records().find({files[i].file.identity()}))
            insist_same(*other, reopened(files, trials, i)->records().at({}));
}

void insist_as_read(const Document& document) {
    for (const EncodedFile& file : require(document.encode()))
        insist(file.file.seen_through(nullptr).read() == file.bytes, file.file.display() + " has other bytes");
}

/// One version of a file, as a merge gets it.
struct Version {
    DocumentPtr document;

    const Record& records() const { return document->records().at({}); }
};

Version edited(const File& file, const Trials& trials, RandomEditor editor, std::string& edits) {
    const DocumentPtr document = require(Loader(trials.load).open(file));
    History history(document->map());
    Edit edit = history.begin("Edits");
    for (int i = 0; i < trials.edits; ++i) edits += editor.edit(edit) + "; ";
    edit.commit();
    return {reopened(require(document->encode()), trials)};
}

struct Outcome {
    DocumentPtr document;
    std::size_t clashes = 0;
};

Outcome merged(const Version& base, const Version& ours, const Version& theirs, Side favoured, const Trials& trials) {
    const MergedRecords result =
        require(merge_records(*ours.document, base.records(), ours.records(), theirs.records(),
                              [=](const Clash& /*clash*/, std::size_t /*index*/) { return favoured; }));
    Files files = require(ours.document->encode_records(result.draft));
    return {require(Loader(trials.load).open(ours.document->file(), files.front().bytes)), result.clashes.size()};
}

/// All that a file says, as counted statements that depend neither on order nor on the ids of new records.
using Facts = std::map<std::string, int>;

void add_facts(const std::string& path, const Value& value, Facts& facts) {
    if (const auto* list = value.get<List>())
        for (const Value& item : *list) add_facts(path + "/", item, facts);
    else if (const auto* group = value.get<Properties>())
        for (const Property& member : *group) add_facts(path + "/" + member.name, member.value, facts);
    else
        for (const std::string text = spelled(value); const std::string_view line : split(text, '\n'))
            ++facts[fmt::format("{}={}", path, line)];
}

void add_facts(const Schema& schema, const std::string& path, const Record& record, const Record* base, Facts& facts) {
    const Kind& kind = record.kind();
    for (const Property& field : record.fields())
        if (field.name != kind.key && !names_include(kind.counters, field.name) &&
            !names_include(kind.view_state, field.name))
            add_facts(path + "." + field.name, !base && field.type == "object" ? Value() : field.value, facts);
    record.cells().for_each([&](Cell cell, std::uint32_t number) {
        if (!base || base->cells().at(cell) != number)
            if (!base || schema.essence(record, number) != schema.essence(record, base->cells().at(cell)))
                ++facts[fmt::format("{}@{},{}={}", path, cell.x, cell.y, schema.essence(record, number))];
    });
    for (const Record& child : record.children()) {
        const Record* old = base ? base->child(child.kind(), child.key()) : nullptr;
        const bool is_known = old && !child.is_anonymous();
        add_facts(schema, fmt::format("{}/{}:{}", path, child.kind().name, is_known ? child.key() : "*"), child, old,
                  facts);
    }
}

Facts facts_of(const Document& document, const Record& base) {
    Facts facts;
    add_facts(document, "", document.records().at({}), &base, facts);
    return facts;
}

void insist_gains_kept(const Facts& base, const Facts& side, const Facts& result) {
    for (const auto& [fact, count] : side)
        if (!base.contains(fact)) insist(result.contains(fact), "vanished: " + fact);
}

/// `work` notes each edit that it makes.
template <class Work>
auto with_edits_told(const File& file, Work work) {
    std::string edits;
    auto result = attempt([&] { return work(edits); });
    if (!result) result.error().remedy = file.display() + ", after: " + edits;
    return result;
}

}  // namespace

}  // namespace laws

Result<std::uint64_t> try_edits(const File& file, const Trials& trials, const Dice& dice) {
    using namespace laws;
    return with_edits_told(file, [&](std::string& edits) {
        const DocumentPtr document = require(Loader(trials.load).open(file));
        History history(document->map());
        RandomEditor editor(dice, false);
        for (int i = 0; i < trials.edits; ++i) {
            Edit edit = history.begin("Random");
            edits += editor.edit(edit) + "; ";
            edit.commit();
            insist_read_back(*document, trials);
        }
        const std::uint64_t steps = history.revision();
        const std::string last = require(document->encode()).front().bytes;
        edits += "undo all";
        while (history.can_undo()) insist(history.undo(), "a step cannot be undone");
        insist_as_read(*document);
        insist_read_back(*document, trials);
        while (history.can_redo()) insist(history.redo(), "a step cannot be redone");
        insist(require(document->encode()).front().bytes == last, "redoing gives other bytes");
        return steps;
    });
}

Result<> try_one_sided_merge(const File& file, const Trials& trials, const Dice& dice) {
    using namespace laws;
    return with_edits_told(file, [&](std::string& edits) {
        const Version base{require(Loader(trials.load).open(file))};
        const Version any = edited(file, trials, {dice, false}, edits);
        for (const bool is_ours : {true, false}) {
            const laws::Outcome same = merged(base, is_ours ? any : base, is_ours ? base : any, Side::ours, trials);
            insist(same.clashes == 0, "a side clashes with one that is unchanged");
            insist_same(any.records(), same.document->records().at({}));
        }
    });
}

Result<> try_merge(const File& file, const Trials& trials, const Dice& our_dice, const Dice& their_dice) {
    using namespace laws;
    return with_edits_told(file, [&](std::string& edits) {
        const Version base{require(Loader(trials.load).open(file))};
        const Version ours = edited(file, trials, {our_dice, true}, edits);
        const Version theirs = edited(file, trials, {their_dice, true}, edits += "\nand theirs: ");
        const auto facts = [&](const DocumentPtr& document) { return facts_of(*document, base.records()); };
        const laws::Outcome for_ours = merged(base, ours, theirs, Side::ours, trials);
        const Facts old = facts(base.document);
        const Facts result = facts(for_ours.document);
        insist_gains_kept(old, facts(ours.document), result);
        insist_gains_kept(old, facts(theirs.document),
                          facts(merged(base, ours, theirs, Side::theirs, trials).document));
        if (for_ours.clashes > 0) return;
        const Facts swapped = facts(merged(base, theirs, ours, Side::ours, trials).document);
        for (const auto& [fact, count] : result)
            insist(swapped.contains(fact) && swapped.at(fact) == count, "the order of the sides matters to " + fact);
        insist(swapped.size() == result.size(), "the order of the sides matters");
    });
}

Result<> try_any_merge(const File& file, const Trials& trials, const Dice& our_dice, const Dice& their_dice) {
    using namespace laws;
    return with_edits_told(file, [&](std::string& edits) {
        const Version base{require(Loader(trials.load).open(file))};
        const Version ours = edited(file, trials, {our_dice, false}, edits);
        const Version theirs = edited(file, trials, {their_dice, false}, edits += "\nand theirs: ");
        insist(merged(base, ours, theirs, Side::ours, trials).clashes ==
                   merged(base, ours, theirs, Side::theirs, trials).clashes,
               "the side that is favoured changes what clashes");
    });
}

}  // namespace tw::test
