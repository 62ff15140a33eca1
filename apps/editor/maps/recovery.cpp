#include "recovery.hpp"

#include <QDataStream>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include <tilewright/core/output_file.hpp>

namespace tw::editor {

namespace {

constexpr quint32 recovery_version = 0x54570200;
/// In place of other files it has traits, as they lay in memory.
constexpr quint32 first_recovery_version = 0x54570110;
static_assert(sizeof(Traits) == 16, "files of the first version need their own reader of traits now");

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
    for (const UnsavedWork::Other& other : work.others)
        out << QByteArray::fromStdString(other.path) << other.bytes.has_value()
            << QByteArray::fromStdString(other.bytes.value_or("")) << other.has_own_records;
    return write_file(path_.toStdString(), {bytes.data(), static_cast<std::size_t>(bytes.size())}, Durability::cached);
}

std::optional<Recovery::Content> Recovery::read() const {
    QFile file(path_);
    if (!file.open(QIODevice::ReadOnly)) return std::nullopt;
    QDataStream in(&file);
    in.setVersion(QDataStream::Qt_6_0);
    quint32 version = 0;
    in >> version;
    if (version != recovery_version && version != first_recovery_version) return std::nullopt;
    QVariant origin;
    QByteArray bytes;
    in >> origin >> bytes;
    Content content{Origin::from_variant(origin), {bytes.toStdString()}, QFileInfo(file).lastModified()};
    while (version == recovery_version && !in.atEnd() && in.status() == QDataStream::Ok) {
        UnsavedWork::Other& other = content.work.others.emplace_back();
        QByteArray path;
        bool is_there = false;
        in >> path >> is_there >> bytes >> other.has_own_records;
        other.path = path.toStdString();
        if (is_there) other.bytes = bytes.toStdString();
    }
    while (version == first_recovery_version && !in.atEnd()) {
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
