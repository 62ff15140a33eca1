#include "atlas.hpp"

namespace tw {

namespace {

constexpr Rect white_patch{0, 0, 3, 3};

/// Repeats the picture's edge in a one-pixel border, where a scaled or turned quad's samples may stray.
void paste_with_border(Image& page, const Image& image, Point at) {
    for (int y = -1; y <= image.height(); ++y) {
        const auto source = image.row(std::clamp(y, 0, image.height() - 1));
        const auto target = page.row(at.y + y).subspan(at.x - 1, source.size() + 2);
        std::ranges::copy(source, target.begin() + 1);
        target.front() = source.front();
        target.back() = source.back();
    }
}

}  // namespace

void TextureAtlas::begin_frame() {
    for (AtlasPage& page : pages_) page.changed = {};
    if (!pages_after_reset_ && pages_in_use_ > 0) {
        pages_after_reset_ = pages_in_use_;
        // One spare page is enough for a game whose pictures come and go.
        pages_.resize(std::min<std::size_t>(pages_.size(), pages_in_use_ + 1));
    }
    if (pages_in_use_ <= pages_after_reset_.value_or(0)) return;
    pages_in_use_ = 0;
    pages_after_reset_.reset();
    scratch_.reset();
    shared_pages_.clear();
    shelves_.clear();
    slots_.clear();
    shortcuts_.fill({});
}

TextureAtlas::Slot TextureAtlas::white_spot(std::uint32_t preferred) {
    if (shared_pages_.empty()) open_shared_page();
    const bool has_one = std::ranges::contains(shared_pages_, preferred);
    return slot_at(has_one ? preferred : shared_pages_.back(), white_patch.grown(-1));
}

std::uint32_t TextureAtlas::scratch_page(Size size) {
    if (!scratch_) scratch_ = open_page(size);
    AtlasPage& page = pages_[*scratch_];
    if (page.image.size() != size) page.image = Image(size);
    page.changed = page.image.bounds();
    return *scratch_;
}

TextureAtlas::Slot TextureAtlas::pack(const Image& image) {
    const Size padded{image.width() + 2, image.height() + 2};
    std::uint32_t index = 0;
    Point corner;
    if (std::max(padded.width, padded.height + white_patch.height) > page_side_) {
        index = open_page(padded);
    } else {
        Shelf& shelf = shelf_for(padded);
        index = shelf.page;
        corner = shelf.free.origin();
        shelf.free.x += padded.width;
        shelf.free.width -= padded.width;
    }
    const Rect area = Rect::at(corner, padded);
    AtlasPage& page = pages_[index];
    paste_with_border(page.image, image, corner + Point{1, 1});
    page.changed = page.changed.united(area);
    return slot_at(index, area.grown(-1));
}

TextureAtlas::Shelf& TextureAtlas::shelf_for(Size size) {
    for (Shelf& shelf : shelves_)
        if (shelf.free.width >= size.width && shelf.free.height >= size.height && shelf.free.height <= 2 * size.height)
            return shelf;
    if (shared_pages_.empty() || free_top_ + size.height > page_side_) open_shared_page();
    shelves_.push_back({shared_pages_.back(), {0, free_top_, page_side_, size.height}});
    free_top_ += size.height;
    return shelves_.back();
}

std::uint32_t TextureAtlas::open_page(Size size) {
    if (pages_in_use_ == pages_.size()) pages_.emplace_back();
    if (Image& image = pages_[pages_in_use_].image; image.size() != size) image = Image(size);
    return pages_in_use_++;
}

void TextureAtlas::open_shared_page() {
    AtlasPage& page = pages_[shared_pages_.emplace_back(open_page({page_side_, page_side_}))];
    page.image.fill(white_patch, white);
    page.changed = white_patch;
    free_top_ = white_patch.height;
}

TextureAtlas::Slot TextureAtlas::slot_at(std::uint32_t page, Rect area) const {
    const double width = pages_[page].image.width();
    const double height = pages_[page].image.height();
    return {page, {area.x / width, area.y / height, area.width / width, area.height / height}};
}

}  // namespace tw
