// A Godot 4 TileSet is read only so far that it can be checked and compared.
#include "../format.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "checks.hpp"

namespace tw::godot {

namespace {

/// A value may run over several lines. How they end is no part of it, nor, outside a string, how they are indented.
std::string plain_value(std::string_view value) {
    std::vector<std::string_view> lines = split_lines(value);
    if (!value.starts_with('"')) std::ranges::transform(lines, lines.begin(), trim);
    return unquoted(fmt::to_string(fmt::join(lines, "\n")));
}

class TileSetDocument final : public Document {
public:
    TileSetDocument(const File& file, std::string bytes, Loader& loader)
        : Document(file, false), resource_(std::move(bytes), file.display()) {
        for (Finding& finding : check_references(resource_, file, loader)) report(std::move(finding));
    }

    std::string kind() const override { return "Godot tileset"; }
    Findings check() const override { return check_terrains(resource_); }

    Value contents() const override {
        Properties sections;
        for (const Section& section : resource_.sections()) {
            Properties keys;
            for (const auto* entries : {&section.attributes, &section.entries})
                for (const Entry& entry : *entries) keys.push_back({unquoted(entry.key), plain_value(entry.value)});
            const std::string id = section.attribute("id");
            sections.push_back({std::string(section.tag) + (id.empty() ? "" : " " + id), std::move(keys)});
        }
        return sections;
    }

private:
    Resource resource_;
};

Recognised recognise(const Probe& probe) {
    const std::string_view header = trim(probe.start.substr(0, probe.start.find(']')));
    const auto says = [&](std::string_view words) { return header.contains(words); };
    // Godot 3's tilesets are quite different, and have format 2.
    const bool is_tileset = says("[gd_resource") && says("\"TileSet\"") && !says("format=2");
    return probe.extension == ".tres" && is_tileset ? Recognised::companion : Recognised::no;
}

DocumentPtr open(const File& file, std::string bytes, Loader& loader) {
    return std::make_unique<TileSetDocument>(file, std::move(bytes), loader);
}

}  // namespace

}  // namespace tw::godot

tw::Format tw::godot_format() { return {godot::recognise, godot::open}; }
