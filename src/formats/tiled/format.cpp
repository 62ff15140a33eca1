#include "../format.hpp"

#include <algorithm>

#include "../text/xml.hpp"
#include "documents.hpp"

namespace tw::tiled {

namespace {

/// Tiled sorts the members of its JSON by name, so those that would settle the matter often lie beyond the probe.
Recognised recognise_json(std::string_view start) {
    const auto any_of = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return start.contains(word); });
    };
    if (!trim(start).starts_with('{') || any_of({"\"ogmoVersion\""})) return Recognised::no;
    if (any_of({R"("type":"map")"}) && any_of({"\"tilewidth\""})) return Recognised::map;
    if (any_of({"\"layers\""}) && any_of({"\"height\"", "\"tilewidth\""}) &&
        any_of({"\"infinite\"", "\"orientation\"", "\"data\"", "\"objects\"", "\"imagelayer\""}))
        return Recognised::map;
    if (any_of({"\"tilesets\""}) && any_of({"\"orientation\""}) && any_of({"\"tilewidth\""})) return Recognised::map;
    const bool tileset =
        any_of({"\"tileheight\"", "\"tilecount\"", "\"imageheight\""}) && any_of({"\"margin\"", "\"tilewidth\""});
    const bool object_template = any_of({"\"object\""}) && any_of({"\"template\""}) && any_of({"\"rotation\""});
    return tileset || object_template ? Recognised::companion : Recognised::no;
}

Recognised recognise_tiled(const Probe& probe) {
    const std::string& extension = probe.extension;
    if (extension == ".tmx" || extension == ".tmj") return Recognised::map;
    if (extension == ".tsj" || extension == ".tx" || extension == ".tj") return Recognised::companion;
    const std::string_view start = trim(probe.start);
    // Robot simulators and TypeScript use these two extensions as well.
    if (extension == ".world") return start.starts_with('<') ? Recognised::no : Recognised::map;
    const std::string_view root = root_name(start);
    if (extension == ".tsx" && (root == "tileset" || start.starts_with("<?xml"))) return Recognised::companion;
    if (root.empty()) return recognise_json(start);
    if (!start.contains("tilewidth")) return Recognised::no;
    return root == "map" ? Recognised::map : root == "tileset" ? Recognised::companion : Recognised::no;
}

}  // namespace

}  // namespace tw::tiled

namespace tw {

Format tiled_format() { return {tiled::recognise_tiled, tiled::open_tiled}; }

}  // namespace tw
