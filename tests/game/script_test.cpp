#include <memory>
#include <stdexcept>
#include <string>

#include <tilewright/game/together.hpp>

#include "support/support.hpp"

namespace tw::script_test {

namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using testing::ElementsAre;
using Log = std::vector<std::string>;

struct ScriptTest : testing::Test {
    Log log;
    Scheduler scheduler;
    Scripts scripts{scheduler};
};

/// Writes to the log when the script's locals are destroyed.
class Farewell {
public:
    Farewell(Log& log, std::string name) : log_(&log), name_(std::move(name)) {}
    Farewell(const Farewell&) = delete;
    ~Farewell() { log_->push_back("~" + name_); }

private:
    Log* log_;
    std::string name_;
};

Script<int> inner(Log& log) {
    log.emplace_back("b_start");
    co_await wait(seconds(2));
    log.emplace_back("b_end");
    co_return 7;
}

Script<int> outer(Log& log) {
    log.emplace_back("a_start");
    const int result = co_await inner(log);
    log.emplace_back("a_end");
    co_return result + 1;
}

Script<int> after(Log& log, const char* name, int delay) {
    const Farewell farewell(log, name);
    co_await wait(milliseconds(delay));
    log.emplace_back(name);
    co_return delay;
}

Script<> failing(int delay) {
    co_await wait(milliseconds(delay));
    throw std::runtime_error("broken");
}

TEST_F(ScriptTest, RunsAtOnceAndANestedWaitEndsTwoSecondsLater) {
    const Running<int> running = scripts.start(outer(log));
    EXPECT_THAT(log, ElementsAre("a_start", "b_start"));
    scheduler.advance(milliseconds(1999));
    EXPECT_EQ(log.size(), 2);
    EXPECT_FALSE(running.result());
    scheduler.advance(milliseconds(1));
    EXPECT_THAT(log, ElementsAre("a_start", "b_start", "b_end", "a_end"));
    EXPECT_EQ(running.result(), 8);
    EXPECT_TRUE(scripts.empty());
}

Script<> metronome(int& beats) {
    while (true) {
        co_await wait(milliseconds(25));
        ++beats;
    }
}

TEST_F(ScriptTest, ChainedWaitsDoNotDriftWhateverTheStep) {
    int beats = 0;
    scripts.start(metronome(beats));
    for (int step = 1; step <= 600; ++step) scheduler.advance_to(Time(step * 1'000'000LL / 60));
    EXPECT_EQ(beats, 400);
    scheduler.advance(seconds(10));
    EXPECT_EQ(beats, 800);
}

TEST_F(ScriptTest, ATweenIsCalledOnEachFrameAndEndsOnOne) {
    std::vector<double> shares;
    scripts.start(tween(milliseconds(100), [&](double share) { shares.push_back(share); }));
    for (int i = 0; i < 5; ++i) scheduler.advance(milliseconds(40));
    EXPECT_THAT(shares, ElementsAre(0, 0.4, 0.8, 1));
}

Script<> listen(Log& log, Signal<std::string, int>& hit) {
    while (true) {
        const auto [who, damage] = co_await hit;
        log.push_back(who + std::to_string(damage));
    }
}

TEST_F(ScriptTest, ASignalGivesItsValuesToEachWaiterOnce) {
    Signal<std::string, int> hit;
    hit.emit("early", 0);
    scripts.start(listen(log, hit));
    scripts.start(listen(log, hit));
    hit.emit("orc", 3);
    hit.emit("bat", 1);
    EXPECT_THAT(log, ElementsAre("orc3", "orc3", "bat1", "bat1"));
    scripts.cancel_all();
    EXPECT_FALSE(hit.is_awaited());
}

TEST_F(ScriptTest, ASignalMayBeMovedOrDestroyedWhileItIsAwaited) {
    auto hit = std::make_unique<Signal<std::string, int>>();
    const Running<> running = scripts.start(listen(log, *hit));
    {
        const Signal<std::string, int> moved = std::move(*hit);
    }
    hit.reset();
    EXPECT_TRUE(running.is_running());
    running.cancel();
    EXPECT_TRUE(scripts.empty());
}

Script<std::string> ask() {
    co_await by_hand();
    const int count = co_await by_hand<int>();
    co_return std::string(count, '!');
}

TEST_F(ScriptTest, IsResumedByHandWithAValueOfTheRightType) {
    const auto running = scripts.start(ask());
    EXPECT_FALSE(running.resume(3));
    EXPECT_TRUE(running.resume());
    EXPECT_FALSE(running.resume(3.5));
    EXPECT_TRUE(running.resume(3));
    EXPECT_EQ(running.result(), "!!!");
    EXPECT_FALSE(running.resume(3));
}

Script<> nested(Log& log) {
    const Farewell farewell(log, "outer");
    co_await after(log, "inner", 10);
}

TEST_F(ScriptTest, DestroyingTheOwnerRunsDestructorsAndLeavesNothingWaiting) {
    {
        Scripts owner(scheduler);
        owner.start(nested(log));
        const Scripts heir = std::move(owner);
        EXPECT_EQ(scheduler.sleeping(), 1);
    }
    EXPECT_THAT(log, ElementsAre("~inner", "~outer"));
    EXPECT_EQ(scheduler.sleeping(), 0);
    scheduler.advance(seconds(1));
    EXPECT_EQ(log.size(), 2);
}

Script<> self_destruct(Log& log, std::unique_ptr<Scripts>& owner) {
    const Farewell farewell(log, "self");
    co_await next_frame();
    owner.reset();
    log.emplace_back("still here");
    co_await inner(log);
}

TEST_F(ScriptTest, AScriptThatDestroysItsOwnOwnerStopsAtItsNextWait) {
    auto owner = std::make_unique<Scripts>(scheduler);
    owner->start(self_destruct(log, owner));
    owner->start(after(log, "sibling", 500));
    scheduler.advance(milliseconds(1));
    EXPECT_THAT(log, ElementsAre("~sibling", "still here", "~self"));
}

TEST_F(ScriptTest, OwnersMayOutliveTheirScheduler) {
    auto brief = std::make_unique<Scheduler>();
    Scripts owner(*brief);
    owner.start(after(log, "a", 5));
    brief.reset();
    owner.cancel_all();
    EXPECT_THAT(log, ElementsAre("~a"));
}

TEST_F(ScriptTest, TheFirstOfSeveralWinsAndTheRestAreCancelled) {
    Signal<int> never;
    const auto race = scripts.start(first_of(after(log, "slow", 30), never, after(log, "quick", 10), wait(seconds(1))));
    scheduler.advance(milliseconds(10));
    ASSERT_EQ(race.result()->index(), 2);
    EXPECT_EQ(std::get<2>(*race.result()), 10);
    EXPECT_THAT(log, ElementsAre("quick", "~quick", "~slow"));
    EXPECT_FALSE(never.is_awaited());
    EXPECT_EQ(scheduler.sleeping(), 0);
}

Script<> fatal_attack(Log& log, Signal<>& died) {
    const Farewell farewell(log, "attack");
    co_await wait(milliseconds(5));
    died.emit();
    log.emplace_back("countered");
    co_await wait(milliseconds(5));
    log.emplace_back("second blow");
}

TEST_F(ScriptTest, ABranchMayEmitTheSignalThatInterruptsIt) {
    Signal<> died;
    const auto race = scripts.start(first_of(fatal_attack(log, died), died));
    scheduler.advance(seconds(1));
    EXPECT_EQ(race.result()->index(), 1);
    EXPECT_THAT(log, ElementsAre("countered", "~attack"));
}

TEST_F(ScriptTest, AllOfSeveralGivesEveryResult) {
    Signal<int> score;
    const auto both = scripts.start(all_of(after(log, "a", 30), score, after(log, "b", 10)));
    scheduler.advance(seconds(1));
    EXPECT_TRUE(both.is_running());
    score.emit(5);
    EXPECT_EQ(both.result(), std::tuple(30, 5, 10));
}

TEST_F(ScriptTest, ListsOfScriptsAreAwaitedToo) {
    const auto list = [&] {
        std::vector<Script<>> result;
        result.push_back(tween(seconds(3), [](double) {}));
        result.push_back(nested(log));
        return result;
    };
    const auto first = scripts.start(first_of(list()));
    const auto all = scripts.start(all_of(list()));
    EXPECT_FALSE(scripts.start(all_of(std::vector<Script<>>())).is_running());
    scheduler.advance(seconds(1));
    EXPECT_EQ(first.result(), 1);
    EXPECT_TRUE(all.is_running());
    scheduler.advance(seconds(2));
    EXPECT_TRUE(all.result());
}

Script<int> watch(Running<int> other) {
    const std::optional<int> result = co_await other;
    co_return result.value_or(-1);
}

TEST_F(ScriptTest, AStartedScriptIsAwaitedUntilItEndsOrIsCancelled) {
    const auto ends = scripts.start(after(log, "a", 10));
    const auto doomed = scripts.start(after(log, "b", 99));
    const auto first = scripts.start(watch(ends));
    const auto second = scripts.start(watch(doomed));
    doomed.cancel();
    scheduler.advance(milliseconds(10));
    EXPECT_EQ(first.result(), 10);
    EXPECT_EQ(second.result(), -1);
    EXPECT_EQ(scripts.start(watch(ends)).result(), 10);
}

TEST_F(ScriptTest, AnExceptionCancelsItsSiblingsAndSparesOtherScripts) {
    scripts.start(all_of(after(log, "sibling", 50), failing(10)));
    const auto bystander = scripts.start(tween(milliseconds(1), [](double) {}));
    EXPECT_THROW(scheduler.advance(milliseconds(20)), std::runtime_error);
    EXPECT_THAT(log, ElementsAre("~sibling"));
    scheduler.advance(milliseconds(20));
    EXPECT_TRUE(bystander.result());
}

Script<int> one() { co_return 1; }

Script<int> count_up(int times) {
    int sum = 0;
    for (int i = 0; i < times; ++i) sum += co_await one();
    co_return sum;
}

TEST_F(ScriptTest, CallsThatNeverWaitDoNotGrowTheStack) {
    EXPECT_EQ(scripts.start(count_up(200'000)).result(), 200'000);
}

Script<> sleeper(int& woken) {
    co_await wait(std::chrono::hours(1));
    ++woken;
}

TEST_F(ScriptTest, AHundredThousandSleepersAreLeftAloneUntilTheirTime) {
    int woken = 0;
    for (int i = 0; i < 100'000; ++i) scripts.start(sleeper(woken));
    // Were each sleeper looked at on each frame, this would be 2e10 looks and run into the time limit.
    for (int frame = 0; frame < 200'000; ++frame) scheduler.advance(milliseconds(16));
    EXPECT_EQ(woken, 0);
    scheduler.advance_to(std::chrono::hours(1));
    EXPECT_EQ(woken, 100'000);
}

}  // namespace

}  // namespace tw::script_test
