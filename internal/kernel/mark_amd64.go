//go:build !purego

package kernel

func mark(set instructionSet, marks *Marks, numbers []uint16, at int, probes []Probe) {
	if set == portable || len(probes) == 0 {
		markPortable(marks, numbers, at, probes)
		return
	}
	markAMD64(marks, &numbers[0], at, probes)
}

//go:noescape
func markAMD64(marks *Marks, numbers *uint16, at int, probes []Probe)
