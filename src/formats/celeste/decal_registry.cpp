#include "decal_registry.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "../text/xml.hpp"

namespace tw::celeste {

namespace {

constexpr std::size_t most_listed_frames = 1024;

/// "0,2-4,5*3" is 0, 2, 3, 4, 5, 5, 5. A range may run backward.
std::optional<std::vector<int>> parse_frames(std::string_view text) {
    std::vector<int> frames;
    for (const std::string_view item : split(text, ',')) {
        const std::size_t sign = item.find_first_of("-*");
        const auto first = parse_number<std::uint16_t>(item.substr(0, sign));
        const auto second = sign == std::string_view::npos ? first : parse_number<std::uint16_t>(item.substr(sign + 1));
        if (!first || !second) return std::nullopt;
        const bool repeats = item.contains('*');
        const int step = repeats ? 0 : *second < *first ? -1 : 1;
        const int count = repeats ? *second : std::abs(*second - *first) + 1;
        if (frames.size() + count > most_listed_frames) return std::nullopt;
        for (int i = 0; i < count; ++i) frames.push_back(*first + i * step);
    }
    return frames.empty() ? std::nullopt : std::optional(std::move(frames));
}

DecalSettings read_settings(const XmlFile& xml, pugi::xml_node decal, Findings& mistakes) {
    DecalSettings settings{.place = {xml.name(), xml.place(decal).line}};
    for (const pugi::xml_node property : decal.children()) {
        const std::string_view name = property.name();
        const auto number = [&](const char* key) { return parse_number<double>(property.attribute(key).value()); };
        const auto frames = [&](const char* key) {
            const char* text = property.attribute(key).as_string("0");
            auto listed = parse_frames(text);
            if (!listed)
                mistakes.push_back({Severity::warning,
                                    "bad-decal-registry",
                                    {xml.name(), xml.place(property).line},
                                    fmt::format(R"({}="{}" is no list of frames, so only frame 0 shows)", key, text),
                                    "Write numbers, ranges and repeats, such as 0,2-4,5*3."});
            return listed.value_or(std::vector{0});
        };
        if (name == "animation") {
            settings.frames = frames("frames");
        } else if (name == "scared") {
            settings.frames = frames("idleFrames");
            settings.frames_per_second = 10;
        } else if (name == "animationSpeed") {
            settings.frames_per_second = number("value").value_or(settings.frames_per_second);
        } else if (name == "scale") {
            settings.scale = {number("multiplyX").value_or(1), number("multiplyY").value_or(1)};
        } else if (name == "depth") {
            settings.depth = number("value");
        } else if (name == "coreSwap" || (name == "flagSwap" && property.attribute("flag"))) {
            settings.swapped_for = property.attribute(name == "coreSwap" ? "hotPath" : "offPath").value();
        }
    }
    return settings;
}

}  // namespace

DecalRegistry::DecalRegistry(std::string bytes, const std::string& name) {
    const XmlFile xml(std::move(bytes), name);
    const auto skipped = [&](pugi::xml_node node, std::string message) {
        mistakes_.push_back(
            {Severity::warning, "bad-decal-registry", {name, xml.place(node).line}, std::move(message)});
    };
    if (std::string_view(xml.root().name()) != "decals") {
        skipped(xml.root(), "the root element is not decals, so Everest skips this file");
        return;
    }
    for (const pugi::xml_node decal : xml.root().children()) {
        if (decal.type() != pugi::node_element) continue;
        if (const std::string path = fold_case(decal.attribute("path").value()); path.empty())
            skipped(decal, "this entry has no path, so it applies to nothing");
        else
            entries_.insert_or_assign(path, read_settings(xml, decal, mistakes_));
    }
}

const DecalSettings* DecalRegistry::find(const std::string& path) const {
    auto found = entries_.find(path);
    // Neither `*` nor a folder reaches into the folders below.
    const std::size_t name = path.rfind('/') + 1;
    for (std::size_t length = path.size(); found == entries_.end() && length-- > name;)
        found = entries_.find(path.substr(0, length) + '*');
    if (found == entries_.end()) found = entries_.find(path.substr(0, name));
    return found == entries_.end() ? nullptr : &found->second;
}

}  // namespace tw::celeste
