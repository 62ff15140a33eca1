// Carries out a script's instructions. cell_verbs.cpp has those that paint, and record_verbs.cpp the rest.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tilewright/tools/paint.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>

namespace tw::scripting {

using Text = std::string_view;

[[noreturn]] void refuse_argument(Text expected, Text text);
/// Numbers between commas or spaces. `count` of them, or with `repeated` any multiple of that.
std::vector<int> numbers_in(Text text, std::size_t count, Text pattern, bool repeated = false);
CellRect rectangle_in(Text text);

/// Holds what earlier instructions chose. Names are looked up when they are used, so their order does not matter.
class Runner {
public:
    explicit Runner(Document& document) : document_(&document), history_(document.map(), 0) {}

    void run(const Instruction& instruction);
    ScriptEffects commit();

private:
    using Action = void (Runner::*)(Text);
    static std::span<const std::pair<Text, Action>> verbs();

    const Map& map() const { return std::as_const(*document_).map(); }
    const Draft& records() const { return document_->records(); }
    /// The chosen one, or else the only one.
    std::optional<std::size_t> room() const;
    const Layer& layer() const;
    const CellLayer& cells() const;
    void choose_room(Text name);
    void choose_layer(Text name);

    CellRect located(CellRect given) const;
    std::vector<Cell> cells_in(Text text, bool repeated) const;
    Ink terrain_named(const std::string& name) const;
    Ink ink() const;
    Patch& patch();
    void paint(const std::vector<Cell>& covered);
    void choose_ink(Ink::Kind kind, Text name);
    void choose_tile(Text name) { choose_ink(Ink::Kind::exact, name); }
    void choose_terrain(Text name) { choose_ink(Ink::Kind::terrain, name); }
    void choose_eraser(Text rest);
    void paint_cells(Text text);
    void paint_rectangle(Text text);
    void paint_frame(Text text);
    void paint_line(Text text);
    void fill(Text text);
    void copy(Text text);
    void flip(Text axis);
    void turn(Text way);
    void paste(Text text);
    void run_map_rules(Text area);

    /// What `set` and its like act on: the record, layer or room that was last chosen or added, or else the file.
    Address subject() const;
    Scope scope() const;
    void take_up(Address address);
    void note_added(Address address);
    void resize(Text text);
    void add_layer(Text name);
    void remove_layer(Text name);
    void move_layer(Text steps);
    void rename_layer(Text name);
    void set_visible(Text state);
    void set_opacity(Text text);
    void choose_object(Text id);
    void select(Text path);
    void add_object(Text text);
    void add_room(Text text);
    void add(Text text);
    void duplicate(Text path);
    void remove(Text rest);
    void reorder(Text steps);
    void set(Text assignment);
    void unset(Text field);
    void set_name(Text name);
    void set_position(Text text);
    void set_size(Text text);
    void set_rotation(Text text);

    enum class Subject { file, room, layer, record, removed };

    Document* document_;
    History history_;
    Edit edit_ = history_.begin("Script");
    std::optional<std::string> room_name_;
    std::optional<std::string> layer_name_;
    mutable LayerId layer_hint_ = 0;
    std::optional<std::set<std::string>> folded_layer_names_;  ///< While layers are only being added.
    Subject subject_ = Subject::file;
    Address record_;
    std::vector<Address> added_;
    std::optional<Ink::Kind> ink_kind_;
    std::string ink_name_;
    std::optional<Patch> patch_;
    bool patch_turns_tiles_ = false;
};

}  // namespace tw::scripting
