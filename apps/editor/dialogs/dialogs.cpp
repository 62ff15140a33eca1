#include "dialogs.hpp"

#include <atomic>

#include <QEventLoop>
#include <QProgressDialog>

#include "parts/form.hpp"
#include "parts/look.hpp"

namespace tw::editor {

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
