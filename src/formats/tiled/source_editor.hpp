// Changing the elements of a Tiled file, in either syntax, while all else keeps its bytes.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <variant>

#include "../text/json_splice.hpp"
#include "element.hpp"
#include "markup.hpp"

namespace tw::tiled {

class SourceEditor {
public:
    /// An item of a list: an old one that stays in its place, a new one, or the text of one that has moved.
    using Item = std::variant<Element, Markup, std::string>;

    explicit SourceEditor(const SourceFile& source) : source_(&source), splicer_(source.text().utf8) {}

    const SourceFile& source() const { return *source_; }
    Syntax syntax() const { return source_->root().is_xml() ? Syntax::xml : Syntax::json; }
    Splicer& splicer() { return splicer_; }

    void set(const Element& element, const char* name, const Value& value);
    /// As Tiled writes it: XML leaves the usual value out, and JSON does so if `optional_in_json`.
    void set_unless(const Element& element, const char* name, const Value& value, const Value& usual,
                    bool optional_in_json = false);
    /// Gives `<data>` or a JSON layer the cells that `markup` holds.
    void set_cells(const Element& holder, const Markup& markup);
    /// The items that stay must be in their old order. In XML a first item goes in front of `before`, if there is one.
    void set_list(const Element& parent, const ListName& name, std::vector<Item> items, const Element& before = {});

    /// These two end the editing.
    std::string text_of(const Element& element);
    std::string bytes();

private:
    /// What is still to be done to one JSON object, which must wait for the changes inside it.
    struct Pending {
        Json object;
        std::vector<MemberChange> members;
        std::vector<std::pair<const ListName*, std::vector<Item>>> lists;
    };

    Pending& pending(const Element& element);
    void finish();
    void set_json_list(Pending& object, const ListName& name, const std::vector<Item>& items);
    void set_xml_list(const Element& parent, const ListName& name, const std::vector<Item>& items);
    void start_xml_list(const Element& parent, const ListName& name, const std::vector<Item>& items,
                        const Element& before);
    std::string new_text(const Item& item, const Layout& layout) const;
    TextSpan span_of(const Element& element) const;
    Layout layout_at(const Element& element) const;

    const SourceFile* source_;
    Splicer splicer_;
    std::map<std::size_t, Pending, std::greater<>> pending_;  ///< By offset, so the innermost come first.
};

}  // namespace tw::tiled
