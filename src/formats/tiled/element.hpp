// TMX and Tiled's JSON say the same things in nearly the same words. An Element hides which of the two was read.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/file.hpp>

#include "../text/json.hpp"
#include "../text/xml.hpp"
#include "vocabulary.hpp"

namespace tw::tiled {

/// An XML element or a JSON object, or none. It lasts as long as its SourceFile. A value of the wrong kind is refused
/// with its place; one that is absent or empty gives the fallback.
class Element {
public:
    Element() = default;
    Element(const XmlFile& file, pugi::xml_node node) : file_(&file), node_(node) {}
    explicit Element(Json json) : json_(json) {}

    explicit operator bool() const { return node_ || json_; }
    bool is_xml() const { return file_ != nullptr; }
    Syntax syntax() const { return file_ ? Syntax::xml : Syntax::json; }
    /// Another element of the same XML file.
    Element beside(pugi::xml_node node) const { return {*file_, node}; }
    pugi::xml_node xml() const { return node_; }
    Json json() const { return json_; }
    Place place() const { return file_ ? file_->place(node_) : json_.place(); }
    /// Where it starts in its file's text, which tells it from every other element.
    std::size_t offset() const { return file_ ? node_.offset_debug() : json_.offset(); }

    bool has(const char* name) const;
    /// Also if it is empty.
    bool spells(const char* name) const { return node_.attribute(name) || !json_[name].is_missing(); }
    std::string_view text(const char* name) const;
    /// Within the pixel limit either way.
    double number(const char* name, double fallback = 0) const;
    std::int64_t whole(const char* name, std::int64_t fallback, std::int64_t least, std::int64_t most) const;
    int integer(const char* name, int fallback = 0, int least = std::numeric_limits<int>::min(),
                int most = std::numeric_limits<int>::max()) const {
        return static_cast<int>(whole(name, fallback, least, most));
    }
    std::uint32_t gid(const char* name) const;
    bool flag(const char* name, bool fallback = false) const;
    /// Nothing if it is not a colour: Tiled ignores those too.
    std::optional<Color> color(const char* name) const;
    /// `class`, or else `type`, as it was called before 1.9 and is again since 1.10.
    std::string_view class_name() const { return has("class") ? text("class") : text("type"); }

    /// One of the names in the table, or else the first, which is Tiled's default.
    template <class T, std::size_t N>
    T choice(const char* name, const Names<T, N>& names) const {
        const std::string_view word = trim(text(name));
        std::vector<std::string> known;
        for (const auto& [spelling, value] : names)
            if (word.empty() || spelling == word) return value;
        for (const auto& entry : names) known.emplace_back(entry.first);
        refuse_value(name, "one of " + listed(known, N));
    }

    Element child(const char* name) const;
    std::vector<Element> list(const ListName& name) const;
    /// The layers of a map or a group, lowest first.
    std::vector<Element> layers() const;
    /// Nothing for what is not a layer.
    std::optional<LayerKind> layer_kind() const;
    /// All the text directly inside an XML element.
    std::string content() const;

    [[noreturn]] void refuse_value(const char* name, std::string_view wanted) const;

private:
    std::optional<double> any_number(const char* name) const;

    const XmlFile* file_ = nullptr;
    pugi::xml_node node_;
    Json json_;
};

/// A parsed file of either syntax, which is told from its first character.
class SourceFile {
public:
    SourceFile(File file, std::string bytes);

    const File& file() const { return file_; }
    const Text& text() const { return xml_ ? xml_->text() : json_->text(); }
    /// The bytes of the file with these changes to its text.
    std::string encode(const Splicer& changes) const;
    Element root() const { return xml_ ? Element(*xml_, xml_->root()) : Element(json_->root()); }
    Place place_at(std::size_t offset) const { return xml_ ? xml_->place_at(offset) : json_->place(offset); }
    /// `map`, `tileset`, `template`, `world`, or something else.
    std::string_view subject() const;
    /// The root, or else a Refusal if the file is about something else.
    Element root_of(std::string_view wanted) const;

private:
    File file_;
    std::optional<XmlFile> xml_;
    std::optional<JsonFile> json_;
};

}  // namespace tw::tiled
