#include <tilewright/render/effect.hpp>

#include <atomic>

#include "fingerprint.hpp"

namespace tw {

namespace {

enum EffectKind : std::uint64_t { swap_kind, key_kind, opaque_kind, fill_kind, shape_kind, limit_kind, first_custom };

constexpr Color with_alpha_of(Color color, Color other) { return {color.r, color.g, color.b, other.a}; }

template <class T>
T setting_of(const std::vector<Parameter>& all, std::string_view name) {
    for (const Parameter& parameter : all)
        if (const T* value = std::get_if<T>(&parameter.value); value && parameter.name == name) return *value;
    return {};
}

}  // namespace

double Parameters::number(std::string_view name) const { return setting_of<double>(all, name); }
Color Parameters::color(std::string_view name) const { return setting_of<Color>(all, name); }

Effect::Effect() = default;
Effect::Effect(const Effect& other) = default;
Effect::Effect(Effect&& other) noexcept = default;
Effect& Effect::operator=(const Effect& other) = default;
Effect& Effect::operator=(Effect&& other) noexcept = default;
Effect::~Effect() = default;

Effect Effect::of(std::uint64_t kind, std::vector<Parameter> parameters, Filter filter) {
    Effect effect;
    effect.steps_.push_back({kind, {std::move(parameters)}, std::move(filter)});
    effect.take_fingerprint();
    return effect;
}

Effect Effect::palette_swap(const std::vector<std::pair<Color, Color>>& swaps) {
    std::vector<Color> sources;
    std::vector<Parameter> targets;
    for (const auto& [from, to] : swaps) {
        sources.push_back(with_alpha_of(from, white));
        targets.push_back({to_hex(sources.back()), to});
    }
    return of(swap_kind, std::move(targets), [sources](Image& image, const Parameters& parameters) {
        for (Color& pixel : image.pixels())
            if (const auto found = std::ranges::find(sources, with_alpha_of(pixel, white)); found != sources.end())
                pixel = with_alpha_of(std::get<Color>(parameters.all[found - sources.begin()].value), pixel);
    });
}

Effect Effect::transparent(Color key) {
    return of(key_kind, {{"transparent", key}}, [](Image& image, const Parameters& parameters) {
        const Color clear = parameters.color("transparent");
        for (Color& pixel : image.pixels())
            if (with_alpha_of(clear, pixel) == pixel) pixel.a = 0;
    });
}

Effect Effect::opaque() {
    return of(opaque_kind, {}, [](Image& image, const Parameters&) {
        for (Color& pixel : image.pixels()) pixel.a = 255;
    });
}

Effect Effect::fill(Color color) {
    return of(fill_kind, {{"fill", color}},
              [](Image& image, const Parameters& parameters) { image.fill(image.bounds(), parameters.color("fill")); });
}

Effect Effect::silhouette(Color color, double amount) {
    return of(shape_kind, {{"color", color}, {"amount", amount}}, [](Image& image, const Parameters& parameters) {
        const Color target = parameters.color("color");
        const double share = parameters.number("amount");
        if (std::isnan(share) || share <= 0) return;
        for (Color& pixel : image.pixels()) pixel = with_alpha_of(mixed(pixel, target, std::min(share, 1.0)), pixel);
    });
}

Effect Effect::alpha_threshold(double limit) {
    return of(limit_kind, {{"limit", limit}}, [](Image& image, const Parameters& parameters) {
        const double least = std::max(parameters.number("limit") * 255, 1.0);
        for (Color& pixel : image.pixels()) pixel.a = pixel.a >= least ? 255 : 0;
    });
}

Effect Effect::custom(PixelFunction function, std::vector<Parameter> parameters) {
    static std::atomic<std::uint64_t> next_kind = first_custom;
    return of(next_kind++, std::move(parameters), [shade = std::move(function)](Image& image, const Parameters& given) {
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                image[{x, y}] = shade(image[{x, y}], {(x + 0.5) / image.width(), (y + 0.5) / image.height()}, given);
    });
}

Effect Effect::then(const Effect& next) const {
    Effect chain = *this;
    chain.steps_.append_range(next.steps_);
    chain.take_fingerprint();
    return chain;
}

bool Effect::set(std::string_view name, Parameter::Setting value) {
    bool found = false;
    for (Step& step : steps_)
        for (Parameter& parameter : step.parameters.all) {
            if (parameter.name != name || parameter.value.index() != value.index()) continue;
            parameter.value = value;
            found = true;
        }
    take_fingerprint();
    return found;
}

const Parameter::Setting* Effect::get(std::string_view name) const {
    for (const Step& step : steps_)
        for (const Parameter& parameter : step.parameters.all)
            if (parameter.name == name) return &parameter.value;
    return nullptr;
}

Image Effect::applied_to(Image image) const {
    for (const Step& step : steps_) step.filter(image, step.parameters);
    return image;
}

void Effect::take_fingerprint() {
    Fingerprint print;
    for (const Step& step : steps_) {
        print.add(step.kind);
        for (const Parameter& parameter : step.parameters.all) {
            print.add(std::uint64_t{std::hash<std::string>{}(parameter.name)});
            std::visit([&](auto value) { print.add(value); }, parameter.value);
        }
    }
    fingerprint_ = steps_.empty() ? 0 : print.value();
}

}  // namespace tw
