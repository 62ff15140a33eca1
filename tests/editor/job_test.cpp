// Work off the window's thread.
#include "parts/job.hpp"

#include <future>
#include <thread>

#include "window_fixture.hpp"

namespace tw::editor::tests {

TEST_F(Editor, OnlyTheNewestJobIsFinishedAndOnTheWindowsThread) {
    std::promise<void> gate;
    const std::future<void> opened = gate.get_future();
    std::vector<int> worked;
    std::vector<int> finished;
    Job job;
    for (const int turn : {1, 2, 3})
        job.start([&, turn, window_thread = std::this_thread::get_id()] {
            if (turn == 1) opened.wait();
            EXPECT_NE(std::this_thread::get_id(), window_thread);
            worked.push_back(turn);
            return [&, turn, window_thread] {
                EXPECT_EQ(std::this_thread::get_id(), window_thread);
                finished.push_back(turn);
            };
        });
    gate.set_value();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !job.is_running(); }, patience_ms));
    EXPECT_EQ(worked, (std::vector{1, 3}));
    EXPECT_EQ(finished, std::vector{3});
}

TEST_F(Editor, ADroppedJobIsWaitedForAndNeverFinished) {
    bool has_worked = false;
    bool has_finished = false;
    Job().start([&] {
        has_worked = true;
        return [&] { has_finished = true; };
    });
    QCoreApplication::processEvents();
    EXPECT_TRUE(has_worked);
    EXPECT_FALSE(has_finished);
}

}  // namespace tw::editor::tests
