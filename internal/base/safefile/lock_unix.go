//go:build unix && !aix && !solaris

package safefile

import (
	"errors"
	"os"
	"syscall"
)

// tryLock locks a file until it is closed, and reports false if another has.
func tryLock(file *os.File) bool {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	return !errors.Is(err, syscall.EWOULDBLOCK)
}
