#include "recovery.hpp"

#include <QDataStream>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include <tilewright/core/output_file.hpp>

namespace tw::editor {

namespace {

/// Traits are stored as they lie in memory, so their size is part of the version.
constexpr quint32 recovery_version = 0x54570100 + sizeof(Traits);

QDir recovery_folder() { return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"}; }

}  // namespace

Recovery::Recovery() : Recovery(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".work")) {}

Recovery::Recovery(const QString& path) : path_(path), lock_(path + ".lock") { lock_.setStaleLockTime(0); }

std::vector<std::shared_ptr<Recovery>> Recovery::abandoned() {
    std::vector<std::shared_ptr<Recovery>> found;
    for (const QFileInfo& file : recovery_folder().entryInfoList({"*.work"}, QDir::Files, QDir::Time)) {
        std::shared_ptr<Recovery> recovery(new Recovery(file.filePath()));
        if (recovery->lock_.tryLock()) found.push_back(std::move(recovery));
    }
    return found;
}

Result<> Recovery::write(const Origin& origin, const UnsavedWork& work) {
    recovery_folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setVersion(QDataStream::Qt_6_0);
    out << recovery_version << origin.to_variant() << QByteArray::fromStdString(work.bytes);
    for (const auto& [tile, traits] : work.traits) {
        out << tile.bits;
        out.writeRawData(reinterpret_cast<const char*>(&traits), sizeof traits);
    }
    return write_file(path_.toStdString(), {bytes.data(), static_cast<std::size_t>(bytes.size())}, Durability::cached);
}

std::optional<Recovery::Content> Recovery::read() const {
    QFile file(path_);
    if (!file.open(QIODevice::ReadOnly)) return std::nullopt;
    QDataStream in(&file);
    in.setVersion(QDataStream::Qt_6_0);
    quint32 version = 0;
    in >> version;
    if (version != recovery_version) return std::nullopt;
    QVariant origin;
    QByteArray bytes;
    in >> origin >> bytes;
    Content content{Origin::from_variant(origin), {bytes.toStdString()}, QFileInfo(file).lastModified()};
    while (!in.atEnd()) {
        auto& [tile, traits] = content.work.traits.emplace_back();
        in >> tile.bits;
        if (in.readRawData(reinterpret_cast<char*>(&traits), sizeof traits) != sizeof traits) return std::nullopt;
    }
    return in.status() == QDataStream::Ok ? std::optional(std::move(content)) : std::nullopt;
}

void Recovery::discard() {
    QFile::remove(path_);
    lock_.unlock();
}

}  // namespace tw::editor
