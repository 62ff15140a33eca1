#include "record_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "../record_markup.hpp"
#include "../record_reader.hpp"

namespace tw::tiled {

namespace {

class RecordWriter {
public:
    RecordWriter(const SourceFile& source, const Record& as_read, const Record& now)
        : source_(&source),
          as_read_(&as_read),
          splicer_(source.text().utf8),
          spelling_(Spelling::of(now, source.root().syntax())) {
        spelling_.says_class = as_read.text("version") == "1.9";
    }

    std::string bytes(const Revision& root) {
        write(source_->root(), root);
        return source_->encode(splicer_);
    }

private:
    void write(const Element& element, const Revision& revision) {
        if (!revision.is_changed) return;
        const Record& before = *revision.before;
        const Record& after = *revision.after;
        ElementEdit edit(splicer_, element);
        // An object's points are one of its attributes.
        if (is_object(after.kind()) || !revision.changed_fields().empty()) {
            check_spelling(after);
            Spelling own = spelling_;
            own.says_class = element.spells("class") || (own.says_class && !element.spells("type"));
            edit.patch(own_markup(before, own), own_markup(after, own));
        }
        if (after.kind().has_cells) {
            const CellPlan plan = CellPlan::of(*spelling_.root, after, spelling_.syntax);
            save_cells(edit, find_layer_data(source_->root(), element), before.cells(),
                       CellPlan::of(*as_read_, before, spelling_.syntax), after.cells(), plan);
        }
        if (!is_object(after.kind()) && std::ranges::any_of(revision.children, [](const Revision& child) {
                return child.is_changed || child.is_moved;
            }))
            write_children(edit, revision);
        edit.apply();
    }

    void write_children(ElementEdit& edit, const Revision& revision) {
        const Form& form = form_of(revision.after->kind());
        if (edit.element().json()["tileproperties"])
            refuse_edit(edit.element().place(), "a change to the tiles of a tileset in the form of before Tiled 1.2");
        const std::vector<Element> elements = child_elements(edit.element(), form);
        std::vector<std::vector<ElementEdit::Item>> lists(form.children.size());
        for (const Revision& child : revision.children) {
            if (child.is_removed()) continue;
            const Form::Children* list = form.list_of(child.after->kind());
            if (!list)
                refuse_edit(edit.element().place(),
                            fmt::format("a {} in a {}", child.after->kind().name, form.kind->name));
            std::vector<ElementEdit::Item>& items = lists[list - form.children.data()];
            if (child.is_added()) {
                check_spelling(*child.after);
                items.emplace_back(whole_markup(*child.after, spelling_));
                continue;
            }
            const Element& element = elements.at(child.before - revision.before->children().data());
            write(element, child);
            if (child.is_moved)
                items.emplace_back(edit.take(element));
            else
                items.emplace_back(element);
        }
        for (std::size_t i = 0; i < lists.size(); ++i)
            edit.set_list(*form.children[i].list, lists[i], form.children[i].json_always);
    }

    /// What a merge or a paste brings from a file of the other syntax.
    void check_spelling(const Record& record) const {
        for (const Property& field : record.fields())
            if (!can_spell(form_of(record.kind()), field, spelling_.syntax) ||
                (field.name == "image.data" && spelling_.syntax == Syntax::json))
                refuse_edit(source_->root().place(), fmt::format("\"{}\" of {}", field.name, title_of(record)));
    }

    const SourceFile* source_;
    const Record* as_read_;
    Splicer splicer_;
    Spelling spelling_;
};

}  // namespace

std::string write_records(const SourceFile& source, const Revision& revision) {
    return RecordWriter(source, *revision.before, *revision.after).bytes(revision);
}

void refuse_edit(const Place& place, std::string_view what) {
    refuse("unsavable-edit", place, fmt::format("{} cannot be saved into this Tiled file", what),
           "Undo that change, or write the map as a new file with `convert`.");
}

}  // namespace tw::tiled
