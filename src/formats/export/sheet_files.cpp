#include "sheet_files.hpp"

#include <tilewright/codec/sealed_png.hpp>
#include <tilewright/core/parallel.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/world/sheet_problems.hpp>

namespace tw::exporting {

SheetFiles::SheetFiles(const std::string& path, const Map& map, Stays stays, Lowering& lowering)
    : folder_(native_path(absolute_path(path)).parent_path()),
      art_folder_(file_word(split_path(path).stem) + "-tiles"),
      stays_(std::move(stays)),
      lowering_(&lowering) {
    // A picture that stays in use must not be written over.
    for (const SheetPtr& sheet : sheets_of(map))
        if (stays_(*sheet)) names_.claim(path_to(*sheet->file()));
}

std::string SheetFiles::path_to(const File& file) const {
    return generic_path(native_path(*file.disk_path()).lexically_proximate(folder_));
}

std::string SheetFiles::path_of(const SheetPtr& sheet) {
    if (stays_ && stays_(*sheet)) return path_to(*sheet->file());
    std::string& path = by_sheet_[sheet];
    if (!path.empty()) return way_up_ + path;

    lowering_->note_art(sheet);
    const std::string_view name = sheet->name();
    const std::string word =
        file_word(name.substr(0, fold_case(name).ends_with(".png") ? name.size() - 4 : name.size()));
    const std::span<const Color> pixels = sheet->image().pixels();
    const auto [size, crc] = digest_of({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
    const auto [known, is_new] = by_content_.try_emplace({word, sheet->size().width, size, crc});
    if (is_new) {
        known->second = names_.claim(art_folder_ + '/' + word, ".png");
        waiting_.push_back(sheet);
    }
    path = known->second;
    return way_up_ + path;
}

std::vector<Companion> SheetFiles::take_pictures() {
    std::vector<Companion> files(waiting_.size());
    parallel_for(files.size(),
                 [&](std::size_t i) { files[i] = {by_sheet_.at(waiting_[i]), sealed_png(waiting_[i]->image())}; });
    waiting_.clear();
    by_sheet_.clear();
    return files;
}

}  // namespace tw::exporting
