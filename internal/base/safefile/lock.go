package safefile

import (
	"errors"
	"os"
)

// ErrInUse means that another run is writing a file.
var ErrInUse = errors.New("another run is writing it")

// OpenLocked is [os.OpenFile] for a file that no other run may write until it is
// closed, or its process ends. If another has it, the error is [ErrInUse]. A system
// without locks, as some network file systems are, opens the file all the same.
func OpenLocked(path string, flag int) (*os.File, error) {
	file, err := os.OpenFile(path, flag, 0o666)
	if err != nil {
		return nil, err
	}
	if locked := tryLock(file); !locked || wasReplaced(file, path) {
		file.Close()
		return nil, ErrInUse
	}
	return file, nil
}

// wasReplaced reports whether path has come to name another file since it was opened.
func wasReplaced(file *os.File, path string) bool {
	opened, openedErr := file.Stat()
	named, namedErr := os.Stat(path)
	return openedErr == nil && (namedErr != nil || !os.SameFile(opened, named))
}
