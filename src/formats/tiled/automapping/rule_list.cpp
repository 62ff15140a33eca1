#include "rule_list.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/digest.hpp>
#include <tilewright/core/limits.hpp>

#include "../map_reader.hpp"
#include "../record_reader.hpp"
#include "../references.hpp"

namespace tw::tiled::automap {

namespace {

/// Whether the part of a filter at its start, such as `a`, `?` or `[a-c]`, fits; it is then taken off.
bool take_fitting(std::u32string_view& filter, char32_t c) {
    const std::size_t close = filter.starts_with(U'[') ? filter.find(U']', 2) : std::u32string_view::npos;
    if (close == std::u32string_view::npos) {
        const char32_t wanted = filter.front();
        filter.remove_prefix(1);
        return wanted == U'?' || wanted == c;
    }
    const bool negated = filter[1] == U'!';
    bool found = false;
    for (std::size_t i = negated ? 2 : 1; i < close; ++i) {
        const char32_t first = filter[i];
        if (i + 2 < close && filter[i + 1] == U'-') i += 2;
        found = found || (c >= first && c <= filter[i]);
    }
    filter.remove_prefix(close + 1);
    return found != negated;
}

bool fits_filter(std::u32string_view name, std::u32string_view filter) {
    // Only the last star ever needs to take more.
    std::optional<std::pair<std::u32string_view, std::u32string_view>> after_star;
    while (!name.empty() || !filter.empty()) {
        if (filter.starts_with(U'*')) {
            filter.remove_prefix(1);
            after_star = {name, filter};
        } else if (!name.empty() && !filter.empty() && take_fitting(filter, name.front())) {
            name.remove_prefix(1);
        } else if (after_star && !after_star->first.empty()) {
            after_star->first.remove_prefix(1);
            std::tie(name, filter) = *after_star;
        } else {
            return false;
        }
    }
    return true;
}

RuleMapPtr load_rule_map(const File& file, Loader& loader) {
    std::string bytes = require(file.read());
    // The rules may be edited while a map that uses them is open.
    RuleMapPtr rules = loader.shared<RuleMap>(fmt::format("{} {}", digest_of(bytes).crc, file.identity()), [&] {
        const MapSource source = read_map(std::make_shared<const SourceFile>(file, std::move(bytes)), loader);
        for (const Finding& finding : source.findings)
            if (finding.severity == Severity::error) throw Refusal(finding);
        std::vector<Place> places;
        places.reserve(source.layers.size());
        for (const Element& layer : source.layers) places.push_back(layer.place());
        RuleMap read = read_rule_map(file, source.map, places);
        read.findings.append_range(source.findings);
        read.records = read_records(*source.source, {.project = [&] { return find_project(file.parent(), loader); }});
        return read;
    });
    for (const Finding& finding : rules->findings)
        if (finding.severity == Severity::error) throw Refusal(finding);
    return rules;
}

class ListReader {
public:
    explicit ListReader(const File& map) : map_(&map), map_name_(to_utf32(fold_case(map.name()))) {}

    std::vector<File> rule_maps(const File& rules) {
        add(rules, true, {});
        if (names_the_map_) files_.clear();
        return std::move(files_);
    }

private:
    void add(const File& file, bool is_meant, const Place& place) {
        if (++entries_ > limits::layers)
            refuse("too-large", place, fmt::format("the rules list more than {} files", limits::layers));
        if (file.extension() == ".txt")
            add_list(file, is_meant, place);
        else if (same_name(file.name(), map_->name()) && same_file(file, *map_))
            names_the_map_ = true;
        else if (is_meant)
            files_.push_back(file);
    }

    void add_list(const File& list, bool is_meant, const Place& named_at) {
        const auto is_this = [&](const File& open) { return same_file(open, list); };
        if (open_lists_.size() >= limits::nesting || std::ranges::any_of(open_lists_, is_this))
            refuse("bad-rule-list", named_at, fmt::format("the list \"{}\" includes itself", list.name()));
        open_lists_.push_back(list);
        const Text text = require(list.read_text());
        for (Place place{list.display()}; const std::string_view whole : split_lines(text.utf8)) {
            ++place.line;
            const std::string_view line = trim(whole);
            if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
            if (line.starts_with('[') && line.ends_with(']')) {
                is_meant = fits_filter(map_name_, to_utf32(fold_case(line.substr(1, line.size() - 2))));
                continue;
            }
            const std::optional<File> file = list.parent().find(line);
            if (!file || file->is_folder())
                refuse("missing-file", place, fmt::format("the rule file \"{}\" is missing", line),
                       "Paths count from the list that holds them.");
            add(*file, is_meant, place);
        }
        open_lists_.pop_back();
    }

    const File* map_;
    std::u32string map_name_;
    std::vector<File> open_lists_;
    std::vector<File> files_;
    int entries_ = 0;
    bool names_the_map_ = false;
};

}  // namespace

std::optional<File> find_rules(const File& map, Loader& loader) {
    if (std::optional<File> beside = map.parent().find("rules.txt")) return beside;
    const ProjectPtr project = find_project(map.parent(), loader);
    if (!project || project->rules_path.empty()) return std::nullopt;
    std::optional<File> named = project->file.parent().find(project->rules_path);
    if (!named) throw Refusal(missing_file({project->file.display()}, "rule file", project->rules_path));
    return named;
}

std::vector<RuleMapPtr> load_rules(const File& rules, const File& map, Loader& loader) {
    std::vector<RuleMapPtr> loaded;
    for (const File& file : ListReader(map).rule_maps(rules)) loaded.push_back(load_rule_map(file, loader));
    return loaded;
}

}  // namespace tw::tiled::automap
