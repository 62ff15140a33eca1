// Changes to a picture's pixels, as values with named parameters.
//
//     tw::Effect flash = tw::Effect::palette_swap({{red, blue}}).then(tw::Effect::silhouette());
//     flash.set("amount", 0.5);
//     list.add(sheet.stamp({.index = 3}, flash), at);
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <tilewright/core/image.hpp>

namespace tw {

struct Parameter {
    using Setting = std::variant<double, Color>;
    std::string name;
    Setting value;
};

/// The parameters of one step of an effect. A name that is missing, or of the other type, reads as zero.
struct Parameters {
    std::vector<Parameter> all;

    double number(std::string_view name) const;
    Color color(std::string_view name) const;
};

/// A chain of steps; the default one changes nothing. Effects are baked into pictures, so they look the same on the
/// processor and on any GPU.
class Effect {
public:
    /// `uv` is the pixel's centre, from 0,0 at the picture's top left to 1,1 at its bottom right.
    using PixelFunction = std::function<Color(Color color, Vec2 uv, const Parameters& parameters)>;

    Effect();
    Effect(const Effect& other);
    Effect(Effect&& other) noexcept;
    Effect& operator=(const Effect& other);
    Effect& operator=(Effect&& other) noexcept;
    ~Effect();

    /// One look-up, so colours can change places, and alpha is kept. Each parameter is named for the colour that it
    /// replaces, such as `#ff004d`.
    static Effect palette_swap(const std::vector<std::pair<Color, Color>>& swaps);
    /// Pixels of the colour `transparent` become clear. Put it before a swap to test the sheet's own colours.
    static Effect transparent(Color key);
    /// No pixel is clear any more, as after PICO-8's `palt(0, false)`.
    static Effect opaque();
    /// Every pixel, clear or not, becomes the colour `fill`.
    static Effect fill(Color color);
    /// Pixels move towards `color` by `amount`, from 0 to 1, and keep their alpha.
    static Effect silhouette(Color color = white, double amount = 1);
    /// Pixels whose alpha reaches `limit`, from 0 to 1, become opaque, and the others clear.
    static Effect alpha_threshold(double limit = 0.5);
    /// The function must depend on its arguments only, since its results are cached. Make the effect once and copy it:
    /// each call here counts as another function.
    static Effect custom(PixelFunction function, std::vector<Parameter> parameters = {});

    /// This effect followed by `next`.
    Effect then(const Effect& next) const;

    /// Sets every parameter of this name and type in the chain. False if there is none.
    bool set(std::string_view name, Parameter::Setting value);
    /// The first parameter of this name; null if there is none.
    const Parameter::Setting* get(std::string_view name) const;

    bool empty() const { return steps_.empty(); }
    Image applied_to(Image image) const;
    /// Equal for effects with the same steps and settings, so it can key a cache.
    std::uint64_t fingerprint() const { return fingerprint_; }

private:
    using Filter = std::function<void(Image& image, const Parameters& parameters)>;
    struct Step {
        std::uint64_t kind;
        Parameters parameters;
        Filter filter;
    };

    static Effect of(std::uint64_t kind, std::vector<Parameter> parameters, Filter filter);
    void take_fingerprint();

    std::vector<Step> steps_;
    std::uint64_t fingerprint_ = 0;
};

}  // namespace tw
