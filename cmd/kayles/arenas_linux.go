//go:build cgo

package main

import (
	"math"
	"os"
	"syscall"
)

// saveAddresses starts the command afresh with one arena for the C library, if it runs
// under "ulimit -v". That library reserves 64 MiB of addresses for each new thread, until
// none are left for Go, and reads this setting only when a program starts.
func saveAddresses() {
	const setting = "MALLOC_ARENA_MAX"
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit)
	if err != nil || limit.Cur >= math.MaxInt64 || os.Getenv(setting) != "" {
		return
	}
	if self, err := os.Executable(); err == nil {
		os.Setenv(setting, "1")
		_ = syscall.Exec(self, os.Args, os.Environ()) // if it fails, this process carries on
	}
}
