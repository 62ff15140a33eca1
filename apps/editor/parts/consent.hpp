// What `--force` is to the command.
#pragma once

#include <QMessageBox>

#include <tilewright/formats/save.hpp>

#include "look.hpp"

namespace tw::editor {

/// Runs `write` with SaveOptions, and again by force if a file is in its way and the user agrees.
template <class Write>
auto with_consent(QWidget* parent, SaveOptions options, Write write) {
    auto result = write(options);
    if (result || options.force || !result.error().remedy.contains("--force")) return result;
    Finding& obstacle = result.error();
    obstacle.remedy.clear();
    QMessageBox question(QMessageBox::Warning, "A File Is in the Way",
                         qt(obstacle.place.file + ": " + obstacle.message + ".\n\nWrite it all the same?"),
                         QMessageBox::Yes | QMessageBox::No, parent);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    if (question.exec() != QMessageBox::Yes) return result;
    options.force = true;
    return write(options);
}

}  // namespace tw::editor
