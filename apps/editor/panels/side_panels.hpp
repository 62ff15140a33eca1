// The lists around the canvas, and the minimap.
#pragma once

#include <QSlider>
#include <QToolBar>
#include <QTreeWidget>

#include "maps/open_map.hpp"

namespace tw::editor {

class LayersPanel final : public Panel {
public:
    LayersPanel();

    /// For a menu.
    QList<QAction*> commands() const { return commands_; }

protected:
    void refresh(Changes changes) override;

private:
    QAction* add_command(const QString& text, const QKeySequence& keys, const std::function<void(const Layer&)>& act);
    const Layer* layer_of(const QTreeWidgetItem* item) const;
    template <class T>
    void change(const Layer& layer, T LayerSettings::* setting, T value);
    std::string free_name(const std::string& stem) const;
    void add_layer();
    void add_object_layer();
    void fill();

    QTreeWidget* tree_;
    QToolBar* bar_;
    QSlider* opacity_;
    QList<QAction*> commands_;
    QList<QAction*> arranging_;
    std::vector<std::pair<LayerId, LayerSettings>> shown_;
};

/// The project's maps, with the current one's rooms below it.
class MapsPanel final : public Panel {
public:
    MapsPanel();

    std::function<void(const File&)> on_open;
    std::function<void()> on_room;

protected:
    void refresh(Changes changes) override;

private:
    void list_maps();
    void list_rooms();
    void filter(const QString& text);

    QTreeWidget* tree_;
    QLineEdit* search_;
    ProjectPtr project_;
    std::vector<QTreeWidgetItem*> map_items_;
    QList<QTreeWidgetItem*> room_items_;
    QTreeWidgetItem* current_ = nullptr;
};

class ProblemsPanel final : public Panel {
public:
    ProblemsPanel();
    QSize sizeHint() const override { return {400, 110}; }

    std::function<void(const Finding&)> on_jump;

protected:
    void refresh(Changes changes) override;

private:
    QTreeWidget* tree_;
    std::optional<Findings> shown_;
};

class Minimap final : public Panel {
public:
    Minimap();
    QSize sizeHint() const override { return {200, 140}; }

    std::function<void(Vec2)> on_look;

protected:
    void refresh(Changes changes) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// From the map's pixels to the widget's.
    QTransform placement() const;

    QImage scaled_;
    qint64 scaled_from_ = 0;
};

}  // namespace tw::editor
