// Changing one element of a Tiled file, in either syntax, while all else keeps its bytes.
#pragma once

#include <variant>

#include "../../text/json_splice.hpp"
#include "../element.hpp"
#include "../markup.hpp"

namespace tw::tiled {

/// Nothing is sure to have happened until `apply`, which must come after that of every edit inside the element.
class ElementEdit {
public:
    /// An item of a list: an old one that stays in its place, a new one, or the text of one that has moved.
    using Item = std::variant<Element, Markup, std::string>;

    ElementEdit(Splicer& splicer, const Element& element) : splicer_(&splicer), element_(element) {}

    Splicer& splicer() const { return *splicer_; }
    const Element& element() const { return element_; }

    /// In XML a new attribute goes behind the one named `after`, if that is there.
    void set(std::string_view name, const Value& value, std::string_view after = {});
    void unset(std::string_view name);
    void set_content(const Markup& markup);
    /// Adds or replaces a child that is no item of a list. One without a tag replaces all that TMX does not have.
    void set_part(const Markup& part);
    void remove_part(std::string_view tag);
    /// The items that stay must be in their old order. JSON loses an empty list unless it `always` has it.
    void set_list(const ListName& name, const std::vector<Item>& items, bool always = false);

    /// Makes an element that says `before` say `after`, with as few changes as will do.
    void patch(const Markup& before, const Markup& after);
    void apply();

    /// An element's text with the changes inside it, to be put somewhere else.
    std::string take(const Element& inner) const;

private:
    struct Insertion {
        std::size_t offset = 0;
        std::size_t rank = 0;
        std::string text;
    };

    void patch_attributes(const Markup& before, const Markup& after);
    void patch_properties(const Markup& before, const Markup& after);
    /// For a property or a list's item: the element itself, changed where that can be done, or else its successor.
    Item patched_value(const Element& element, const Markup& before, const Markup& after) const;
    void set_json_list(const ListName& name, const std::vector<Item>& items, bool always);
    void set_xml_list(const ListName& name, const std::vector<Item>& items);
    void insert_child(std::string_view tag, std::string text);
    void remove_child(pugi::xml_node child);
    void apply_to_xml();
    std::string text_of(const Item& item, const Layout& layout) const;
    TextSpan span_of(const Element& element) const;
    Layout layout_at(const Element& element) const;
    Layout inner_layout() const;

    Splicer* splicer_;
    Element element_;
    std::vector<MemberChange> members_;
    std::vector<Insertion> insertions_;
    std::ptrdiff_t removed_children_ = 0;
};

}  // namespace tw::tiled
