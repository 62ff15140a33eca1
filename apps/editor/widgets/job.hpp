#pragma once

#include <functional>

#include <QObject>
#include <QThreadPool>

namespace tw::editor {

/// Work that runs off the window's thread, of which only the newest matters.
class Job {
public:
    /// The work gives what is then to be done on the window's thread.
    using Finish = std::function<void()>;

    Job() { pool_.setMaxThreadCount(1); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    void start(std::function<Finish()> work) {
        cancel();
        running_ = true;
        pool_.start([this, turn = turn_, work = std::move(work)] {
            QMetaObject::invokeMethod(&receiver_, [this, turn, finish = work()] {
                if (turn != turn_) return;
                running_ = false;
                finish();
            });
        });
    }

    /// What has already begun runs on, but is not finished.
    void cancel() {
        pool_.clear();
        ++turn_;
        running_ = false;
    }

    bool is_running() const { return running_; }

private:
    QObject receiver_;
    int turn_ = 0;
    bool running_ = false;
    QThreadPool pool_;  ///< Last, so that it waits for its thread while the rest is still there.
};

}  // namespace tw::editor
