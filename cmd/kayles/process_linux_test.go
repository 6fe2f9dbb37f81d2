//go:build !race

package main

import (
	"fmt"
	"os"
	"testing"
)

// The race detector maps far more than any limit here, so it is left out.

func TestWorkPastTheMemoryIsRefused(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"survey '0.???????'",
		"plot kayles 100 -o p.png --width 20 --height 20", // no table holds its pixels
	} {
		startProcess(t, `exec "$0" --memory 16M `+line).wantEnd(t, exitLimit, "memory")
	}
}

func TestBudgetStaysWithinAnRlimit(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"", "--memory 100G"} {
		for _, line := range []string{"count nim 1e8", "survey '0.???????'"} {
			script := fmt.Sprintf(`ulimit -d 300000; exec "$0" %s %s >%s`, line, flags, os.DevNull)
			startProcess(t, script).wantEnd(t, exitLimit, "kayles: ")
		}
	}
}
