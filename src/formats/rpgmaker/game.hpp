// The project around a data file: its engine, its System and Tilesets, and where its pictures are.
#pragma once

#include <tilewright/formats/loader.hpp>

#include "data_file.hpp"
#include "engine.hpp"

namespace tw::rpg {

/// In the order in which they are tried. Data files name a picture without one.
inline constexpr std::array<std::string_view, 5> picture_endings{".png", ".jpg", ".jpeg", ".bmp", ""};

/// Read once for all the maps of a project.
struct Game {
    Engine engine = Engine::vx_ace;
    File data_folder;
    std::string extension;    ///< Of its data files.
    std::vector<File> roots;  ///< The project, the user's asset folders, and the installed RTPs.
    int tile_side = 32;
    Size screen;
    bool leans_on_rtp = false;               ///< It may take pictures from an RTP that is neither named nor installed.
    std::shared_ptr<const DataFile> system;  ///< These two are null if the file is missing or damaged.
    std::shared_ptr<const DataFile> tilesets;  ///< For VX it is System.
    Findings findings;                         ///< Why, if one is damaged.

    static std::shared_ptr<const Game> around(const File& data_file, Loader& loader);

    Datum system_data() const { return system ? system->root() : Datum{}; }
    Datum tileset_data() const { return tilesets ? tilesets->root() : Datum{}; }
    std::string map_file_name(int id) const;
    std::vector<File> map_files() const;
    /// Whether a picture that is missing may well be one of the RTP's.
    bool may_be_stock(std::string_view folder, std::string_view name) const;

    /// Null if there is no such picture. A damaged one gives an error, and an encrypted one throws a Refusal.
    Result<SheetPtr> find_picture(Loader& loader, std::string_view folder, std::string_view name) const;
    /// The picture, or else a stand-in of that size that `draw` makes.
    SheetPtr picture_or(Loader& loader, std::string_view folder, std::string_view name, Size size,
                        std::function<Image()> draw) const;
};

std::string map_file_name(int id, std::string_view extension);
/// 12 for `Map012.rvdata2`.
std::optional<int> map_id_of(const File& file);
[[noreturn]] void refuse_encrypted(const File& file);

}  // namespace tw::rpg
