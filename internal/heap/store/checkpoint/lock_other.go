//go:build !unix || aix || solaris

package checkpoint

import "os"

// tryLock takes no lock; only the check of the header guards against a second run.
func tryLock(*os.File) bool { return true }

// beforeRename closes a file that is about to be replaced, as Windows demands.
func beforeRename(file *os.File) { file.Close() }
