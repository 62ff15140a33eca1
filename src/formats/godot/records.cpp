#include "records.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "../text/splice.hpp"

namespace tw::godot {

namespace {

constexpr Kind tileset_kind{.name = "tileset", .part = Part::tileset};
constexpr Kind external_kind{.name = "ext_resource", .key = "id", .roles = {.type = "type"}};
constexpr Kind inner_kind{.name = "sub_resource", .key = "id", .roles = {.type = "type"}};
constexpr Kind main_kind{.name = "resource", .is_single = true};
constexpr Kind tile_kind{.name = "tile", .part = Part::tile, .key = "at", .is_ordered = false};
constexpr std::array section_kinds{&external_kind, &inner_kind, &main_kind};

/// It follows from the number of sections.
constexpr std::string_view load_steps = "load_steps";

/// A value may run over several lines. How they end is no part of it, nor, outside a string, how they are indented.
std::string plain_value(std::string_view value) {
    std::vector<std::string_view> lines = split_lines(value);
    if (!value.starts_with('"')) std::ranges::transform(lines, lines.begin(), trim);
    return fmt::to_string(fmt::join(lines, "\n"));
}

Value attribute_value(std::string_view value) {
    const std::optional<std::int64_t> number = parse_number<std::int64_t>(value);
    return number ? Value(*number) : Value(unquoted(value));
}

/// The `3:1` of `3:1/0/terrain`; empty for a key that is no tile's.
std::string_view tile_of(std::string_view key) {
    const std::string_view tile = key.substr(0, key.find('/'));
    return tile.size() + 1 < key.size() && parse_pair<Point>(tile, ':') ? tile : std::string_view{};
}

Record section_record(const Kind& kind, const Section& section) {
    Record record(kind);
    for (const Entry& attribute : section.attributes)
        if (attribute.key != load_steps) record.set(attribute.key, attribute_value(attribute.value));
    std::vector<Record> tiles;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const auto& [key, value] : section.entries) {
        const std::string_view tile = tile_of(key);
        if (tile.empty()) {
            // In quotes it is the same key to Godot, and is told from the attribute here.
            const bool is_taken = &kind == &inner_kind && (key == "type" || key == "id");
            record.set(is_taken ? string_literal(key) : std::string(key), plain_value(value));
            continue;
        }
        const auto [place, is_new] = places.try_emplace(tile, tiles.size());
        if (is_new) tiles.emplace_back(tile_kind, Properties{{"at", tile}});
        tiles[place->second].set(key.substr(tile.size() + 1), plain_value(value));
    }
    for (Record& tile : tiles) record.append(std::move(tile));
    return record;
}

bool is_attribute(const Record& record, std::string_view name) {
    const Kind* kind = &record.kind();
    return kind == &tileset_kind || kind == &external_kind || (kind == &inner_kind && (name == "type" || name == "id"));
}

/// Keys and their values as they are written.
using Pairs = std::vector<std::pair<std::string, std::string>>;

Pairs attributes_of(const Record& record) {
    Pairs pairs;
    for (const auto& [name, value, type] : record.fields())
        if (is_attribute(record, name))
            pairs.emplace_back(name, value.get<std::string>() ? string_literal(spelled(value)) : spelled(value));
    return pairs;
}

Pairs entries_of(const Record& record) {
    Pairs pairs;
    for (const Property& field : record.fields())
        if (!is_attribute(record, field.name)) pairs.emplace_back(field.name, spelled(field.value));
    for (const Record& tile : record.children())
        for (const Property& field : tile.fields())
            if (&tile.kind() == &tile_kind && field.name != "at")
                pairs.emplace_back(fmt::format("{}/{}", tile.text("at"), field.name), spelled(field.value));
    return pairs;
}

void require_value(const std::string& key, std::string_view value) {
    const auto is_call = [&] { return value.contains('(') && value.ends_with(')'); };
    const bool is_word = names_include("true false null inf inf_neg nan", value) || parse_number<double>(value);
    if (value.empty() || trim(value) != value ||
        (!is_word && !is_call() && !std::string_view("\"]}").contains(value.back())))
        refuse("cannot-save", {}, fmt::format("{} takes a value as Godot writes it, not {}", key, value),
               R"(For example 3, true, "text" or Vector2i(16, 16).)");
}

class Writer {
public:
    explicit Writer(const Resource& resource) : resource_(&resource), splicer_(resource.text().utf8) {}

    std::string run(const Revision& revision) {
        const std::vector<Section>& sections = resource_->sections();
        const auto count = [](const Record& root) { return std::ssize(root.children()); };
        for (const Entry& attribute : sections.front().attributes)
            if (const int steps = attribute.integer().value_or(0); attribute.key == load_steps && steps > 0)
                splicer_.replace(span_of(attribute.value),
                                 std::to_string(steps + count(*revision.after) - count(*revision.before)));
        revise(sections.front(), *revision.before, *revision.after);
        for (const Revision& child : revision.children)
            if (child.is_changed && child.before && child.after)
                revise(sections[child.before->origin()], *child.before, *child.after);
        if (!revision.is_rearranged()) return splicer_.result();

        std::string text = splicer_.take({0, block_of(0).end});
        const std::string line_end(splicer_.line_end());
        for (const Revision& child : revision.children) {
            if (!child.after) continue;
            if (!text.ends_with(line_end)) text += line_end;
            text += child.before ? splicer_.take(block_of(child.before->origin())) : new_section(*child.after);
        }
        return text;
    }

private:
    TextSpan span_of(std::string_view part) const {
        const auto begin = static_cast<std::size_t>(part.data() - splicer_.source().data());
        return {begin, begin + part.size()};
    }
    std::size_t end_of_line(std::size_t offset) const {
        return std::min(splicer_.source().find_first_of("\r\n", offset), splicer_.source().size());
    }
    /// From its bracket to that of the next.
    TextSpan block_of(std::size_t index) const {
        const std::vector<Section>& sections = resource_->sections();
        const auto start = [&](std::size_t i) { return span_of(sections[i].tag).begin - 1; };
        return {start(index), index + 1 < sections.size() ? start(index + 1) : splicer_.source().size()};
    }

    std::string line(const std::string& key, const std::string& value) const {
        require_value(key, value);
        return fmt::format("{}{} = {}", splicer_.line_end(), key, fmt::join(split_lines(value), splicer_.line_end()));
    }

    std::string new_section(const Record& record) const {
        std::string text = fmt::format("[{}", record.kind().name);
        for (const auto& [key, value] : attributes_of(record)) text += fmt::format(" {}={}", key, value);
        text += ']';
        for (const auto& [key, value] : entries_of(record)) text += line(key, value);
        return fmt::format("{0}{1}{1}", text, splicer_.line_end());
    }

    /// Changes and removes what is there, and gives what is to be added.
    Pairs revise_present(const std::vector<Entry>& present, const Pairs& before, Pairs after, bool are_lines) {
        const std::map<std::string, std::string> old(before.begin(), before.end());
        const std::map<std::string, std::string> now(after.begin(), after.end());
        for (const auto& [written, value] : present) {
            const std::string key = old.contains(std::string(written)) ? std::string(written) : string_literal(written);
            if (!old.contains(key)) continue;
            const std::size_t start = span_of(written).begin;
            if (const auto kept = now.find(key); kept == now.end()) {
                splicer_.erase({start - splicer_.space_before(start).size(), span_of(value).end});
            } else if (kept->second != old.at(key)) {
                if (are_lines) require_value(key, kept->second);
                splicer_.replace(span_of(value),
                                 fmt::to_string(fmt::join(split_lines(kept->second), splicer_.line_end())));
            }
        }
        std::erase_if(after, [&](const auto& pair) { return old.contains(pair.first); });
        return after;
    }

    void revise(const Section& section, const Record& before, const Record& after) {
        const std::size_t header_end =
            span_of(section.attributes.empty() ? section.tag : section.attributes.back().value).end;
        for (const auto& [key, value] :
             revise_present(section.attributes, attributes_of(before), attributes_of(after), false))
            splicer_.insert(header_end, fmt::format(" {}={}", key, value));

        // Godot carries out the lines in order: settings come before the tiles and sources that need them.
        const auto is_content = [](std::string_view key) {
            return !tile_of(key).empty() || key.starts_with("sources/");
        };
        std::size_t settings_end = end_of_line(header_end);
        std::size_t end = settings_end;
        std::unordered_map<std::string_view, std::size_t> tile_ends;
        for (const Entry& entry : section.entries) {
            const bool extends_settings = end == settings_end && !is_content(entry.key);
            tile_ends[tile_of(entry.key)] = end = end_of_line(span_of(entry.value).end);
            if (extends_settings) settings_end = end;
        }
        Pairs added = revise_present(section.entries, entries_of(before), entries_of(after), true);
        std::ranges::stable_partition(added, [&](const auto& pair) { return !is_content(pair.first); });
        for (const auto& [key, value] : added) {
            const auto tile = tile_of(key).empty() ? tile_ends.end() : tile_ends.find(tile_of(key));
            splicer_.insert(!is_content(key)          ? settings_end
                            : tile == tile_ends.end() ? end
                                                      : tile->second,
                            line(key, value));
        }
    }

    const Resource* resource_;
    Splicer splicer_;
};

}  // namespace

Record to_records(const Resource& resource) {
    const std::vector<Section>& sections = resource.sections();
    Record root = section_record(tileset_kind, sections.front());
    for (std::size_t i = 1; i < sections.size(); ++i) {
        const auto kind =
            std::ranges::find(section_kinds, sections[i].tag, [](const Kind* known) { return known->name; });
        if (kind == section_kinds.end())
            refuse("bad-resource", resource.place(sections[i].tag),
                   fmt::format("a resource has no section [{}]", sections[i].tag));
        root.append(section_record(**kind, sections[i]).set_origin(i));
    }
    return root;
}

std::string revised_text(const Resource& resource, const Revision& revision) {
    if (!revision.is_changed) return resource.text().utf8;
    std::string text = Writer(resource).run(revision);
    // A value could close its own quotes and go on as further lines.
    const Result<Record> again = attempt([&] { return to_records(Resource(text, {})); });
    if (!again || pair_by_key(*revision.after, *again).matters())
        refuse("cannot-save", {}, "Godot would not read a value as it was given", "Check its quotes and brackets.");
    return text;
}

}  // namespace tw::godot
