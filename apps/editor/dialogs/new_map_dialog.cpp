// Starting a map, or a tileset, from nothing.
#include <array>

#include <QLabel>
#include <QRandomGenerator>
#include <QStandardPaths>

#include <tilewright/formats/blank.hpp>
#include <tilewright/tools/convert.hpp>
#include <tilewright/tools/new_map.hpp>

#include "dialogs.hpp"
#include "parts/consent.hpp"
#include "parts/cutting_editor.hpp"
#include "parts/form.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

constexpr const char* sheet_filter = "Sheets and tilesets (*.png *.bmp *.jpg *.ase *.aseprite *.tsx *.tsj)";

/// The fields of a map that is made here, and then written in whatever format its name asks for.
class GeneratedFields {
public:
    explicit GeneratedFields(Form& form)
        : form_(&form),
          grid_(form.choice("Grid",
                            {"Square", "Isometric", "Staggered", "Hexagonal, pointy tops", "Hexagonal, flat tops"})),
          layers_(form.number("Layers", 2, 1, 32)),
          fill_(form.choice("Fill", {"Empty", "Random tiles", "Random island"})),
          art_(form.path("Sheet or terrain set", {}, sheet_filter, QFileDialog::AcceptOpen)),
          cutting_(form.add_wide(new CuttingEditor)),
          cell_width_(form.number("Cell width", 0, 0, 1024, " px")),
          cell_height_(form.number("Cell height", 0, 0, 1024, " px")) {
        art_->setPlaceholderText("Built-in art");
        for (QSpinBox* side : {cell_width_, cell_height_}) side->setSpecialValueText("Automatic");
        QObject::connect(art_, &QLineEdit::textChanged, &form, [this] { show(true); });
    }

    void show(bool is_shown) {
        for (QWidget* field : std::initializer_list<QWidget*>{grid_, layers_, fill_, art_})
            form_->show_row(field, is_shown);
        cutting_->show_sheet(is_shown ? art_->text() : QString());
        for (QSpinBox* side : {cell_width_, cell_height_}) form_->show_row(side, is_shown && !cutting_->cut());
    }

    /// A digit map has square cells, and pictures only for the tiles that it uses, so an empty one cannot be painted.
    void suit(const MapFamily& family) {
        const bool is_digits = export_target(family.free_file.name()) == ConvertTarget::digit_map;
        fill_->setCurrentIndex(std::to_underlying(is_digits ? MapFill::noise : MapFill::empty));
        if (!is_digits) return;
        grid_->setCurrentIndex(0);
        form_->show_row(grid_, false);
    }

    NewMapOptions options(Size size) const {
        NewMapOptions options{.grid = static_cast<GridKind>(std::min(grid_->currentIndex(), 3)),
                              .stagger = grid_->currentIndex() == 4 ? Stagger::columns : Stagger::rows,
                              .size = size,
                              .layers = layers_->value(),
                              .fill = static_cast<MapFill>(fill_->currentIndex()),
                              .seed = QRandomGenerator::global()->generate()};
        if (const int either = std::max(cell_width_->value(), cell_height_->value()); either > 0)
            options.cell = Size{cell_width_->value() > 0 ? cell_width_->value() : either,
                                cell_height_->value() > 0 ? cell_height_->value() : either};
        if (const std::optional<SheetCut> cut = cutting_->cut()) {
            options.cell = cut->tile;
            options.margin = cut->margin;
            options.spacing = cut->spacing;
        }
        if (!art_->text().isEmpty()) options.art = require(File::open(art_->text().toStdString()));
        return options;
    }

private:
    Form* form_;
    QComboBox* grid_;
    QSpinBox* layers_;
    QComboBox* fill_;
    QLineEdit* art_;
    CuttingEditor* cutting_;
    QSpinBox* cell_width_;
    QSpinBox* cell_height_;
};

}  // namespace

std::optional<QString> ask_new_map(QWidget* parent, OpenMap* open) {
    const File folder =
        open && open->session().file().disk_path()
            ? open->session().file().parent()
            : File::at(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation).toStdString());
    const std::vector<MapFamily> families = map_families(folder);
    Form form(parent, "New Map");
    QComboBox* family = form.choice("Kind", {});
    QLineEdit* name = form.add("Name", new QLineEdit);
    name->setPlaceholderText("Of the map, or of its first room");
    QSpinBox* width = form.number("Width", 40, 1, 8192, " cells");
    QSpinBox* height = form.number("Height", 30, 1, 8192, " cells");
    GeneratedFields generated(form);
    QLineEdit* file = form.path("Save as", {}, {}, QFileDialog::AcceptSave);
    QLabel* advice = form.note({});
    QObject::connect(family, &QComboBox::currentIndexChanged, &form, [&](int index) {
        const MapFamily& chosen = families[index];
        generated.show(!chosen.has_blank);
        form.show_row(name, chosen.has_blank);
        form.show_row(advice, !chosen.advice.empty());
        generated.suit(chosen);
        advice->setText(qt(chosen.advice));
        width->setValue(chosen.size.width);
        height->setValue(chosen.size.height);
        file->setText(QDir::toNativeSeparators(path_of(chosen.free_file)));
    });
    for (const MapFamily& listed : families) family->addItem(qt(listed.name));
    for (int i = 0; open && i < family->count(); ++i)
        if (families[i].free_file.extension() == open->session().file().extension()) family->setCurrentIndex(i);

    QString path;
    const bool made = form.ask("Create", [&] {
        const MapFamily& chosen = families[family->currentIndex()];
        path = file->text().trimmed();
        if (!path.isEmpty() && QFileInfo(path).suffix().isEmpty()) path += qt(chosen.free_file.extension());
        if (!form.may_write(path)) return false;
        BlankMap wanted{File::at(path.toStdString()), {width->value(), height->value()}};
        if (chosen.has_blank && !name->text().trimmed().isEmpty()) wanted.name = name->text().trimmed().toStdString();
        if (!chosen.model.empty()) wanted.model = File::at(examples_folder().filePath(qt(chosen.model)).toStdString());
        Loader loader(require(Origin{}.load_options()));
        if (std::vector<EncodedFile> files = require(blank_map_files(wanted, loader)); !files.empty()) {
            if (QFileInfo::exists(path)) files.front().fate = EncodedFile::Fate::changed;
            require(save_encoded(files));
            return true;
        }
        const std::optional<ConvertTarget> target = export_target(path.toStdString());
        if (!target || chosen.has_blank) refuse("usage", {}, "This is no name or place for such a map", chosen.advice);
        NewMapOptions options = generated.options(wanted.size);
        options.for_digit_map = target == ConvertTarget::digit_map;
        const Map map = require(new_map(options));
        require(with_consent(&form, {}, [&](const SaveOptions& saving) {
            return export_map(map, path.toStdString(), *target, saving);
        }));
        return true;
    });
    return made ? std::optional(QFileInfo(path).absoluteFilePath()) : std::nullopt;
}

TilesetPtr ask_sheet(QWidget* parent, const File& map) {
    Form form(parent, "Add Tileset");
    QLineEdit* path = form.path("Sheet or tileset", path_of(map.parent()) + "/", sheet_filter, QFileDialog::AcceptOpen);
    auto* cutting = form.add_wide(new CuttingEditor);
    QObject::connect(path, &QLineEdit::textChanged, &form, [&] { cutting->show_sheet(path->text()); });
    TilesetPtr tileset;
    const bool asked = form.ask("Add", [&] {
        NewMapOptions options{.size = {1, 1}, .art = require(File::open(path->text().toStdString()))};
        if (const std::optional<SheetCut> cut = cutting->cut()) {
            options.cell = cut->tile;
            options.margin = cut->margin;
            options.spacing = cut->spacing;
        }
        tileset = require(new_map(options)).tilesets.front().tileset;
        return true;
    });
    return asked ? tileset : nullptr;
}

}  // namespace tw::editor
