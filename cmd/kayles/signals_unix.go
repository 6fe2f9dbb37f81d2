//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
)

// stopSignals returns the signals that end a command tidily, with its work saved.
func stopSignals() []os.Signal {
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe lets a command tidy up, too
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}
