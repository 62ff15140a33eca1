// Ruby's Marshal 4.8 as a tree that can be written back byte for byte.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw::marshal {

/// A value's identity. A value that the file links to is simply the child of several parents.
using Id = std::uint32_t;

/// The file's own type bytes, each with the children that a node of it has.
enum class Tag : char {
    nil = '0',
    yes = 'T',
    no = 'F',
    integer = 'i',
    symbol = ':',
    string = '"',
    real = 'f',
    big_integer = 'l',
    pattern = '/',
    class_name = 'c',
    module_name = 'm',
    old_name = 'M',
    array = '[',              ///< The elements.
    hash = '{',               ///< Keys and values in turn.
    hash_with_default = '}',  ///< The same, then the default.
    object = 'o',             ///< The class, then field names and values in turn.
    structure = 'S',          ///< As an object.
    opaque = 'u',             ///< The class, then a `payload`.
    custom = 'U',             ///< The class and a value.
    native = 'd',             ///< The class and a value.
    subclass = 'C',           ///< The class and the value that it wraps.
    extended = 'e',           ///< The module and the value that it wraps.
    attributed = 'I',         ///< The value that it wraps, then attribute names and values in turn.
    symbol_link = ';',        ///< The target. Only a link that was written wider than need be has a node.
    link = '@',               ///< Likewise.
    payload = '\0',           ///< Not in the file: the bytes of an opaque value.
};

struct Node {
    Tag tag = Tag::nil;
    std::int8_t lead = 0;    ///< The first byte of its number, if that was not in the shortest form.
    char extra = 0;          ///< A big integer's sign, or a pattern's options.
    std::uint32_t size = 0;  ///< Children or bytes.
    std::int64_t value = 0;  ///< An integer, or where its children or bytes start.
};

class Tree {
public:
    static constexpr Id nil = 0;
    static constexpr Id yes = 1;
    static constexpr Id no = 2;

    /// A tree that holds nil, to build on.
    Tree();
    /// Throws a Refusal that names the byte. Whatever follows the first value is kept as it is.
    Tree(std::string bytes, const std::string& file);
    std::string write() const;

    Id root() const { return root_; }
    const Node& node(Id id) const { return nodes_[id]; }
    std::size_t node_count() const { return nodes_.size(); }
    std::string_view tail() const { return std::string_view(bytes_).substr(tail_start_, tail_size_); }
    /// The value itself, without the wrappers and links around it.
    Id inner(Id id) const;
    Tag tag(Id id) const { return nodes_[inner(id)].tag; }
    /// Of the value itself; empty if it has none. They last until the tree next changes.
    std::span<const Id> children(Id id) const { return own_children(inner(id)); }
    std::string_view bytes(Id id) const { return own_bytes(inner(id)); }
    /// Where among an object's children the value of the field `@name` is.
    std::optional<std::size_t> field_index(Id object, std::string_view name) const;

    Id add_integer(std::int64_t value);
    /// The file's own symbol of that name, if it has one.
    Id add_symbol(std::string_view name);
    Id add_bytes(Tag tag, std::string_view bytes);
    /// A string that is marked as UTF-8.
    Id add_text(std::string_view text);
    Id add_parent(Tag tag, std::span<const Id> children);
    void set_root(Id id) { root_ = id; }

    /// These give a value that is wrapped and written like the old one, which stays as it is for those that link to it.
    Id with_integer(Id id, std::int64_t value);
    Id with_bytes(Id id, std::string_view bytes);
    Id with_children(Id id, std::span<const Id> children);

private:
    friend class Reader;
    friend class Writer;

    std::span<const Id> own_children(Id id) const;
    std::string_view own_bytes(Id id) const;
    Id add(Node node);
    Id rewrapped(Id old, Id fresh);

    std::string bytes_;  ///< The file, followed by all that was added.
    std::vector<Node> nodes_;
    std::vector<Id> children_;
    std::vector<Id> symbols_;
    Id root_ = nil;
    std::size_t tail_start_ = 0;
    std::size_t tail_size_ = 0;
};

/// Appends a number in Marshal's form: the shortest, unless `lead` names another that can hold it.
void append_long(std::string& out, std::int64_t value, std::int8_t lead = 0);

}  // namespace tw::marshal
