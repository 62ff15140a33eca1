#include <tilewright/world/sheet.hpp>

#include <algorithm>
#include <utility>

namespace tw {

namespace {

Image chequered(Size size) {
    Image image(size);
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            image[{x, y}] = Color::rgb((x / 4 + y / 4) % 2 == 0 ? 0xb0609c : 0x7c4470);
    return image;
}

}  // namespace

Sheet::Sheet(Source source) : source_(std::move(source)) {}

SheetPtr Sheet::make(Source source) { return std::make_shared<const Sheet>(std::move(source)); }

SheetPtr Sheet::from_image(std::string name, Image image) {
    const Size size = image.size();
    return make(
        {std::move(name), size, [image = std::move(image)] mutable -> Result<Image> { return std::move(image); }});
}

SheetPtr Sheet::stand_in(std::string name, Size size, Finding problem) {
    return make({.name = std::move(name),
                 .size = size,
                 .decode = [size] -> Result<Image> { return chequered(size); },
                 .problem = std::move(problem)});
}

void Sheet::decode_top(int rows) const {
    if (is_whole_ || (source_.decode_top && rows <= image_.height())) return;
    // Growing copies the rows so far, so they at least double.
    const Result<> decoded = source_.decode_top
                                 ? source_.decode_top(image_, std::max(rows, 2 * image_.height()))
                                 : source_.decode().transform([this](Image whole) { image_ = std::move(whole); });
    if (!decoded) image_ = chequered(source_.size);
    if (source_.color_key) image_.clear_color(*source_.color_key);
    if (source_.decode_top && image_.height() < source_.size.height) return;

    problem_ = decoded ? source_.problem : decoded.error();
    source_.decode = nullptr;
    source_.decode_top = nullptr;
    is_whole_ = true;
}

const Image& Sheet::image() const {
    if (!is_whole_) {
        const std::scoped_lock lock(mutex_);
        decode_top(source_.size.height);
    }
    return image_;
}

void Sheet::with_top(int rows, const std::function<void(const Image&)>& use) const {
    std::unique_lock lock(mutex_, std::defer_lock);
    if (!is_whole_) lock.lock();
    decode_top(rows);
    use(image_);
}

const std::optional<Finding>& Sheet::problem() const {
    image();
    return problem_;
}

}  // namespace tw
