//go:build !purego

package kernel

func mark(set instructionSet, marks *Marks, numbers []uint16, at int, probes []Probe) {
	if set == portable || len(probes) == 0 {
		markPortable(marks, numbers, at, probes)
		return
	}
	markARM64(marks, &numbers[0], at, probes)
}

func pack(set instructionSet, page *Page, marks *[PageSize]byte) {
	if set == portable {
		packPortable(page, marks)
		return
	}
	packNEON(page, marks)
}

//go:noescape
func markARM64(marks *Marks, numbers *uint16, at int, probes []Probe)

//go:noescape
func packNEON(page *Page, marks *[PageSize]byte)
