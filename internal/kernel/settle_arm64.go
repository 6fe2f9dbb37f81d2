//go:build !purego

package kernel

import "unsafe"

// soonRowBytes gives the kernel the layout of that table.
//
//lint:ignore U1000 the assembly reads it
const soonRowBytes = unsafe.Sizeof(narrowPushes{}.soon[0])

func settle(set instructionSet, r *Recurrence, codes []uint16, at, count int) int {
	switch {
	case set == portable:
		return settlePortable(r, codes, at, count)
	case r.narrow != nil:
		return settleInGroups(r, codes, at, count, settleNarrowNEON)
	}
	return settleInGroups(r, codes, at, count, settleWideNEON)
}

func interleave(set instructionSet, dst *[Run]uint32, planes []byte, stride int) {
	if set == portable {
		interleavePortable(dst, planes, stride)
		return
	}
	interleaveNEON(dst, &planes[0], stride)
}

func transpose(set instructionSet, dst *[32]uint64, src []byte, stride int) {
	if set == portable {
		transposePortable(dst, src, stride)
		return
	}
	transposeNEON(dst, &src[0], stride)
}

//go:noescape
func settleNarrowNEON(r *Recurrence, code *uint16, count int) int

//go:noescape
func settleWideNEON(r *Recurrence, code *uint16, count int) int

//go:noescape
func interleaveNEON(dst *[Run]uint32, planes *byte, stride int)

//go:noescape
func transposeNEON(dst *[32]uint64, src *byte, stride int)
