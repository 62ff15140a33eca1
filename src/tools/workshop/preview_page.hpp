// Laying out the picture of `preview_tileset`.
#pragma once

#include <string>
#include <vector>

#include <tilewright/core/image.hpp>
#include <tilewright/tools/tileset_preview.hpp>

namespace tw::workshop {

/// A mask beside its tiles. One with no tiles is a gap.
struct Card {
    std::string symbols;  ///< Row by row, without dashes.
    int columns = 3;
    std::string label;
    std::string note;
    std::vector<Image> tiles;
};

/// All that is shown of one tileset. Its pictures are at their own size.
struct Page {
    std::string title;
    std::string summary;
    Size tile;
    Image shape;
    std::vector<Card> cards;
    std::size_t gaps = 0;
};

/// Stands for a tile that is not there.
Image gap_mark(Size tile);
/// One below the other. Their tiles are all of one size.
Image draw_pages(const std::vector<Page>& pages, const PreviewOptions& options);

}  // namespace tw::workshop
