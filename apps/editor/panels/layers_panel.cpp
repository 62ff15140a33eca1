#include <QAction>
#include <QHeaderView>
#include <QSignalBlocker>
#include <QVBoxLayout>

#include <tilewright/world/shapes.hpp>

#include "parts/look.hpp"
#include "side_panels.hpp"

namespace tw::editor {

namespace {

enum LayerColumn { name_column, shown_column, locked_column };

QIcon icon_of(const Layer& layer) {
    static constexpr std::array names{"cells", "objects", "objects", "image", "image", "group"};
    return icon(names.at(layer.content.index()), is_paintable(layer) ? colors::accent : colors::faint);
}

}  // namespace

template <class T>
void LayersPanel::change(const Layer& layer, T LayerSettings::* setting, T value) {
    LayerSettings settings = session().settings_of(layer);
    settings.*setting = std::move(value);
    succeeds(session().set_settings(layer, settings));
}

LayersPanel::LayersPanel() : tree_(new QTreeWidget), bar_(new QToolBar), opacity_(new QSlider(Qt::Horizontal)) {
    tree_->setObjectName("layers");
    tree_->setColumnCount(3);
    tree_->setIndentation(12);
    tree_->setTextElideMode(Qt::ElideLeft);
    tree_->setHeaderHidden(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setFocusPolicy(Qt::NoFocus);
    tree_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setMinimumSectionSize(24);
    tree_->header()->setDefaultSectionSize(26);
    tree_->header()->setSectionResizeMode(name_column, QHeaderView::Stretch);
    opacity_->setObjectName("opacity");
    opacity_->setToolTip("Opacity");
    opacity_->setRange(0, 100);
    opacity_->setTracking(false);
    opacity_->setFocusPolicy(Qt::NoFocus);
    bar_->setIconSize({16, 16});

    const auto move_by = [this](int steps) {
        return [this, steps](const Layer& layer) {
            succeeds(session().edit("Move Layer", [&](Edit& edit) { return edit.move_layer(layer.id, steps); }));
        };
    };
    arranging_ = {add_command("New Tile Layer", QKeySequence("Ctrl+Shift+N"), nullptr),
                  add_command("Raise Layer", QKeySequence("Ctrl+Shift+Up"), move_by(1)),
                  add_command("Lower Layer", QKeySequence("Ctrl+Shift+Down"), move_by(-1)),
                  add_command("Remove Layer", {},
                              [this](const Layer& layer) {
                                  succeeds(session().edit(
                                      "Remove Layer", [id = layer.id](Edit& edit) { return edit.remove_layer(id); }));
                              }),
                  add_command("Rename Layer", QKeySequence("F2"),
                              [this](const Layer& /*layer*/) { tree_->editItem(tree_->currentItem(), name_column); })};
    connect(arranging_[0], &QAction::triggered, this, [this] { add_layer(); });
    arranging_.append(add_command("New Object Layer", {}, nullptr));
    connect(arranging_.last(), &QAction::triggered, this, [this] { add_object_layer(); });
    arranging_.last()->setIcon(icon("place"));
    add_command("Layer Properties", {}, [this](const Layer& layer) {
        const auto& bound = session().document().binding().layers;
        if (const auto own = bound.find(layer.id); own != bound.end() && own->second.record)
            session().choose({*own->second.record});
    });
    int next = 0;
    for (const char* name : {"add", "up", "down", "remove"}) {
        arranging_[next]->setIcon(icon(name));
        bar_->addAction(arranging_[next++]);
    }
    bar_->insertAction(arranging_[1], arranging_.last());
    bar_->addWidget(opacity_);
    add_command("Show or Hide Layer", QKeySequence("Ctrl+Shift+H"), [this](const Layer& layer) {
        change(layer, &LayerSettings::visible, !session().settings_of(layer).visible);
    });
    add_command("Lock or Unlock Layer", QKeySequence("Ctrl+Shift+L"), [this](const Layer& layer) {
        change(layer, &LayerSettings::locked, !session().settings_of(layer).locked);
    });
    for (const bool upward : {true, false})
        add_command(upward ? "Choose Layer Above" : "Choose Layer Below",
                    QKeySequence(upward ? "Ctrl+PgUp" : "Ctrl+PgDown"), [this, upward](const Layer& /*layer*/) {
                        if (const Layer* other = layer_of(upward ? tree_->itemAbove(tree_->currentItem())
                                                                 : tree_->itemBelow(tree_->currentItem())))
                            toolbox().choose_layer(*other);
                    });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tree_);
    column->addWidget(bar_);

    connect(tree_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int clicked) {
        const Layer& layer = *layer_of(item);
        if (clicked == name_column) toolbox().choose_layer(layer);
        if (clicked == shown_column) change(layer, &LayerSettings::visible, !session().settings_of(layer).visible);
        if (clicked == locked_column) change(layer, &LayerSettings::locked, !session().settings_of(layer).locked);
    });
    connect(tree_, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* item, int clicked) {
        if (clicked == name_column && session().abilities().arrange_layers) tree_->editItem(item, name_column);
    });
    connect(tree_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        change(*layer_of(item), &LayerSettings::name, item->text(name_column).toStdString());
    });
    connect(opacity_, &QSlider::sliderMoved, this, [this](int percent) {
        LayerSettings settings = session().settings_of(*session().layer());
        settings.opacity = percent / 100.0;
        session().drop_draft();
        succeeds(session().draft({}).set_settings(session().layer()->id, settings));
        session().note(&Changes::structure);
    });
    connect(opacity_, &QSlider::sliderReleased, this, [this] { session().drop_draft(); });
    connect(opacity_, &QSlider::valueChanged, this,
            [this](int percent) { change(*session().layer(), &LayerSettings::opacity, percent / 100.0); });
}

QAction* LayersPanel::add_command(const QString& text, const QKeySequence& keys,
                                  const std::function<void(const Layer&)>& act) {
    auto* action = new QAction(text, this);
    action->setObjectName(text);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, [this, act] {
        if (!open_map()) return;
        // A drag belongs to the layer that it began on.
        toolbox().release();
        if (act && session().layer()) act(*session().layer());
    });
    commands_.append(action);
    return action;
}

const Layer* LayersPanel::layer_of(const QTreeWidgetItem* item) const {
    return item ? session().map().layer(item->data(name_column, Qt::UserRole).toUInt()) : nullptr;
}

std::string LayersPanel::free_name(const std::string& stem) const {
    std::string name;
    for (int number = 1; name.empty() || session().map().find_layer(name); ++number)
        name = stem + " " + std::to_string(number);
    return name;
}

void LayersPanel::add_object_layer() {
    if (!open_map()) return;
    const std::string name = free_name("Objects");
    // It is the kind of layer that takes objects.
    for (const Offer& offer : session().document().offers(session().records(), {})) {
        const auto add = [&](Edit& edit, Draft& draft) {
            const Address added = require(edit.add({}, {offer.kind, offer.type, name}));
            const auto is_object = [](const Offer& inner) { return inner.kind->part == Part::object; };
            if (std::ranges::none_of(edit.source().offers(draft, added), is_object))
                refuse("cannot-hold", {}, "it takes no objects");
        };
        if (offer.kind->part != Part::layer || !session().revise("New Layer", add)) continue;
        toolbox().choose_layer(*session().map().layer(*session().map().find_layer(name)));
        return;
    }
}

void LayersPanel::add_layer() {
    if (!open_map()) return;
    const std::string name = free_name("Layer");
    const LayerId above = session().layer() ? session().layer()->id : 0;
    succeeds(session().edit("New Layer", [&](Edit& edit) {
        return edit.add_tile_layer(name, above).transform([this](LayerId id) { session().choose_layer(id); });
    }));
}

void LayersPanel::fill() {
    tree_->clear();
    std::map<LayerId, QTreeWidgetItem*> items;
    const std::array eyes{icon("hidden", colors::faint), icon("shown")};
    const std::array locks{icon("unlocked", QColor(0x5a, 0x5f, 0x6b)), icon("locked", colors::warning)};
    for (const auto& [id, settings] : shown_) {
        const Layer& layer = *session().map().layer(id);
        const bool is_bare_number = !session().abilities().layer_settings && parse_number<int>(settings.name);
        auto* item = items[id] = new QTreeWidgetItem({qt((is_bare_number ? "layer " : "") + settings.name)});
        item->setData(name_column, Qt::UserRole, id);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setSizeHint(name_column, {0, 22});
        item->setIcon(name_column, icon_of(layer));
        item->setIcon(shown_column, eyes.at(settings.visible ? 1 : 0));
        item->setToolTip(shown_column, "Show or hide");
        if (layer.role != LayerRole::backdrop) item->setIcon(locked_column, locks.at(settings.locked ? 1 : 0));
        if (!is_paintable(layer) && layer.role != LayerRole::objects) item->setForeground(name_column, colors::faint);
        (items.contains(layer.parent) ? items[layer.parent] : tree_->invisibleRootItem())->insertChild(0, item);
    }
    tree_->setRootIsDecorated(tree_->topLevelItemCount() < std::ssize(items));
    tree_->expandAll();
}

void LayersPanel::refresh(Changes changes) {
    if (opacity_->isSliderDown()) return;
    const QSignalBlocker quiet_tree(tree_);
    const QSignalBlocker quiet_slider(opacity_);
    std::vector<std::pair<LayerId, LayerSettings>> now;
    for (const Layer* layer : session().listed_layers()) now.emplace_back(layer->id, session().settings_of(*layer));
    if (std::exchange(shown_, now) != now || changes.sources) fill();

    const Layer* current = session().layer();
    for (QTreeWidgetItemIterator item(tree_); *item; ++item)
        if (layer_of(*item) == current && tree_->currentItem() != *item) tree_->setCurrentItem(*item);
    const Abilities abilities = session().abilities();
    for (QAction* action : arranging_) action->setEnabled(abilities.arrange_layers);
    bar_->setVisible(abilities.arrange_layers || abilities.layer_settings);
    opacity_->setEnabled(abilities.layer_settings && current);
    opacity_->setValue(current ? qRound(current->opacity * 100) : 100);
}

}  // namespace tw::editor
