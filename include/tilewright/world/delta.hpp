// The five ways in which records change, and the one place where they do.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <tilewright/core/file.hpp>
#include <tilewright/world/record.hpp>

namespace tw {

class Schema;

/// Cells in a row that all went from one number to another.
struct CellRun {
    Cell start;
    int length = 1;
    std::uint32_t before = 0;
    std::uint32_t after = 0;
};

/// Chunk by chunk. Chunks that the two share cost nothing.
std::vector<CellRun> runs_between(const Numbers& before, const Numbers& after);
/// Only in the chunk that has this top left.
std::vector<CellRun> runs_between(const Numbers& before, const Numbers& after, Cell chunk);

struct Change {
    struct SetField {
        std::optional<Property> before;  ///< Nothing if the record lacked it. Likewise `after`.
        std::optional<Property> after;
        std::string new_key;  ///< Set if it is the field that the record's key comes from.

        const std::string& name() const { return (after ? after : before)->name; }
    };
    struct Insert {
        Record record;
        std::size_t index = 0;
    };
    struct Remove {
        Record record;
        std::size_t index = 0;
    };
    struct Reorder {
        std::size_t before = 0;
        std::size_t after = 0;
    };
    struct WriteCells {
        std::vector<CellRun> runs;  ///< No two overlap.
    };

    Address address;  ///< The record's own, as it was before.
    std::variant<SetField, Insert, Remove, Reorder, WriteCells> what;

    /// Differs from `address` only if the key changed.
    Address address_after() const;
    Change inverse() const;
    std::size_t bytes() const;
};

/// Changes in the order in which they are made.
using Delta = std::vector<Change>;

Delta inverse(std::span<const Change> delta);
/// Makes one change of a field that was set again and again, as by dragging.
void condense(Delta& delta);

/// The records of a document, and of the other files that its edits reach. Every change is logged. Nothing is checked
/// or followed here: that is an Edit's job. A wrong address throws a Refusal. References to records last until the
/// next change; copy the record, which is free, to keep it longer.
class Draft {
public:
    struct Member {
        std::shared_ptr<const Schema> schema;
        Record as_read;
        Record now;
        bool was_changed = false;  ///< At any time, even if that was undone.
    };
    using Opener = std::function<Result<Member>(const File&)>;

    /// The schema must outlive the draft. Without an opener no other file can be reached.
    Draft(const Schema& schema, Record root, std::string own_identity = {}, Opener opener = {});

    const Record* find(const Address& address) const;
    const Record& at(const Address& address) const;
    /// That of the file in which the address lies.
    const Schema& schema(const Address& address) const;
    /// By `Address::file`.
    const std::map<std::string, Member>& files() const { return files_; }
    /// The root of a file, which is read the first time. If it is then changed, it is saved with the document.
    [[nodiscard]] Result<Address> open(const File& file) const;
    /// Makes every file what it is in `other`, a draft of the same document. Nothing is logged.
    void take_over(const Draft& other);

    /// These three give the record's address afterwards. A field set to what it is leaves no change.
    Address set(const Address& address, Property field);
    Address set(const Address& address, std::string_view name, Value value);
    Address unset(const Address& address, std::string_view name);
    /// As a new record; by default after the last of its kind, or else last.
    Address insert(const Address& parent, const Record& record, std::optional<std::size_t> index = {});
    void remove(const Address& address);
    void reorder(const Address& address, std::size_t index);
    void set_cells(const Address& address, const Numbers& cells);
    /// Keeps the cells within `keep`, whose top left becomes 0,0.
    void crop(const Address& address, CellRect keep);
    /// The fewest changes that make the record say what `wanted` does.
    Address become(const Address& address, const Record& wanted);
    void apply(Change change);

    /// Tells the user of something that an edit could not follow.
    void note(Finding finding) { notes_.push_back(std::move(finding)); }
    Findings take_notes();
    const Delta& log() const { return log_; }
    Delta take_log();

private:
    Record& own(const Address& address);
    Address put(const Address& address, std::string_view name, std::optional<Property> field);

    std::string own_identity_;
    Opener opener_;
    mutable std::map<std::string, Member> files_;
    Delta log_;
    Findings notes_;
};

/// For people: `room a-01, entity spinner #12`.
std::string where_is(const Draft& draft, const Address& address);

}  // namespace tw
