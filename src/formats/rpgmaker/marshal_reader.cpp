#include <array>

#include <fmt/format.h>

#include <tilewright/core/byte_reader.hpp>
#include <tilewright/core/limits.hpp>

#include "marshal.hpp"

namespace tw::marshal {

/// One pass that copies no text: strings stay where they lie in the file.
class Reader {
public:
    Reader(Tree& tree, const std::string& file) : tree_(&tree), in_(tree.bytes_, file) {}

    void read() {
        if (in_.remaining() < 2 || in_.take(2) != "\x04\x08")
            damaged("this is not Ruby Marshal 4.8 data", "If the game is encrypted, open its project instead.");
        tree_->root_ = value(0, unwrapped);
        tree_->tail_start_ = in_.offset();
        tree_->tail_size_ = in_.remaining();
    }

private:
    static constexpr Id unwrapped = Tree::nil;
    static constexpr std::size_t most_children = std::size_t{1} << 25;

    struct Long {
        std::int64_t value = 0;
        std::int8_t lead = 0;
    };

    [[noreturn]] void damaged(std::string message,
                              std::string remedy = "Restore the file from a backup, or save it again.") const {
        refuse("bad-marshal", in_.place(), std::move(message), std::move(remedy));
    }

    Long number() {
        const auto lead = in_.read<std::int8_t>();
        if (lead > 5) return {lead - 5};
        if (lead < -5) return {lead + 5};
        return lead == 0 ? Long{} : wide_number(lead);
    }

    Long wide_number(std::int8_t lead) {
        const int width = std::abs(lead) % 5;
        std::uint32_t bits = 0;
        std::memcpy(&bits, in_.take(width).data(), width);
        const std::int64_t value = bits - (lead < 0 && width > 0 ? std::int64_t{1} << 8 * width : 0);
        std::string shortest;
        append_long(shortest, value);
        return {value, shortest[0] == static_cast<char>(lead) ? std::int8_t{0} : lead};
    }

    /// Notes in the node how the count was written.
    std::size_t count(Id id) {
        const Long found = number();
        if (found.value < 0) damaged("a length is negative");
        tree_->nodes_[id].lead = found.lead;
        return static_cast<std::size_t>(found.value);
    }

    void take_bytes(Id id, std::size_t unit = 1) {
        const std::size_t size = count(id) * unit;
        Node& node = tree_->nodes_[id];
        node.value = static_cast<std::int64_t>(in_.offset());
        node.size = static_cast<std::uint32_t>(in_.take(size).size());
    }

    /// Gives the index of the first. Every child takes at least one byte of the file, which bounds their number.
    std::size_t make_children(Id id, std::size_t size) {
        const std::size_t first = tree_->children_.size();
        if (first + size > std::min(tree_->bytes_.size(), most_children))
            damaged("a list is longer than the file can hold, so the file is cut short or damaged");
        tree_->children_.resize(first + size);
        tree_->nodes_[id].value = static_cast<std::int64_t>(first);
        tree_->nodes_[id].size = static_cast<std::uint32_t>(size);
        return first;
    }

    void take_values(Id id, std::size_t size, int depth) {
        const std::size_t first = make_children(id, size);
        for (std::size_t i = first; i < first + size; ++i) tree_->children_[i] = value(depth, unwrapped);
    }

    /// `head`, then a counted list of names and values.
    void take_fields(Id id, Id head, int depth) {
        const std::size_t size = 1 + 2 * count(id);
        const std::size_t first = make_children(id, size);
        tree_->children_[first] = head;
        for (std::size_t i = first + 1; i < first + size; i += 2) {
            tree_->children_[i] = name(depth);
            tree_->children_[i + 1] = value(depth, unwrapped);
        }
    }

    void take_pair(Id id, Id first, Id second) {
        const std::size_t start = make_children(id, 2);
        tree_->children_[start] = first;
        tree_->children_[start + 1] = second;
    }

    Id name(int depth) {
        const auto tag = in_.read<Tag>();
        if (tag == Tag::symbol_link) return link(tag, tree_->symbols_);
        if (tag != Tag::symbol && tag != Tag::attributed) damaged("a class or a field has no name");
        return fresh(tag, depth + 1, unwrapped);
    }

    Id link(Tag tag, const std::vector<Id>& earlier) {
        const Long index = number();
        if (index.value < 0 || index.value >= std::ssize(earlier)) damaged("a link leads to no earlier value");
        if (index.lead == 0) return earlier[index.value];
        const Id id = tree_->add({tag, index.lead});
        tree_->children_[make_children(id, 1)] = earlier[index.value];
        return id;
    }

    /// Nearly all integers are small and come again and again, so those share their nodes.
    Id integer(Long found) {
        const auto make = [&] { return tree_->add({.tag = Tag::integer, .lead = found.lead, .value = found.value}); };
        if (found.lead != 0 || found.value < 0 || found.value >= std::ssize(small_integers_)) return make();
        Id& known = small_integers_[found.value];
        if (known == Tree::nil) known = make();
        return known;
    }

    /// `outer` is the outermost wrapper around the value, which is what links to it must lead to.
    Id value(int depth, Id outer) {
        const auto tag = in_.read<Tag>();
        if (outer != unwrapped) return fresh(tag, depth + 1, outer);
        switch (tag) {
            case Tag::nil: return Tree::nil;
            case Tag::yes: return Tree::yes;
            case Tag::no: return Tree::no;
            case Tag::symbol_link: return link(tag, tree_->symbols_);
            case Tag::link: return link(tag, objects_);
            case Tag::integer: return integer(number());
            default: return fresh(tag, depth + 1, outer);
        }
    }

    Id fresh(Tag tag, int depth, Id outer) {
        if (depth > limits::nesting) damaged(fmt::format("values are nested more than {} deep", limits::nesting));
        const Id id = tree_->add({tag});
        const Id identity = outer == unwrapped ? id : outer;
        switch (tag) {
            case Tag::attributed: take_attributed(id, depth, identity); break;
            case Tag::subclass:
            case Tag::extended: {
                const Id owner = name(depth);
                take_pair(id, owner, value(depth, identity));
                break;
            }
            case Tag::symbol:
                tree_->symbols_.push_back(identity);
                take_bytes(id);
                break;
            case Tag::opaque: {
                const Id owner = name(depth);
                const Id payload = tree_->add({Tag::payload});
                take_bytes(payload);
                take_pair(id, owner, payload);
                if (outer == unwrapped || tree_->nodes_[outer].tag != Tag::attributed) objects_.push_back(identity);
                break;
            }
            default: objects_.push_back(identity); take_content(id, tag, depth);
        }
        return id;
    }

    void take_attributed(Id id, int depth, Id identity) {
        const Id wrapped = value(depth, identity);
        take_fields(id, wrapped, depth);
        // Ruby numbers an opaque value only after its attributes.
        if (id == identity && tree_->tag(wrapped) == Tag::opaque) objects_.push_back(id);
    }

    void take_content(Id id, Tag tag, int depth) {
        switch (tag) {
            case Tag::object:
            case Tag::structure: take_fields(id, name(depth), depth); break;
            case Tag::array: take_values(id, count(id), depth); break;
            case Tag::hash: take_values(id, 2 * count(id), depth); break;
            case Tag::hash_with_default: take_values(id, 2 * count(id) + 1, depth); break;
            case Tag::string:
            case Tag::real:
            case Tag::class_name:
            case Tag::module_name:
            case Tag::old_name: take_bytes(id); break;
            case Tag::big_integer:
                tree_->nodes_[id].extra = in_.read<char>();
                take_bytes(id, 2);
                break;
            case Tag::pattern:
                take_bytes(id);
                tree_->nodes_[id].extra = in_.read<char>();
                break;
            case Tag::custom:
            case Tag::native: {
                const Id owner = name(depth);
                take_pair(id, owner, value(depth, unwrapped));
                break;
            }
            default:
                damaged(fmt::format("no value can start with the byte {:#04x} here", static_cast<std::uint8_t>(tag)));
        }
    }

    Tree* tree_;
    ByteReader in_;
    std::vector<Id> objects_;
    std::array<Id, 1024> small_integers_{};
};

Tree::Tree(std::string bytes, const std::string& file) : Tree() {
    bytes_ = std::move(bytes);
    // Event lists, the densest data, come to about this; a map's tiles come to nothing.
    const std::size_t expected = std::min<std::size_t>(bytes_.size(), 1 << 22);
    nodes_.reserve(expected / 8);
    children_.reserve(expected / 2);
    Reader(*this, file).read();
}

}  // namespace tw::marshal
