#include <bit>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/limits.hpp>

#include "marshal.hpp"

namespace tw::marshal {

/// Writes a value where it is first met and links to it after that, so slots and symbols are numbered afresh.
class Writer {
public:
    explicit Writer(const Tree& tree) : tree_(&tree), slots_(tree.nodes_.size(), unwritten) {}

    std::string write() {
        out_.reserve(tree_->bytes_.size() + 2);
        out_ = "\x04\x08";
        value(tree_->root_, 0);
        out_ += tree_->tail();
        return std::move(out_);
    }

private:
    static constexpr std::int32_t unwritten = -1;

    void value(Id id, int depth) {
        const Node& node = tree_->node(id);
        const bool wide_link = node.tag == Tag::link || node.tag == Tag::symbol_link;
        const Id target = wide_link ? tree_->own_children(id)[0] : id;
        if (slots_[target] == unwritten) {
            fresh(target, target, depth + 1);
            return;
        }
        out_ += static_cast<char>(tree_->tag(target) == Tag::symbol ? Tag::symbol_link : Tag::link);
        append_long(out_, slots_[target], wide_link ? node.lead : std::int8_t{0});
    }

    void values(std::span<const Id> ids, int depth) {
        for (const Id id : ids) value(id, depth);
    }

    void counted_values(const Node& node, std::span<const Id> ids, std::size_t each, int depth) {
        append_long(out_, static_cast<std::int64_t>(ids.size() / each), node.lead);
        values(ids, depth);
    }

    void counted_bytes(Id id, std::uint32_t unit = 1) {
        append_long(out_, tree_->node(id).size / unit, tree_->node(id).lead);
        out_ += tree_->own_bytes(id);
    }

    /// `identity` is the outermost wrapper around the value.
    void fresh(Id id, Id identity, int depth) {
        // A value whose first place was removed moves to its next one, which may lie deeper.
        if (depth > limits::nesting + 1) refuse("bad-marshal", {}, "the changed data would be nested too deeply");
        const Node& node = tree_->node(id);
        const std::span<const Id> children = tree_->own_children(id);
        out_ += static_cast<char>(node.tag);
        switch (node.tag) {
            case Tag::nil:
            case Tag::yes:
            case Tag::no: break;
            case Tag::integer: append_long(out_, node.value, node.lead); break;
            case Tag::symbol:
                slots_[identity] = symbols_++;
                counted_bytes(id);
                break;
            case Tag::attributed:
                fresh(children[0], identity, depth + 1);
                counted_values(node, children.subspan(1), 2, depth);
                if (id == identity && tree_->tag(id) == Tag::opaque) slots_[id] = objects_++;
                break;
            case Tag::subclass:
            case Tag::extended:
                value(children[0], depth);
                fresh(children[1], identity, depth + 1);
                break;
            case Tag::opaque:
                value(children[0], depth);
                counted_bytes(children[1]);
                if (tree_->node(identity).tag != Tag::attributed) slots_[identity] = objects_++;
                break;
            default: slots_[identity] = objects_++; content(id, depth);
        }
    }

    void content(Id id, int depth) {
        const Node& node = tree_->node(id);
        const std::span<const Id> children = tree_->own_children(id);
        switch (node.tag) {
            case Tag::object:
            case Tag::structure:
                value(children[0], depth);
                counted_values(node, children.subspan(1), 2, depth);
                break;
            case Tag::array: counted_values(node, children, 1, depth); break;
            case Tag::hash:
            case Tag::hash_with_default: counted_values(node, children, 2, depth); break;
            case Tag::custom:
            case Tag::native: values(children, depth); break;
            case Tag::big_integer:
                out_ += node.extra;
                counted_bytes(id, 2);
                break;
            case Tag::pattern:
                counted_bytes(id);
                out_ += node.extra;
                break;
            default: counted_bytes(id);
        }
    }

    const Tree* tree_;
    std::vector<std::int32_t> slots_;  ///< By node: its number among the objects, or among the symbols.
    std::int32_t objects_ = 0;
    std::int32_t symbols_ = 0;
    std::string out_;
};

std::string Tree::write() const { return Writer(*this).write(); }

void append_long(std::string& out, std::int64_t value, std::int8_t lead) {
    const bool negative = value < 0;
    const auto magnitude = static_cast<std::uint64_t>(negative ? ~value : value);
    const int needed = std::max(1, (static_cast<int>(std::bit_width(magnitude)) + 7) / 8);
    const int asked = std::abs(lead);
    if (value == 0 && asked % 5 == 0) {
        out += static_cast<char>(lead);
        return;
    }
    const bool as_asked = asked >= needed && asked <= 4 && (lead < 0) == negative;
    if (!as_asked && value >= -123 && value <= 122) {
        out += static_cast<char>(value == 0 ? 0 : value + (negative ? -5 : 5));
        return;
    }
    const int width = as_asked ? asked : needed;
    out += static_cast<char>(negative ? -width : width);
    for (int i = 0; i < width; ++i) out += static_cast<char>(value >> 8 * i);
}

}  // namespace tw::marshal
