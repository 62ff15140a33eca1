// What the property panel adds, moves and removes.
#include <QMenu>

#include "parts/form.hpp"
#include "parts/look.hpp"
#include "properties_panel.hpp"

namespace tw::editor {

void PropertiesPanel::add_property() {
    finish_typing();
    const Draft& records = session().records();
    QStringList names{""};
    for (const std::string& name : records.schema(shown_.front()).shorthands(records.at(shown_.front())))
        names.append(qt(name));
    Form form(this, "Add Property");
    QComboBox* name = form.choice("Name", names);
    name->setEditable(true);
    QLineEdit* value = form.add("Value", new QLineEdit);
    form.note("Its type follows from the value. Where a format has others, name one after a colon, as in tint:color.");
    form.ask("Add", [&] {
        session().choose(shown_);
        require(change_chosen(session(), "Add Property", [&](Edit& edit, const Address& at) {
            return edit.assign(at, name->currentText().trimmed().toStdString(), value->text().toStdString());
        }));
        return true;
    });
}

void PropertiesPanel::offer_children() {
    finish_typing();
    std::vector<Offer> offers = session().records().schema(shown_.front()).offers(session().records(), shown_.front());
    std::erase_if(
        offers, [](const Offer& offer) { return offer.kind->part == Part::object || offer.kind->part == Part::point; });
    if (offers.size() == 1) {
        add_child(offers.front(), offers.front().any_type);
        return;
    }
    auto* menu = new QMenu(this);
    menu->setObjectName("offers");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Offer& offer : offers) {
        const QString words =
            qt(std::string(offer.kind->name) + (offer.type.empty() || offer.any_type ? "" : ": " + offer.type));
        menu->addAction(QString(words).replace('&', "&&") + (offer.any_type ? "…" : ""), this,
                        [this, offer] { add_child(offer, offer.any_type); });
    }
    menu->popup(add_child_->mapToGlobal(add_child_->rect().bottomLeft()));
}

void PropertiesPanel::add_child(const Offer& offer, bool asks_type) {
    const std::string step = "Add " + std::string(offer.kind->name);
    Addition addition{offer.kind, offer.type};
    const auto add = [&] {
        return session().revise(step, [&](Edit& edit, Draft& /*draft*/) {
            session().choose({require(edit.add(shown_.front(), addition))});
        });
    };
    if (offer.kind->part == Part::room) {
        succeeds(toolbox().rooms().add());
        return;
    }
    // Only what cannot do without a name or a type is asked for them.
    if (!asks_type && add()) return;
    Form form(this, qt(step));
    QLineEdit* type = offer.any_type ? form.add("Type", new QLineEdit(qt(offer.type))) : nullptr;
    QLineEdit* name = offer.kind->roles.name.empty() ? nullptr : form.add("Name", new QLineEdit);
    form.ask("Add", [&] {
        if (type) addition.type = type->text().trimmed().toStdString();
        if (name && !name->text().isEmpty()) addition.name = name->text().toStdString();
        require(add());
        return true;
    });
}

void PropertiesPanel::reorder(int steps) {
    finish_typing();
    change("Reorder",
           [&](Edit& edit, const Address& at) { return edit.reorder(at, steps).transform([&] { return at; }); });
}

void PropertiesPanel::duplicate() {
    finish_typing();
    const Part part = session().records().at(shown_.front()).kind().part;
    if (part == Part::room && toolbox().rooms().record() == shown_.front())
        succeeds(toolbox().rooms().duplicate());
    else if (part == Part::object && !session().chosen_things().empty())
        succeeds(toolbox().duplicate_objects());
    else
        change("Duplicate", [&](Edit& edit, const Address& at) {
            return edit.add_copies(at.parent(), {&session().records().at(at), 1}).transform([](const auto& copies) {
                return copies.front();
            });
        });
}

void PropertiesPanel::remove() {
    finish_typing();
    const Address first = shown_.front();
    const bool is_drawn = session().records().at(first).kind().part == Part::object;
    change("Delete", [&](Edit& edit, const Address& at) { return edit.remove(at).transform([&] { return at; }); });
    if (!is_drawn && !session().records().find(first)) choose(first.parent());
}

}  // namespace tw::editor
