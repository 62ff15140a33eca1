#include "element.hpp"

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::tiled {

bool Element::has(const char* name) const {
    if (file_) return *node_.attribute(name).value() != '\0';
    const Json value = json_[name];
    return value && !(value.is_string() && value.string().empty());
}

std::string_view Element::text(const char* name) const {
    if (file_) return node_.attribute(name).value();
    const Json value = json_[name];
    return value.is_number() || value.kind() == Json::Kind::boolean ? value.source() : value.string_or();
}

std::optional<double> Element::any_number(const char* name) const {
    if (!file_) {
        const Json stored = json_[name];
        if (stored.is_number()) return stored.number();
        if (!stored) return std::nullopt;
    }
    const std::string_view written = text(name);
    if (written.empty()) return std::nullopt;
    const std::optional<double> value = parse_number<double>(written);
    if (!value) refuse_value(name, written.contains(',') ? "a number with a decimal point" : "a number");
    return value;
}

double Element::number(const char* name, double fallback) const {
    const double value = any_number(name).value_or(fallback);
    if (std::abs(value) > limits::pixel_coordinate)
        refuse_value(name, fmt::format("from -{0} to {0}", limits::pixel_coordinate));
    return value;
}

std::int64_t Element::whole(const char* name, std::int64_t fallback, std::int64_t least, std::int64_t most) const {
    const std::optional<double> value = any_number(name);
    if (!value && (fallback < least || fallback > most))
        refuse("bad-value", place(), fmt::format("\"{}\" is missing", name));
    if (!value) return fallback;
    if (*value != std::floor(*value) || *value < static_cast<double>(least) || *value > static_cast<double>(most))
        refuse_value(name, fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::int64_t>(*value);
}

std::uint32_t Element::gid(const char* name) const {
    return static_cast<std::uint32_t>(whole(name, 0, 0, std::numeric_limits<std::uint32_t>::max()));
}

bool Element::flag(const char* name, bool fallback) const {
    const std::string_view word = trim(text(name));
    if (word.empty()) return fallback;
    if (word == "0" || same_name(word, "false")) return false;
    if (word != "1" && !same_name(word, "true")) refuse_value(name, "0 or 1");
    return true;
}

std::optional<Color> Element::color(const char* name) const { return parse_color(text(name), AlphaPlace::first); }

Element Element::child(const char* name) const {
    return file_ ? Element(*file_, node_.child(name)) : Element(json_[name]);
}

std::vector<Element> Element::list(const ListName& name) const {
    if (!name.item) return layers();
    std::vector<Element> items;
    if (!file_ && name.is_single) return json_[name.json] ? std::vector{child(name.json)} : items;
    if (!file_) {
        for (const Json item : json_[name.json]) items.emplace_back(item);
        return items;
    }
    const auto gather = [&](pugi::xml_node parent) {
        for (const pugi::xml_node item : parent.children(name.item)) items.emplace_back(*file_, item);
    };
    if (name.wrapper)
        for (const pugi::xml_node wrapper : node_.children(name.wrapper)) gather(wrapper);
    else
        gather(node_);
    return items;
}

std::vector<Element> Element::layers() const {
    std::vector<Element> items;
    for (const Json item : json_["layers"]) items.emplace_back(item);
    for (const pugi::xml_node item : node_.children())
        if (const Element layer(*file_, item); layer.layer_kind()) items.push_back(layer);
    return items;
}

std::optional<LayerKind> Element::layer_kind() const {
    if (!file_) return choice("type", json_layer_kinds);
    for (const auto& [name, kind] : xml_layer_kinds)
        if (name == node_.name()) return kind;
    return std::nullopt;
}

std::string Element::content() const {
    std::string all;
    for (const pugi::xml_node part : node_.children()) all += part.value();
    return all;
}

void Element::refuse_value(const char* name, std::string_view wanted) const {
    if (!file_) json_[name].refuse_as_not(wanted);
    refuse("bad-value", place(), fmt::format(R"("{}" should be {}, not "{}")", name, wanted, text(name).substr(0, 40)));
}

SourceFile::SourceFile(File file, std::string bytes) : file_(std::move(file)) {
    // Skips a byte order mark, and the zero bytes of UTF-16.
    const std::size_t first = bytes.find_first_of("<{");
    if (first != std::string::npos && bytes[first] == '{')
        json_.emplace(std::move(bytes), file_.display());
    else
        xml_.emplace(std::move(bytes), file_.display(), pugi::parse_default | pugi::parse_ws_pcdata_single);
}

std::string SourceFile::encode(const Splicer& changes) const {
    return xml_ ? xml_->encode(changes) : encode_text({changes.result(), text().encoding});
}

std::string_view SourceFile::subject() const {
    if (xml_) return xml_->root().name();
    const Json root = json_->root();
    if (!root.is_object()) return {};
    if (root["type"].is_string()) return root["type"].string();
    // Old files do not say what they are.
    if (root["layers"]) return "map";
    if (root["maps"] || root["patterns"]) return "world";
    return root["tilewidth"] ? "tileset" : "";
}

Element SourceFile::root_of(std::string_view wanted) const {
    if (subject() != wanted)
        refuse(
            "not-a-map", root().place(),
            fmt::format("this file is not a Tiled {}{}", wanted,
                        subject().empty() ? "" : fmt::format(": its {} is \"{}\"", xml_ ? "root" : "type", subject())));
    return root();
}

}  // namespace tw::tiled
