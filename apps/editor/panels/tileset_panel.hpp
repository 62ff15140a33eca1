#pragma once

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QSpinBox>
#include <QStackedWidget>

#include "maps/open_map.hpp"
#include "parts/swatch_grid.hpp"
#include "shape_pad.hpp"

namespace tw::editor {

/// Adds tilesets, and edits one's terrains, collision shapes and animations on its sheet.
class TilesetPanel final : public Panel {
public:
    TilesetPanel();

    bool suits_map() const override { return session().document().edits_tilesets(); }

protected:
    void refresh(Changes changes) override;
    void rebuild() override;

private:
    enum class Task { terrains, collision, animation };

    Task task() const { return static_cast<Task>(tasks_->currentIndex()); }
    std::size_t index() const { return std::max(chooser_->currentIndex(), 0); }
    /// With the stroke that is not kept yet.
    const Tileset& tileset() const { return pending_ ? *pending_ : *shown_; }
    TileDetails details() const { return tileset().details_of(tile_) ? *tileset().details_of(tile_) : TileDetails{}; }
    const QImage& picture_of(std::uint32_t number);
    void show_task();
    void add_tileset();
    void show_record();
    void paint_tile(QPainter& painter, std::uint32_t number, QRect box);
    void click(std::uint32_t number, Qt::MouseButton button, QPointF within);
    void change(const std::string& name, const std::function<void(Tileset&)>& work, std::string_view gesture = {});

    // tileset_terrains.cpp
    QWidget* make_terrain_tools();
    const WangSet* wang_set() const;
    void show_terrains();
    void add_wang_set();
    void add_terrain();
    void paint_labels(QPainter& painter, std::uint32_t number, QRect box) const;
    void label(std::uint32_t number, QPointF within, bool erases);

    // tileset_frames.cpp
    QWidget* make_collision_tools();
    QWidget* make_animation_tools();
    void show_tile();
    void play();

    QWidget* body_ = new QWidget;
    QLabel* hint_;
    QComboBox* chooser_ = new QComboBox;
    QComboBox* tasks_ = new QComboBox;
    QStackedWidget* tools_ = new QStackedWidget;
    SwatchGrid* sheet_ = new SwatchGrid;
    QComboBox* sets_ = new QComboBox;
    QComboBox* terrains_ = new QComboBox;
    ShapePad* pad_ = new ShapePad;
    QListWidget* frames_ = new QListWidget;
    QSpinBox* duration_ = new QSpinBox;
    QLabel* film_ = new QLabel;
    QTimer ticks_;
    Time time_{};

    TilesetPtr shown_;
    std::optional<Tileset> pending_;
    std::vector<std::uint32_t> numbers_;  ///< Of the tiles, by their place in the grid.
    std::map<std::uint32_t, QImage> pictures_;
    std::uint32_t tile_ = 0;
};

}  // namespace tw::editor
