#include "blend_arguments.hpp"

#include <cmath>

#include <fmt/format.h>

#include "input.hpp"

namespace tw::cli {

namespace {

double share_argument(std::string_view option, double value) {
    if (std::isnan(value) || value < 0 || value > 1) refuse_usage(fmt::format("{} takes a number from 0 to 1", option));
    return value;
}

}  // namespace

void BlendArguments::declare(Command& command) {
    command.section("Blending")
        .option("--blend-edge", "KIND", edge, "soft (default), or crisp for pixel art")
        .one_of({"soft", "crisp"})
        .option("--blend-roughness", "F", roughness, "From 0 for smooth curves to 1 for ragged ones (default 0.6)")
        .option("--blend-shadow", "F", shadow, "From 0 to 1: the shadow along a border (default 0.5)")
        .option("--blend-seed", "N", seed, "Another number gives other borders")
        .option("--blend-layer", "NAME", layer, "The ground layer (default: the lowest)")
        .option("--blend-order", "T,T,...", order, "Which tile lies over which, lowest first (default: by number)")
        .section("Options");
}

BlendOptions BlendArguments::options() const {
    BlendOptions result{.layer = layer};
    if (order)
        for (const std::string_view tile : split(*order, ',')) result.order.emplace_back(trim(tile));
    if (edge == "crisp") result.style.edge = BlendEdge::crisp;
    if (roughness) result.style.roughness = share_argument("--blend-roughness", *roughness);
    if (shadow) result.style.shadow = share_argument("--blend-shadow", *shadow);
    result.style.seed = static_cast<std::uint32_t>(seed.value_or(0));
    return result;
}

}  // namespace tw::cli
