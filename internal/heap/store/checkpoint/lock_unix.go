//go:build unix && !aix && !solaris

package checkpoint

import (
	"errors"
	"os"
	"syscall"
)

// tryLock locks a file until it is closed, and reports false if another has. Some
// network file systems have no locks; that is no reason not to save.
func tryLock(file *os.File) bool {
	return !errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// beforeRename keeps the lock on a file that is about to be replaced.
func beforeRename(*os.File) {}
