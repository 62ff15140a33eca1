#include "file_paths.hpp"

#include "../text/json_splice.hpp"
#include "../text/xml_splice.hpp"

namespace tw::tiled {

namespace {

class PathChanger final : pugi::xml_tree_walker {
public:
    PathChanger(Splicer& splicer, const PathChange& change) : splicer_(&splicer), change_(&change) {}

    void change_xml(pugi::xml_node root) { root.traverse(*this); }

    void change_json(Json part) {
        if (part.is_array())
            for (const Json item : part) change_json(item);
        if (!part.is_object()) return;
        const bool is_property = !part["value"].is_missing();
        for (const Json member : part) {
            const std::string_view name = member.key();
            if (name == "data" || name.ends_with("propertytypes")) continue;
            if (is_property) {
                if (name == "value" && part["type"].source() == R"("file")") change_string(member);
                if (name == "value" && member.is_array()) change_json(member);
            } else if (name == "properties" && member.is_object()) {
                change_old_properties(member, part["propertytypes"]);
            } else if (name == "tileproperties") {
                for (const Json tile : member) change_old_properties(tile, part["tilepropertytypes"][tile.key()]);
            } else if (!member.is_string()) {
                change_json(member);
            } else if (name == "source" || name == "image" || name == "template" || name == "target" ||
                       name == "fileName") {
                change_string(member);
            }
        }
    }

private:
    bool for_each(pugi::xml_node& node) override {
        const std::string_view tag = node.name();
        if (tag == "tileset" || tag == "image") change_attribute(node, "source");
        if (tag == "object") change_attribute(node, "template");
        if (tag == "export") change_attribute(node, "target");
        if (node.attribute("type").value() == std::string_view("file")) change_attribute(node, "value");
        return true;
    }

    void change_attribute(pugi::xml_node node, const char* name) {
        const std::string_view path = node.attribute(name).value();
        if (const std::string changed = (*change_)(path); changed != path)
            set_attribute(*splicer_, node, name, changed);
    }

    /// Before 1.2, the types were in an object of their own.
    void change_old_properties(Json values, Json types) {
        for (const Json value : values)
            if (types[value.key()].source() == R"("file")") change_string(value);
    }

    void change_string(Json path) {
        if (!path.is_string()) return;
        if (const std::string changed = (*change_)(path.string()); changed != path.string())
            splicer_->replace(path.span(), json_string(changed));
    }

    Splicer* splicer_;
    const PathChange* change_;
};

}  // namespace

std::string with_paths_changed(const SourceFile& source, const PathChange& change) {
    Splicer splicer(source.text().utf8);
    PathChanger changer(splicer, change);
    if (const Element root = source.root(); root.is_xml())
        changer.change_xml(root.xml());
    else
        changer.change_json(root.json());
    return source.encode(splicer);
}

}  // namespace tw::tiled
