package main

import (
	"context"
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"
)

func TestWatchdogWaitsOnlyForWhatIsWorthIt(t *testing.T) {
	const timeout = time.Hour
	for _, c := range []struct {
		name    string
		demands demands
		stop    error
		stalled bool
		after   time.Duration
		status  int
	}{
		{"at work", demands{timeout: timeout}, nil, false, 2 * timeout, exitAnswer},
		{"in a pager", demands{}, nil, true, 2 * timeout, exitAnswer},
		{"unread for a while", demands{timeout: timeout}, nil, true, timeout / 2, exitAnswer},
		{"unread for too long", demands{timeout: timeout}, nil, true, 2 * timeout, exitLimit},
		{"tidying up", demands{}, context.Canceled, false, 0, exitAnswer},
		{"deaf to an interrupt", demands{sumsUp: true}, context.Canceled, false, time.Second, exitInterrupted},
		{"deaf to a time-out", demands{timeout: timeout}, context.DeadlineExceeded, false, time.Second, exitLimit},
		{"summing up", demands{timeout: timeout, sumsUp: true}, context.DeadlineExceeded, false, time.Minute, exitAnswer},
		{"saving", demands{saves: true}, context.Canceled, false, time.Minute, exitAnswer},
		{"stalled before saving", demands{saves: true}, context.Canceled, true, time.Second, exitInterrupted},
		{"playing on after a slow move", demands{}, context.DeadlineExceeded, false, time.Minute, exitAnswer},
	} {
		w := watchdog{demands: c.demands}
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

func TestOnlyLiveMemoryEndsACommand(t *testing.T) {
	live := make([]byte, 8<<20)
	runtime.GC()
	for limits, status := range map[memoryLimits]int{
		{}:                             exitAnswer,
		{soft: 4 << 20, hard: 6 << 20}: exitLimit,
		{soft: 4 << 20, hard: 1 << 40}: exitAnswer,
		{soft: 1 << 40, hard: 6 << 20}: exitAnswer, // as if the rest were garbage
	} {
		w := watchdog{demands: demands{memory: limits}}
		if err := w.verdict(time.Now()); exitStatus(err) != status {
			t.Errorf("%+v: got %v", limits, err)
		}
	}
	runtime.KeepAlive(live)
}
