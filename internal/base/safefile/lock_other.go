//go:build !windows && (!unix || aix || solaris)

package safefile

import "os"

// tryLock takes no lock, as this system has none.
func tryLock(*os.File) bool { return true }
