// Waiting for the first or for all of several things: scripts, signals, times and started scripts.
//
//     const auto first = co_await tw::first_of(attack(hero, foe), hero.died);
//     if (first.index() == 1) co_return;  // the attack has been cancelled
#pragma once

#include <algorithm>
#include <vector>

#include <tilewright/game/script.hpp>

namespace tw {

namespace detail {

template <class Waitable>
auto awaiter_of(Waitable&& waitable) {
    if constexpr (requires { std::forward<Waitable>(waitable).operator co_await(); })
        return std::forward<Waitable>(waitable).operator co_await();
    else
        return std::forward<Waitable>(waitable);
}

template <class Waitable>
using ResultOf = decltype(awaiter_of(std::declval<Waitable>()).await_resume());

template <class Waiter>
Script<ResultOf<Waiter>> wait_for(Waiter waiter) {
    co_return co_await std::move(waiter);
}

template <class Waitable>
OwnedFrame<ResultOf<Waitable>> branch(Waitable&& waitable) {
    return wait_for(awaiter_of(std::forward<Waitable>(waitable))).release();
}

/// Gives the index of the child that ended last, or throws what it threw.
class Join : public Awaiter<Join> {
public:
    Join(std::span<Frame* const> children, std::size_t needed) : children_(children), needed_(needed) {}
    void enlist(Frame& frame) {
        frame_ = &frame;
        frame.await(children_, needed_);
    }
    std::size_t collect() const {
        if (frame_->last_child->failure) std::rethrow_exception(frame_->last_child->failure);
        return std::ranges::find(children_, frame_->last_child) - children_.begin();
    }

private:
    std::span<Frame* const> children_;
    std::size_t needed_;
    Frame* frame_ = nullptr;
};

template <std::size_t... Index, class... T>
Script<std::variant<Stored<T>...>> first(std::index_sequence<Index...> /*indexes*/, OwnedFrame<T>... branches) {
    const std::array<Frame*, sizeof...(T)> frames{branches.get()...};
    const std::size_t winner = co_await Join(frames, 1);
    std::optional<std::variant<Stored<T>...>> result;
    ((winner == Index ? void(result.emplace(std::in_place_index<Index>, branches->take())) : void()), ...);
    co_return std::move(*result);
}

template <class... T>
Script<std::tuple<Stored<T>...>> all(OwnedFrame<T>... branches) {
    const std::array<Frame*, sizeof...(T)> frames{branches.get()...};
    co_await Join(frames, frames.size());
    co_return std::tuple<Stored<T>...>(branches->take()...);
}

}  // namespace detail

/// Starts them in order. Gives a variant whose index and value are those of the first to end, and cancels the rest.
template <class... Waitables>
auto first_of(Waitables&&... waitables) {
    return detail::first(std::index_sequence_for<Waitables...>{},
                         detail::branch(std::forward<Waitables>(waitables))...);
}

/// Starts them in order, and gives a tuple of their results. If one throws, the rest are cancelled.
template <class... Waitables>
auto all_of(Waitables&&... waitables) {
    return detail::all(detail::branch(std::forward<Waitables>(waitables))...);
}

/// The same for any number of scripts. `first_of` gives the index, which for no scripts at all is 0.
Script<std::size_t> first_of(std::vector<Script<>> scripts);
Script<> all_of(std::vector<Script<>> scripts);

}  // namespace tw
