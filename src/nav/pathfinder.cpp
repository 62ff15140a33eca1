#include <tilewright/nav/pathfinder.hpp>

#include <atomic>
#include <mutex>
#include <set>

#include "corner_graph.hpp"
#include "jump_points.hpp"

namespace tw {

namespace nav {

/// What one search works in.
struct Workspace {
    Search search;
    CornerGraph::Memory corners;
    std::vector<Cell> route;
};

/// How the board has changed since it was prepared.
class Drift {
public:
    bool is_none() const { return originals_.empty(); }
    bool has_eased() const { return !eased_.empty(); }

    void follow(const Passage::Board& board) {
        for (const Passage::Board::Before& before : board.last_change()) {
            const std::uint32_t index = board.layout().index(before.cell);
            const Passage::Board::Before original = originals_.try_emplace(index, before).first->second;
            const Ground& then = board.ground_of(original.kind);
            const Ground& now = board.ground(index);
            if ((board.steps(index) & ~original.steps) || (now.is_open() && (!then.is_open() || now.cost < then.cost)))
                eased_.insert(index);
            else
                eased_.erase(index);
            if (board.steps(index) == original.steps && board.kind(index) == original.kind) originals_.erase(index);
        }
    }

private:
    std::map<std::uint32_t, Passage::Board::Before> originals_;
    std::set<std::uint32_t> eased_;
};

}  // namespace nav

class Pathfinder::Methods {
public:
    explicit Methods(Passage passage) : passage_(std::move(passage)) {
        if (nav::JumpPoints::suits(board())) jumps_.emplace(board());
        passage_.board().followers()[this] = [this] { follow_change(); };
    }
    Methods(const Methods&) = delete;
    Methods& operator=(const Methods&) = delete;
    ~Methods() { passage_.board().followers().erase(this); }

    Passage& passage() { return passage_; }
    bool is_prepared() const { return (corners_ || landmarks_) && !drift_.has_eased(); }
    std::size_t prepared_bytes() const {
        return (corners_ ? corners_->bytes() : 0) + (landmarks_ ? landmarks_->bytes() : 0);
    }

    const Regions& regions() {
        std::call_once(regions_made_, [&] { regions_.emplace(passage_); });
        return *regions_;
    }

    void prepare() {
        corners_.reset();
        landmarks_.reset();
        drift_ = {};
        const Regions& parts = regions();
        asked_before_ = true;
        prepared_cost_ = board().lowest_cost();
        if (nav::JumpPoints::suits(board()) && board().diagonals() != Diagonals::none)
            corners_ = nav::CornerGraph::make(board());
        if (!corners_) landmarks_.emplace(board(), parts);
    }

    void follow_change() {
        if (jumps_)
            jumps_->update(board());
        else if (nav::JumpPoints::suits(board()))
            jumps_.emplace(board());
        if (corners_ || landmarks_) drift_.follow(board());
        if (!regions_) return;
        std::vector<Cell> changed;
        for (const Passage::Board::Before& before : board().last_change()) changed.push_back(before.cell);
        regions_->update(passage_, changed);
    }

    bool find(Cell from, Cell to, Path& path) {
        from = passage_.wrapped(from);
        to = passage_.wrapped(to);
        if (!board().at(from).is_open() || !board().at(to).is_open()) return false;
        // A program that asks only once is spared the regions.
        if ((asked_before_ || asked_before_.exchange(true)) && regions().at(from) != regions().at(to)) return false;

        std::unique_ptr<nav::Workspace> work = borrow();
        const bool found = look_up(from, to, *work, path) || search(from, to, *work, path);
        const std::scoped_lock lock(idle_mutex_);
        idle_.push_back(std::move(work));
        return found;
    }

private:
    const Passage::Board& board() const { return passage_.board(); }

    std::unique_ptr<nav::Workspace> borrow() {
        const std::scoped_lock lock(idle_mutex_);
        if (idle_.empty()) return std::make_unique<nav::Workspace>();
        std::unique_ptr<nav::Workspace> work = std::move(idle_.back());
        idle_.pop_back();
        return work;
    }

    /// While nothing has become easier, a prepared path is still the best unless it has itself become harder.
    bool is_untouched(const std::vector<Cell>& cells) const {
        const nav::Layout& layout = board().layout();
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const auto way =
                std::ranges::find(nav::square_offsets, cells[i] - cells[i - 1]) - nav::square_offsets.begin();
            if (!(board().steps(layout.index(cells[i - 1])) & nav::bit(static_cast<int>(way))) ||
                board().ground(layout.index(cells[i])).cost != prepared_cost_)
                return false;
        }
        return true;
    }

    bool look_up(Cell from, Cell to, nav::Workspace& work, Path& path) const {
        if (!corners_ || drift_.has_eased() || !corners_->find(from, to, work.corners, work.route)) return false;
        nav::walk(work.route, Touching::corners_too, path.cells);
        path.length = 0;
        for (std::size_t i = 1; i < work.route.size(); ++i)
            path.length += board().layout().free_distance(work.route[i - 1], work.route[i]) * prepared_cost_;
        return drift_.is_none() || is_untouched(path.cells);
    }

    bool search(Cell from, Cell to, nav::Workspace& work, Path& path) const {
        const nav::Layout& layout = board().layout();
        const nav::Estimate estimate(board(), landmarks_ && !drift_.has_eased() ? &*landmarks_ : nullptr, to);
        const bool jumping = jumps_ && board().is_uniform();
        work.search.begin(board());
        if (estimate.has_landmarks()) work.search.order_roughly(board());
        work.search.offer(from, layout.index(from), 0, layout.index(from), 0, estimate);
        const auto is_goal = [to](Cell cell, double /*cost*/) { return cell == to; };
        if (!(jumping ? jumps_->find(board(), work.search, to, estimate)
                      : work.search.run(layout, nav::Forward{&board()}, estimate, is_goal)))
            return false;

        std::vector<Cell>& chain = jumping ? work.route : path.cells;
        chain.assign(1, to);
        while (chain.back() != from) chain.push_back(layout.cell(work.search.node(layout.index(chain.back()))->parent));
        std::ranges::reverse(chain);
        if (jumping) nav::walk(chain, layout.touching(), path.cells);
        path.length = work.search.node(layout.index(to))->cost;
        return true;
    }

    Passage passage_;
    std::optional<nav::JumpPoints> jumps_;

    std::atomic<bool> asked_before_ = false;
    std::once_flag regions_made_;
    std::optional<Regions> regions_;

    std::optional<nav::CornerGraph> corners_;
    std::optional<nav::Landmarks> landmarks_;
    double prepared_cost_ = 1;
    nav::Drift drift_;

    std::mutex idle_mutex_;
    std::vector<std::unique_ptr<nav::Workspace>> idle_;
};

Pathfinder::Pathfinder(Passage passage) : methods_(std::make_unique<Methods>(std::move(passage))) {}
Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

Result<Pathfinder> Pathfinder::make(const Map& map, const PassageOptions& options) {
    return Passage::make(map, options).transform([](Passage passage) { return Pathfinder(std::move(passage)); });
}

const Passage& Pathfinder::passage() const { return methods_->passage(); }
Passage Pathfinder::share_passage() { return methods_->passage().share(); }
const Regions& Pathfinder::regions() const { return methods_->regions(); }
void Pathfinder::prepare() { methods_->prepare(); }
bool Pathfinder::is_prepared() const { return methods_->is_prepared(); }
std::size_t Pathfinder::prepared_bytes() const { return methods_->prepared_bytes(); }

std::optional<Path> Pathfinder::find(Cell from, Cell to) const {
    Path path;
    if (!find(from, to, path)) return std::nullopt;
    return path;
}

bool Pathfinder::find(Cell from, Cell to, Path& path) const {
    if (methods_->find(from, to, path)) return true;
    path.length = 0;
    path.cells.clear();
    return false;
}

void Pathfinder::update(const Map& map, CellRect area) { methods_->passage().update(map, area); }

void Pathfinder::set(Cell cell, const Ground& ground) { methods_->passage().set(cell, ground); }

}  // namespace tw
