// Choosing where a transfer leads, by clicking on a picture of the map.
#include <QMouseEvent>
#include <QPainter>

#include <tilewright/render/renderer.hpp>

#include "dialogs.hpp"
#include "parts/form.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

class CellPicker final : public QWidget {
public:
    CellPicker(QSpinBox* column, QSpinBox* row) : column_(column), row_(row) {
        setObjectName("destination");
        setFixedSize(640, 420);
        setCursor(Qt::CrossCursor);
        for (QSpinBox* box : {column, row}) connect(box, &QSpinBox::valueChanged, this, [this] { update(); });
    }

    void show_map(const Map& map) {
        grid_ = map.grid;
        const Scene scene(map);
        const QSize size = qt(map.canvas).size().scaled(this->size(), Qt::KeepAspectRatio);
        const QSize pixels = size * devicePixelRatio();
        picture_ = qt(render_image(scene, View{.area = map.canvas},
                                   Size{std::max(pixels.width(), 1), std::max(pixels.height(), 1)}));
        place_ = {QPoint(width() - size.width(), height() - size.height()) / 2, size};
        const double scale = 1.0 * size.width() / std::max(map.canvas.width, 1);
        to_widget_ = QTransform::fromTranslate(place_.x(), place_.y())
                         .scale(scale, scale)
                         .translate(-map.canvas.x, -map.canvas.y);
        column_->setMaximum(map.cells.width - 1);
        row_->setMaximum(map.cells.height - 1);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), colors::desk);
        painter.drawImage(place_, picture_);
        const QRectF cell =
            to_widget_.mapRect(QRectF(qt(grid_.box({column_->value(), row_->value()})))).adjusted(-1, -1, 1, 1);
        for (const auto& [color, thickness] : {std::pair{QColor(Qt::black), 4}, {colors::warning, 2}}) {
            painter.setPen(QPen(color, thickness));
            painter.drawRect(cell);
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        const QPointF point = to_widget_.inverted().map(event->position());
        const Cell cell = grid_.cell_at({point.x(), point.y()});
        column_->setValue(cell.x);
        row_->setValue(cell.y);
    }

private:
    QSpinBox* column_;
    QSpinBox* row_;
    Grid grid_;
    QImage picture_;
    QRect place_;
    QTransform to_widget_;
};

}  // namespace

std::optional<Link> ask_destination(QWidget* parent, OpenMap& map, const std::optional<Link>& now) {
    const Session& session = map.session();
    const File folder = session.file().parent();
    const std::vector<Project::Entry>& maps = map.project()->maps;
    Form form(parent, "Transfer To");
    QComboBox* choice = form.choice("Map", {});
    QSpinBox* column = form.number("Column", 0, 0, 1 << 20);
    QSpinBox* row = form.number("Row", 0, 0, 1 << 20);
    auto* picker = form.add_wide(new CellPicker(column, row));
    const std::optional<File> target = now ? folder.find(now->map) : std::nullopt;
    for (const Project::Entry& entry : maps) {
        choice->addItem(QString(entry.depth * 3, ' ') + qt(entry.title));
        if (same_file(entry.file, target.value_or(session.file()))) choice->setCurrentIndex(choice->count() - 1);
    }
    const auto show_choice = [&] {
        const File& file = maps[choice->currentIndex()].file;
        if (same_file(file, session.file())) {
            picker->show_map(session.map());
            return;
        }
        const Result<DocumentPtr> other = Loader(session.options()).open(file);
        picker->show_map(other ? (*other)->map() : Map::blank({}, {1, 1}));
    };
    QObject::connect(choice, &QComboBox::currentIndexChanged, &form, show_choice);
    show_choice();
    column->setValue(now ? now->cell.x : 0);
    row->setValue(now ? now->cell.y : 0);
    if (!form.ask("Choose")) return std::nullopt;
    return Link{maps[choice->currentIndex()].file.path_from(folder), {column->value(), row->value()}};
}

}  // namespace tw::editor
