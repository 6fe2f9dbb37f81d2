package checkpoint

import (
	"errors"
	"os"

	"github.com/kayles-go/kayles/internal/base/safefile"
	"github.com/kayles-go/kayles/internal/heap/table"
)

var errShared = errors.New("another run has changed it; give each run its own file")

// whileLocked calls save with the open file, if that is as this run left it.
func (f *File) whileLocked(save func(file *os.File) error) error {
	file, err := safefile.OpenLocked(f.path, os.O_RDWR)
	if errors.Is(err, safefile.ErrInUse) {
		return errShared
	} else if err != nil {
		return err
	}
	defer file.Close() // what matters has been synced
	checksum := make([]byte, 4)
	end, err := readHeader(file)
	if err == nil && end.length == f.end.length {
		_, err = file.ReadAt(checksum, end.length-4)
	}
	if err != nil || (mark{end.version, end.length, order.Uint32(checksum)}) != f.end {
		return errShared
	}
	return save(file)
}

// extend appends the values of the heaps first up to end.
func (f *File) extend(file *os.File, values *table.Table, first, end int64) error {
	w := newWriter(file, f.end)
	w.values(valuesRecord, values, first, end)
	if err := errors.Join(w.Flush(), file.Sync()); err != nil {
		_ = file.Truncate(f.end.length) // only gives back space: the header never counted it
		return err
	}
	if _, err := file.WriteAt(w.header(), 0); err != nil {
		return err
	}
	f.end = w.mark
	return errors.Join(file.Truncate(w.length), file.Sync())
}

// writeWhole writes a whole state with put, which is safefile's Create or Replace.
func (f *File) writeWhole(put func(string, func(*os.File) error) error, state State) error {
	var end mark
	err := put(f.path, func(file *os.File) error {
		w := newWriter(file, state.start())
		w.record(ruleRecord, []byte(f.rule))
		w.state(state)
		if err := w.Flush(); err != nil {
			return err
		}
		end = w.mark
		_, err := file.WriteAt(w.header(), 0)
		return err
	})
	if err == nil {
		f.end = end
	}
	return err
}
