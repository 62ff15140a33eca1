// Opening any supported file.
//
//     auto document = tw::open_document("harbour.tmx");
//     if (!document) return report(document.error());
//     const tw::Map& map = (*document)->map();
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <typeinfo>
#include <vector>

#include <tilewright/formats/document.hpp>
#include <tilewright/world/project.hpp>

namespace tw {

using DocumentPtr = std::unique_ptr<Document>;

struct LoadOptions {
    std::vector<File> assets;        ///< Searched after the map's own project: a game install, an RTP, other mods.
    std::optional<File> rules;       ///< Makes a text file a character grid, autotiled by this rule file.
    std::vector<File> tile_folders;  ///< A digit map's pictures, lowest layer first.
};

/// Opens files, and reads what they share only once. Several threads may use one loader, a copy shares what
/// it has read, and documents outlive it.
class Loader {
public:
    explicit Loader(LoadOptions options = {});
    /// One that shares only its sheets, for when other files have changed.
    Loader afresh() const;

    /// The kind of file is recognised from the file itself.
    [[nodiscard]] Result<DocumentPtr> open(const File& file);
    /// Reads `bytes` as if `file` held them.
    [[nodiscard]] Result<DocumentPtr> open(const File& file, std::string bytes);
    /// Every map in a mod, a game or any other folder.
    Project open_project(const File& folder) const;
    /// Every file in the folder that `open` recognises, maps or not.
    std::vector<File> recognised_files(const File& folder) const;

    const LoadOptions& options() const { return options_; }

    /// The picture's size is read now and its pixels when they are first drawn.
    [[nodiscard]] Result<SheetPtr> sheet(const File& file, std::optional<Color> color_key = {});

    /// What `make` gave when this key was first asked for with this type. `make` may itself use the loader.
    template <class T>
    std::shared_ptr<const T> shared(const std::string& key, const std::function<T()>& make) {
        return std::static_pointer_cast<const T>(
            remember(typeid(T).name() + key, [&] { return std::make_shared<const T>(make()); }));
    }

private:
    struct Memory;

    Result<DocumentPtr> open_as_spelled(const File& file, std::string bytes);
    std::shared_ptr<const void> remember(const std::string& key,
                                         const std::function<std::shared_ptr<const void>()>& make);

    LoadOptions options_;
    std::shared_ptr<Memory> memory_;
    std::shared_ptr<Memory> sheets_;
};

/// The ends of names, such as `.tmx`, that only files of the supported formats have.
std::span<const std::string_view> unmistakable_endings();

[[nodiscard]] Result<DocumentPtr> open_document(std::string_view path, LoadOptions options = {});
/// Fails for a file that only serves maps, such as a tileset.
[[nodiscard]] Result<> expect_map(const Document& document, std::string remedy = {});
/// For a game that only reads its maps. A map that is not whole, such as one with a missing tileset, is an error.
[[nodiscard]] Result<Map> load_map(std::string_view path, LoadOptions options = {});

}  // namespace tw
