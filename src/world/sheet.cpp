#include <tilewright/world/sheet.hpp>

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

SheetPtr Sheet::make(Source source) { return std::make_shared<const Sheet>(std::move(source)); }

SheetPtr Sheet::from_image(std::string name, Image image) {
    const Size size = image.size();
    return make(
        {std::move(name), size, [image = std::move(image)]() mutable -> Result<Image> { return std::move(image); }});
}

SheetPtr Sheet::stand_in(std::string name, Size size, Finding problem) {
    return make({.name = std::move(name),
                 .size = size,
                 .decode = [size]() -> Result<Image> { return chequered(size); },
                 .problem = std::move(problem)});
}

const Image& Sheet::image() const {
    std::call_once(decoded_, [this] {
        Result<Image> decoded = source_.decode();
        problem_ = decoded ? source_.problem : std::move(decoded.error());
        image_ = decoded ? std::move(*decoded) : chequered(source_.size);
        if (source_.color_key) image_.clear_color(*source_.color_key);
    });
    return image_;
}

const std::optional<Finding>& Sheet::problem() const {
    image();
    return problem_;
}

}  // namespace tw
