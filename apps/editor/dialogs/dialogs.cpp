#include "dialogs.hpp"

#include <atomic>

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QEventLoop>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QRandomGenerator>
#include <QStandardPaths>

#include <tilewright/formats/tiled.hpp>
#include <tilewright/tools/new_map.hpp>

#include "parts/consent.hpp"
#include "parts/cutting_editor.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

/// A dialog of labelled fields, which go by their labels.
class Form final : public QDialog {
public:
    Form(QWidget* parent, const QString& title) : QDialog(parent), rows_(new QFormLayout(this)) {
        setWindowTitle(title);
        setMinimumWidth(440);
        rows_->setVerticalSpacing(8);
    }

    template <class Field>
    Field* add(const QString& label, Field* field) {
        field->setObjectName(label);
        rows_->addRow(label + ":", field);
        return field;
    }

    QComboBox* choice(const QString& label, const QStringList& choices) {
        auto* box = add(label, new QComboBox);
        box->addItems(choices);
        return box;
    }

    QSpinBox* number(const QString& label, int value, int least, int most, const QString& unit = {}) {
        auto* box = add(label, new QSpinBox);
        box->setRange(least, most);
        box->setValue(value);
        box->setSuffix(unit);
        return box;
    }

    QLineEdit* path(const QString& label, const QString& value, const QString& filter, QFileDialog::AcceptMode mode) {
        auto* line = new QLineEdit(QDir::toNativeSeparators(value));
        line->setObjectName(label);
        auto* browse = new QPushButton("Browse…");
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, [this, line, filter, mode] {
            const QString chosen = mode == QFileDialog::AcceptOpen
                                       ? QFileDialog::getOpenFileName(this, {}, line->text(), filter)
                                       : QFileDialog::getSaveFileName(this, {}, line->text(), filter, nullptr,
                                                                      QFileDialog::DontConfirmOverwrite);
            if (!chosen.isEmpty()) line->setText(QDir::toNativeSeparators(chosen));
        });
        auto* row = new QHBoxLayout;
        row->addWidget(line);
        row->addWidget(browse);
        rows_->addRow(label + ":", row);
        return line;
    }

    template <class Part>
    Part* add_wide(Part* part) {
        rows_->addRow(part);
        rows_->setSizeConstraint(QLayout::SetFixedSize);
        return part;
    }

    void show_row(QWidget* field, bool is_shown) { rows_->setRowVisible(field, is_shown); }

    void note(const QString& text) {
        auto* label = new QLabel(text);
        label->setWordWrap(true);
        label->setForegroundRole(QPalette::PlaceholderText);
        rows_->addRow(label);
    }

    /// Stays open until `finish`, which may refuse, gives true.
    bool ask(const QString& verb, const std::function<bool()>& finish = [] { return true; }) {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Ok)->setText(verb);
        for (QAbstractButton* button : buttons->buttons()) button->setIcon({});
        rows_->addRow(buttons);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [&] {
            const Result<bool> done = attempt(finish);
            if (!done) QMessageBox::warning(this, windowTitle(), qt(done.error()));
            if (done.value_or(false)) accept();
        });
        return exec() == QDialog::Accepted;
    }

    bool may_write(const QString& file) {
        if (file.isEmpty()) refuse("usage", {}, "Name a file to write");
        return !QFileInfo::exists(file) ||
               QMessageBox::question(this, windowTitle(), QFileInfo(file).fileName() + " already exists. Replace it?",
                                     QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
    }

private:
    QFormLayout* rows_;
};

QString unused_map_path() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    QString name = "untitled.tmx";
    for (int number = 2; folder.exists(name); ++number) name = QString("untitled-%1.tmx").arg(number);
    return folder.filePath(name);
}

}  // namespace

std::optional<QString> ask_new_map(QWidget* parent) {
    Form form(parent, "New Map");
    QComboBox* grid =
        form.choice("Grid", {"Square", "Isometric", "Staggered", "Hexagonal, pointy tops", "Hexagonal, flat tops"});
    QSpinBox* width = form.number("Width", 40, 1, 8192, " cells");
    QSpinBox* height = form.number("Height", 30, 1, 8192, " cells");
    QSpinBox* layers = form.number("Layers", 2, 1, 32);
    QLineEdit* art =
        form.path("Sheet or terrain set", {}, "Sheets and tilesets (*.png *.aseprite *.ase *.bmp *.jpg *.tsx *.tsj)",
                  QFileDialog::AcceptOpen);
    art->setPlaceholderText("Built-in art");
    auto* cutting = form.add_wide(new CuttingEditor);
    QSpinBox* cell_width = form.number("Cell width", 0, 0, 1024, " px");
    QSpinBox* cell_height = form.number("Cell height", 0, 0, 1024, " px");
    cell_width->setSpecialValueText("Automatic");
    cell_height->setSpecialValueText("Automatic");
    QObject::connect(art, &QLineEdit::textChanged, &form, [&](const QString& path) {
        cutting->show_sheet(path);
        for (QSpinBox* side : {cell_width, cell_height}) form.show_row(side, !cutting->cut());
    });
    QComboBox* fill = form.choice("Fill", {"Empty", "Random tiles", "Random island"});
    QLineEdit* file = form.path("Save as", unused_map_path(), "Tiled maps (*.tmx *.tmj)", QFileDialog::AcceptSave);

    QString path;
    const bool made = form.ask("Create", [&] {
        NewMapOptions options{.grid = static_cast<GridKind>(std::min(grid->currentIndex(), 3)),
                              .stagger = grid->currentIndex() == 4 ? Stagger::columns : Stagger::rows,
                              .size = {width->value(), height->value()},
                              .layers = layers->value(),
                              .fill = static_cast<MapFill>(fill->currentIndex()),
                              .seed = QRandomGenerator::global()->generate()};
        if (const int either = std::max(cell_width->value(), cell_height->value()); either > 0)
            options.cell = Size{cell_width->value() > 0 ? cell_width->value() : either,
                                cell_height->value() > 0 ? cell_height->value() : either};
        if (const std::optional<SheetCut> cut = cutting->cut()) {
            options.cell = cut->tile;
            options.margin = cut->margin;
            options.spacing = cut->spacing;
        }
        if (!art->text().isEmpty()) options.art = require(File::open(art->text().toStdString()));
        const Map map = require(new_map(options));
        path = file->text().trimmed();
        if (!path.isEmpty() && QFileInfo(path).suffix().isEmpty()) path += ".tmx";
        if (!form.may_write(path)) return false;
        require(with_consent(
            &form, {}, [&](const SaveOptions& saving) { return write_tiled(map, path.toStdString(), {}, saving); }));
        return true;
    });
    return made ? std::optional(QFileInfo(path).absoluteFilePath()) : std::nullopt;
}

std::optional<CellRect> ask_resize(QWidget* parent, CellRect cells) {
    constexpr int most = 1 << 15;
    Form form(parent, "Resize Map");
    QSpinBox* width = form.number("Width", cells.width, 1, most, " cells");
    QSpinBox* height = form.number("Height", cells.height, 1, most, " cells");
    QSpinBox* right = form.number("Move content right", 0, -most, most, " cells");
    QSpinBox* down = form.number("Move content down", 0, -most, most, " cells");
    form.note("Objects move with the cells. Cells that end up outside are removed.");
    if (!form.ask("Resize")) return std::nullopt;
    return CellRect::at(cells.origin() - Cell{right->value(), down->value()}, {width->value(), height->value()});
}

std::optional<TilesetChange> ask_new_tileset(QWidget* parent, const TilesetList& list) {
    Form form(parent, "Add Tileset");
    QLineEdit* name = form.add("Name", new QLineEdit("New tileset"));
    QStringList modes;
    for (const std::string& mode : list.mode_names()) modes.append(qt(mode));
    QComboBox* mode = modes.isEmpty() ? nullptr : form.choice("Mode", modes);
    if (mode) mode->setCurrentIndex(std::min(1, mode->count() - 1));
    const std::vector<std::string> slot_names = list.slot_names();
    std::vector<QComboBox*> sheets;
    for (std::size_t slot = 0; slot < slot_names.size(); ++slot) {
        QStringList known{""};
        for (const TilesetSummary& tileset : list.tilesets())
            known.append(slot < tileset.sheets.size() ? qt(tileset.sheets[slot]) : "");
        known.sort();
        known.removeDuplicates();
        sheets.push_back(form.choice("Sheet " + qt(slot_names[slot]), known));
        sheets.back()->setEditable(true);
    }
    form.note(qt("A sheet goes by its picture's name, without the folder. The tileset is saved to " +
                 list.file().name() + " at once."));
    if (!form.ask("Add")) return std::nullopt;
    TilesetChange settings{.name = name->text().toStdString()};
    if (mode) settings.mode = mode->currentIndex();
    for (std::size_t slot = 0; slot < slot_names.size(); ++slot)
        if (const QString sheet = sheets[slot]->currentText().trimmed(); !sheet.isEmpty())
            settings.sheets.emplace_back(slot_names[slot], sheet.toStdString());
    return settings;
}

std::optional<PictureRequest> ask_picture(QWidget* parent, OpenMap& map) {
    const Session& session = map.session();
    Form form(parent, "Export Picture or Animation");
    QComboBox* kind = form.choice("Kind", {"Picture (PNG)", "Animation (GIF)", "Animation (animated PNG)"});
    QComboBox* part = form.choice("Part", {"The whole map", "What the canvas shows"});
    if (session.room()) part->addItem(qt("Room " + session.map().rooms[*session.room()].name));
    part->setCurrentIndex(session.room() ? 2 : 0);
    QSpinBox* scale = form.number("Scale", 100, 1, 1600, " %");
    scale->setSingleStep(50);
    const QFileInfo source(path_of(session.file()));
    QLineEdit* file = form.path("Save as", source.dir().filePath(source.baseName() + ".png"),
                                "Pictures (*.png *.gif *.apng)", QFileDialog::AcceptSave);
    QObject::connect(kind, &QComboBox::currentIndexChanged, file, [file](int index) {
        const QString suffix = QFileInfo(file->text()).suffix();
        file->setText(file->text().chopped(suffix.isEmpty() ? 0 : suffix.size() + 1) + (index == 1 ? ".gif" : ".png"));
    });
    form.note("Hidden layers are left out.");
    const bool asked = form.ask("Export", [&] {
        const auto is_named = [named = File::at(file->text().toStdString())](const File& input) {
            return same_file(input, named);
        };
        if (std::ranges::any_of(sources_of(session.document()), is_named))
            refuse("would-overwrite", {}, "The map is drawn from this file, so it is not overwritten",
                   "Choose another name.");
        return form.may_write(file->text());
    });
    if (!asked) return std::nullopt;
    PictureOptions options{
        .scene = session.scene_options(), .scale = scale->value() / 100.0, .animate = kind->currentIndex() > 0};
    if (part->currentIndex() == 1) {
        const Rect shown = map.camera().area();
        options.viewport = shown.size();
        options.camera = shown.origin();
    }
    if (part->currentIndex() == 2) options.scene.room = session.room();
    return PictureRequest{std::move(options), file->text()};
}

void run_with_progress(QWidget* parent, const QString& title, const std::function<void(const Progress&)>& work) {
    constexpr int whole = 1000;
    QProgressDialog dialog(title, "Cancel", 0, whole, parent);
    dialog.setWindowTitle("Export");
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setAutoReset(false);
    std::atomic<int> done = 0;
    std::atomic<bool> is_wanted = true;
    QObject::connect(&dialog, &QProgressDialog::canceled, [&] { is_wanted = false; });
    QTimer ticks;
    QObject::connect(&ticks, &QTimer::timeout, [&] { is_wanted ? dialog.setValue(done) : void(); });
    ticks.start(50);
    dialog.show();

    QEventLoop loop;
    Job job;
    job.start([&] {
        work([&](double share) {
            done = floor_to_int(share * whole);
            return is_wanted.load();
        });
        return [&] { loop.quit(); };
    });
    loop.exec();
}

}  // namespace tw::editor
