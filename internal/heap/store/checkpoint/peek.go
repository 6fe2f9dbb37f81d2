package checkpoint

import (
	"bufio"
	"os"
)

// BelongsTo reports whether there is a file that begins as a checkpoint of the rule.
// It leaves all faults for Open to report.
func BelongsTo(name, rule string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	end, err := readHeader(file)
	if err != nil {
		return false
	}
	r := reader{file: bufio.NewReader(file), mark: mark{version: end.version, length: int64(headerSize)}, end: end.length}
	kind, payload, err := r.next()
	return err == nil && kind == ruleRecord && string(payload) == rule
}
