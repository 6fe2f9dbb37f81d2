//go:build !purego

package kernel

func settle(set instructionSet, r *Recurrence, codes []uint16, at, count int) int {
	switch {
	case set == portable:
		return settlePortable(r, codes, at, count)
	case r.narrow != nil:
		return settleInGroups(r, codes, at, count, settleNarrowAVX2)
	}
	return settleInGroups(r, codes, at, count, settleWideAVX2)
}

func interleave(set instructionSet, dst *[Run]uint32, planes []byte, stride int) {
	if set == portable {
		interleavePortable(dst, planes, stride)
		return
	}
	interleaveAVX2(dst, &planes[0], stride)
}

//go:noescape
func settleNarrowAVX2(r *Recurrence, code *uint16, count int) int

//go:noescape
func settleWideAVX2(r *Recurrence, code *uint16, count int) int

//go:noescape
func interleaveAVX2(dst *[Run]uint32, planes *byte, stride int)
