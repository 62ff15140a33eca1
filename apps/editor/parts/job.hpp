#pragma once

#include <functional>
#include <future>
#include <utility>

#include <QCoreApplication>
#include <QEvent>
#include <QObject>

namespace tw::editor {

/// Work that runs off the window's thread, of which only the newest matters. It goes through a future because
/// ThreadSanitizer cannot see the locks of a prebuilt Qt's thread pool.
class Job : private QObject {
public:
    /// The work gives what is then to be done on the window's thread.
    using Finish = std::function<void()>;
    using Work = std::function<Finish()>;

    void start(Work work) {
        cancel();
        waiting_ = std::move(work);
        if (!begun_.valid()) begin();
    }

    /// What has already begun runs on, but is not finished.
    void cancel() {
        waiting_ = nullptr;
        is_wanted_ = false;
    }

    bool is_running() const { return is_wanted_ || waiting_; }

private:
    void begin() {
        is_wanted_ = true;
        begun_ = std::async(std::launch::async, [this, work = std::exchange(waiting_, nullptr)] mutable {
            // The work may hold a copy of a large map, which is better freed on this thread.
            Finish finish = std::exchange(work, nullptr)();
            QCoreApplication::postEvent(this, new QEvent(QEvent::User));
            return finish;
        });
    }

    void customEvent(QEvent* /*ended*/) override {
        const Finish finish = begun_.get();
        if (waiting_)
            begin();
        else if (std::exchange(is_wanted_, false))
            finish();
    }

    Work waiting_;
    bool is_wanted_ = false;
    std::future<Finish> begun_;  ///< Its destructor waits for the thread.
};

}  // namespace tw::editor
