package main

import (
	"context"
	"fmt"
	"syscall"
	"testing"
	"time"
)

func TestWatchdogWaitsOnlyForWhatIsWorthIt(t *testing.T) {
	const timeout = time.Hour
	for _, c := range []struct {
		name    string
		terms   terms
		stop    error
		stalled bool
		after   time.Duration
		status  int
	}{
		{"at work", terms{timeout: timeout}, nil, false, 2 * timeout, exitAnswer},
		{"in a pager", terms{}, nil, true, 2 * timeout, exitAnswer},
		{"unread for a while", terms{timeout: timeout}, nil, true, timeout / 2, exitAnswer},
		{"unread for too long", terms{timeout: timeout}, nil, true, 2 * timeout, exitLimit},
		{"tidying up", terms{}, context.Canceled, false, 0, exitAnswer},
		{"deaf to an interrupt", terms{sumsUp: true}, context.Canceled, false, time.Second, exitInterrupted},
		{"deaf to a time-out", terms{timeout: timeout}, context.DeadlineExceeded, false, time.Second, exitLimit},
		{"summing up", terms{timeout: timeout, sumsUp: true}, context.DeadlineExceeded, false, time.Minute, exitAnswer},
		{"saving", terms{saves: true}, context.Canceled, false, time.Minute, exitAnswer},
		{"stalled before saving", terms{saves: true}, context.Canceled, true, time.Second, exitInterrupted},
		{"playing on after a slow move", terms{}, context.DeadlineExceeded, false, time.Minute, exitAnswer},
	} {
		w := watchdog{terms: c.terms}
		if c.stop != nil {
			w.noteStop(c.stop)
		}
		if c.stalled {
			w.noteWrite()
		}
		if err := w.verdict(time.Now().Add(c.after)); exitStatus(err) != c.status {
			t.Errorf("%s: got %v, want status %d", c.name, err, c.status)
		}
	}
}

func TestClosedPipeOnWindows(t *testing.T) {
	for code, closed := range map[syscall.Errno]bool{109: true, 232: true, 233: true, 112: false} { // 112 is a full disk
		err := fmt.Errorf("write: %w", code)
		if isClosedPipe(err, "windows") != closed || isClosedPipe(err, "linux") {
			t.Errorf("error %d is misjudged", code)
		}
	}
}
