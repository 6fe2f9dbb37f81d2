package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

const (
	// grace is how long stopped work has to tidy up, within the second that a user waits.
	grace = 600 * time.Millisecond
	// lookEvery lets a process pass its memory by some megabytes at most.
	lookEvery = 20 * time.Millisecond
)

// A watchdog holds the whole process to --memory, --timeout and Ctrl-C. Solvers keep to
// those themselves, and stop with what they have found. This is for whatever cannot,
// such as a parser, a drawing, or a write to a pipe that nobody reads.
type watchdog struct {
	ownsProcess bool // false where a test calls run

	mu       sync.Mutex
	demands  demands
	stopped  time.Time // when the work was told to stop, or zero
	timedOut bool      // whether that was for --timeout
	writing  time.Time // since when a write of results is under way, or zero
}

// demands are what the command line asks of the process.
type demands struct {
	memory  memoryLimits
	timeout time.Duration // --timeout, if it was given
	// A command that saves a checkpoint is waited for. So is, after a time-out, one
	// that then sums up what it knows.
	saves, sumsUp bool
}

type watchdogKey struct{}

// watchdogOf returns the watchdog of a command's context. Outside a run it is an idle one.
func watchdogOf(ctx context.Context) *watchdog {
	if w, ok := ctx.Value(watchdogKey{}).(*watchdog); ok {
		return w
	}
	return new(watchdog)
}

// demands reads a command's demands off its flags.
func (a *app) demands(cmd *cobra.Command) demands {
	t := demands{memory: a.memoryLimits(), saves: a.checkpoint != ""}
	if flag := cmd.Flags().Lookup("timeout"); flag != nil && cmd.Annotations[waitsForPeople] == "" {
		timeout := flag.Value.(*timeoutFlag)
		t.timeout, t.sumsUp = timeout.duration, timeout.hasFallback
	}
	return t
}

// waitsForPeople annotates a command whose --timeout is for its thinking alone.
const waitsForPeople = "waits for people"

// accept takes the demands of the command that is about to start.
func (w *watchdog) accept(t demands) {
	w.update(func() { w.demands = t })
	if w.ownsProcess {
		t.memory.tellCollector()
	}
}

// timeout returns how long the command may wait for its input, or 0 for ever.
func (w *watchdog) timeout() (timeout time.Duration) {
	w.update(func() { timeout = w.demands.timeout })
	return timeout
}

// update reads or changes the watchdog's state.
func (w *watchdog) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

// noteStop starts the time of grace. An interrupt overrules a time-out.
func (w *watchdog) noteStop(cause error) {
	w.update(func() {
		if timedOut(cause) && w.demands.timeout == 0 {
			return // it was only for one move of a game
		}
		if w.stopped.IsZero() || w.timedOut && !timedOut(cause) {
			w.stopped, w.timedOut = time.Now(), timedOut(cause)
		}
	})
}

// noteWrite marks a write as under way until done is called.
func (w *watchdog) noteWrite() (done func()) {
	w.update(func() { w.writing = time.Now() })
	return func() { w.update(func() { w.writing = time.Time{} }) }
}

// verdict returns why the process must end now, or nil.
func (w *watchdog) verdict(now time.Time) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	past := func(since time.Time, span time.Duration) bool { return !since.IsZero() && now.Sub(since) > span }
	stalled := past(w.writing, grace/2)
	awaited := w.demands.saves || w.timedOut && w.demands.sumsUp
	overdue := past(w.stopped, grace) && (stalled || !awaited)
	switch {
	case overdue && !w.timedOut:
		return context.Canceled
	case stalled && (overdue || w.demands.timeout > 0 && past(w.writing, w.demands.timeout+grace)):
		return fmt.Errorf("nothing reads the results: %w", context.DeadlineExceeded)
	case overdue:
		return context.DeadlineExceeded
	}
	return w.demands.memory.check()
}

// enforce ends the process when there is a verdict. It never returns.
func (w *watchdog) enforce(stderr io.Writer, exit func(status int)) {
	for range time.Tick(lookEvery) {
		if err := w.verdict(time.Now()); err != nil {
			time.AfterFunc(grace/4, func() { exit(exitStatus(err)) }) // standard error may be stalled too
			quiet := app{progress: newProgressLine(stderr)}
			quiet.progress.shown = quiet.progress.terminal != nil
			quiet.progress.erase()
			exit(quiet.report(stderr, err))
		}
	}
}
