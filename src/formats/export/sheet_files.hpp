#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <tilewright/core/unique_names.hpp>
#include <tilewright/formats/save.hpp>

#include "lowering.hpp"

namespace tw::exporting {

/// Gives each sheet its path from the files that use it, and remembers those that have to be written.
class SheetFiles {
public:
    using Stays = std::function<bool(const Sheet&)>;

    /// For one map at `path`: the sheets that `stays` accepts are named where they lie, and the others go into
    /// `<stem>-tiles`.
    SheetFiles(const std::string& path, const Map& map, Stays stays, Lowering& lowering);
    /// For a project: all go into `art`.
    explicit SheetFiles(Lowering& lowering) : art_folder_("art"), way_up_("../"), lowering_(&lowering) {}

    std::string path_to(const File& file) const;
    std::string path_of(const SheetPtr& sheet);
    /// Those that are new since the last call.
    std::vector<Companion> take_pictures();

private:
    std::filesystem::path folder_;
    std::string art_folder_;
    std::string way_up_;
    Stays stays_;
    Lowering* lowering_;
    UniqueNames names_;
    std::map<SheetPtr, std::string> by_sheet_;
    /// By name, width and pixels, since each map of a project makes its own copy of some sheets.
    std::map<std::tuple<std::string, int, std::uint64_t, std::uint64_t>, std::string> by_content_;
    std::vector<SheetPtr> waiting_;
};

}  // namespace tw::exporting
