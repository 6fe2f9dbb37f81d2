//go:build !purego

package kernel

// markGroup is the number of probes that markAVX2 takes at a time.
const markGroup = 4

func mark(set instructionSet, marks *Marks, numbers []uint16, at int, probes []Probe) {
	if set == portable || len(probes) < markGroup {
		markPortable(marks, numbers, at, probes)
		return
	}
	markAVX2(marks, &numbers[0], at, probes)
}

//go:noescape
func markAVX2(marks *Marks, numbers *uint16, at int, probes []Probe)
