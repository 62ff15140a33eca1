// Packs pictures onto a few large pages, and remembers where they lie.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include <tilewright/render/vertex_batches.hpp>

namespace tw {

class TextureAtlas {
public:
    struct Slot {
        std::uint32_t page = 0;
        RectF uv;
    };

    explicit TextureAtlas(int page_side) : page_side_(page_side) {}

    /// Starts afresh if a page has been added since it last did, so that what is no longer drawn makes room and what
    /// is drawn stays on few pages.
    void begin_frame();

    /// Where the picture with this key lies. `make` gives it the first time. No key is 0.
    template <class Make>
    Slot find(std::uint64_t key, Make make) {
        Shortcut& shortcut = shortcuts_[key % shortcuts_.size()];
        if (shortcut.key != key) {
            const auto found = slots_.find(key);
            shortcut = {key, found != slots_.end() ? found->second : slots_.emplace(key, pack(make())).first->second};
        }
        return shortcut.slot;
    }
    /// A white spot, on the preferred page if that has one.
    Slot white_spot(std::uint32_t preferred);
    /// A page for a picture that is new on every frame.
    std::uint32_t scratch_page(Size size);

    std::vector<AtlasPage>& pages() { return pages_; }

private:
    /// Stamps are numbered in a row, so this spares nearly every look-up in `slots_`.
    struct Shortcut {
        std::uint64_t key = 0;
        Slot slot;
    };
    struct Shelf {
        std::uint32_t page;
        Rect free;
    };

    Slot pack(const Image& image);
    Shelf& shelf_for(Size size);
    std::uint32_t open_page(Size size);
    void open_shared_page();
    Slot slot_at(std::uint32_t page, Rect area) const;

    int page_side_;
    std::vector<AtlasPage> pages_;
    std::uint32_t pages_in_use_ = 0;  ///< The others are kept for their memory.
    std::optional<std::uint32_t> pages_after_reset_;
    std::optional<std::uint32_t> scratch_;
    std::vector<std::uint32_t> shared_pages_;
    int free_top_ = 0;  ///< On the last shared page.
    std::vector<Shelf> shelves_;
    std::unordered_map<std::uint64_t, Slot> slots_;
    std::array<Shortcut, 4096> shortcuts_{};
};

}  // namespace tw
