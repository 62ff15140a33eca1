#include "../format.hpp"

#include <tilewright/formats/celeste/map_tree.hpp>

#include "../text/xml.hpp"
#include "documents.hpp"
#include "manifest.hpp"

namespace tw::celeste {

namespace {

enum class FileKind { other, map, grid, rules, animations, manifest, decal_registry };

bool mentions(std::string_view text, std::string_view part) { return text.contains(part); }

FileKind kind_of(const File& file, std::string_view start, const LoadOptions& options) {
    const std::string extension = file.extension();
    if (start.starts_with(map_signature)) return FileKind::map;
    if (extension == ".bin") return mentions(fold_case(file.identity()), "/maps/") ? FileKind::map : FileKind::other;
    if (is_manifest_name(file.name())) return FileKind::manifest;
    if (extension == ".xml") {
        if (same_name(file.stem(), "DecalRegistry")) return FileKind::decal_registry;
        if (mentions(start, "<Tileset ")) return FileKind::rules;
        // A long comment may hide the first element, or even the root.
        const std::string_view root = root_name(start);
        const std::string name = fold_case(file.name());
        if (root != "Data" && !root.empty()) return FileKind::other;
        if (mentions(start, "<sprite ") || mentions(name, "animatedtiles")) return FileKind::animations;
        return mentions(name, "tiles") ? FileKind::rules : FileKind::other;
    }
    const bool is_plain = extension.empty() || extension == ".txt" || extension == ".grid";
    return options.rules && is_plain ? FileKind::grid : FileKind::other;
}

Recognised recognise(const Probe& probe) {
    const FileKind kind = kind_of(probe.file, probe.start, probe.options);
    if (kind == FileKind::other) return Recognised::no;
    return kind == FileKind::map || kind == FileKind::grid ? Recognised::map : Recognised::companion;
}

DocumentPtr open(const File& file, std::string bytes, Loader& loader) {
    if (bytes.starts_with(map_signature) || file.extension() == ".bin") return open_map(file, bytes, loader);
    if (is_manifest_name(file.name())) return open_manifest(file, std::move(bytes));
    if (same_name(file.name(), "DecalRegistry.xml")) return open_decal_registry(file, std::move(bytes));
    // Without rules it can only be a map that a text editor has damaged, which the map reader will say.
    if (file.extension() != ".xml")
        return loader.options().rules ? open_grid(file, std::move(bytes), loader) : open_map(file, bytes, loader);
    const Text text = require(decode_text(bytes, file.display()));
    return kind_of(file, text.utf8, loader.options()) == FileKind::animations
               ? open_animations(file, std::move(bytes), loader)
               : open_rules(file, std::move(bytes), loader);
}

}  // namespace

Depth depth_by_name(const File& rules) {
    const std::string name = fold_case(rules.stem());
    return mentions(name, "background") || mentions(name, "bg") ? Depth::background : Depth::foreground;
}

std::optional<File> animations_near(const File& rules, Assets& assets) {
    for (const File& sibling : rules.parent().children())
        if (sibling.extension() == ".xml" && sibling != rules && mentions(fold_case(sibling.name()), "animatedtiles"))
            return assets.admitted(sibling);
    return assets.file("Graphics/AnimatedTiles.xml");
}

void CelesteDocument::take_over(Assets& assets) {
    for (Finding& finding : assets.findings)
        if (!std::ranges::contains(findings(), finding)) report(std::move(finding));
    for (File& used : assets.used_files) depend_on(std::move(used));
}

}  // namespace tw::celeste

namespace tw {

Format celeste_format() {
    return {.recognise = celeste::recognise, .open = celeste::open, .blank = celeste::blank_map};
}

}  // namespace tw
